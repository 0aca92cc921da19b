# name: Reader
# icon: book
"""Reads the .txt files on the drive and in its books folder, and keeps your place in each."""

import binascii

import snail

FOLDERS = ("", "books/")
NOT_BOOKS = ("boot_out.txt",)  # CircuitPython writes this one
TURNS = {"right": 1, "down": 1, "left": -1, "up": -1}
JUMPS = {"right": 1, "left": -1, "up": 10, "down": -10}
MOST_BOOKMARKS = 40  # so many fit in a save
MOST_ROWS = 40  # a longer shelf is drawn a part at a time

# What is saved: (a book's label, the position in it, the percent read), the latest first.
bookmarks: list[tuple[int, int, int]] = []

phase = "shelf"  # then "read", and from there "jump" or "end"; or "unreadable"
paths: list[str] = []
chosen = 0
book: snail.Pager
target = 0  # the percent to jump to


# The shelf


def find_books() -> list[str]:
    found = [folder + name for folder in FOLDERS for name in snail.files(folder)]
    books = [path for path in found if path.lower().endswith(".txt") and path not in NOT_BOOKS]
    return sorted(books, key=lambda path: title_of(path).lower())


def title_of(path: str) -> str:
    return path.split("/")[-1][:-4].replace("_", " ")


def label_of(path: str) -> int:
    """A number that stands for a path in the save, where a long name would crowd others out."""
    return binascii.crc32(path.encode()) & 0x3FFFFFFF


def bookmark_in(path: str) -> tuple[int, int] | None:
    """The position, and the percent read."""
    wanted = label_of(path)
    for label, position, percent in bookmarks:
        if label == wanted:
            return position, percent
    return None


# The moves


def open_book() -> None:
    global phase, book
    position, _ = bookmark_in(paths[chosen]) or (0, 0)
    try:
        book = snail.pager(paths[chosen], position)
        phase = "read"
    except OSError:
        phase = "unreadable"


def turn(pages: int) -> None:
    global phase
    if book.turn(pages):
        keep_place(book.percent)
    elif pages > 0:
        phase = "end"
        keep_place(100)


def jump() -> None:
    global phase
    phase = "read"
    if target != book.percent:
        book.jump(target)
        keep_place(book.percent)


# The save


def keep_place(percent: int) -> None:
    global bookmarks
    label = label_of(paths[chosen])
    others = [bookmark for bookmark in bookmarks if bookmark[0] != label]
    bookmarks = [(label, book.position, percent)] + others[: MOST_BOOKMARKS - 1]
    snail.save("".join(["%x %x %x;" % bookmark for bookmark in bookmarks]))


def parse(blob: str) -> list[tuple[int, int, int]]:
    """The bookmarks that are whole: damage to one does not cost the others."""
    found = []
    for entry in blob.split(";")[:-1]:
        words = entry.split()
        if len(words) == 3 and not any(len(w) > 8 or w.strip("0123456789abcdef") for w in words):
            label, position, percent = (int(word, 16) for word in words)
            if percent <= 100:
                found.append((label, position, percent))
    return found


def check(blob: str) -> bool:
    """For `snail lint`: a save is whole bookmarks and nothing else."""
    return len(parse(blob)) == blob.count(";") and blob[-1:] in ("", ";")


# The hooks


def start() -> None:
    global bookmarks, paths, chosen
    snail.ink("fast")
    bookmarks = parse(snail.load())
    paths = find_books()
    for at, path in enumerate(paths):
        if bookmarks and label_of(path) == bookmarks[0][0]:
            chosen = at


def key(k: str) -> bool:
    global phase, chosen, target
    if phase == "shelf":
        if paths and k in ("up", "down"):
            chosen = (chosen + TURNS[k]) % len(paths)
        elif paths and k == "ok":
            open_book()
        return False
    if phase == "read":
        if k in TURNS:
            turn(TURNS[k])
        elif k == "ok":
            phase, target = "jump", book.percent
        else:
            phase = "shelf"
    elif phase == "jump":
        if k in JUMPS:
            target = max(0, min(target + JUMPS[k], 99))
        elif k == "ok":
            jump()
        else:
            phase = "read"
    elif k in ("ok", "back"):
        phase = "shelf"
    elif phase == "end" and TURNS[k] < 0:
        phase = "read"
    return True


def draw() -> None:
    if not paths:
        snail.center(True)
        snail.title("No books yet")
        snail.small("Plug into a computer and copy a .txt file to CIRCUITPY.")
        snail.hint(back="leave")
    elif phase == "shelf":
        draw_shelf()
    elif phase == "unreadable":
        snail.center(True)
        snail.title("Cannot open it")
        snail.small("Copy the file to CIRCUITPY again.")
        snail.hint(ok="books")
    else:
        draw_book()


def draw_shelf() -> None:
    snail.status("Books", f"{chosen + 1} of {len(paths)}")
    snail.rule()
    first = chosen - chosen % MOST_ROWS
    for path in paths[first : first + MOST_ROWS]:
        bookmark = bookmark_in(path)
        snail.row(title_of(path), path == paths[chosen], f"{bookmark[1]}%" if bookmark else "")
    snail.hint(ok="read", back="leave")


def draw_book() -> None:
    snail.status(title_of(paths[chosen]), "100%" if phase == "end" else f"{book.percent}%")
    snail.page(book)
    snail.hint("")
    if phase == "jump":
        snail.box()
        snail.title(f"Go to {target}%")
        snail.bar(target, 100)
        snail.hint(ok="go", up="10", down="10", left="1", right="1")
    elif phase == "end":
        snail.box()
        snail.title("The end")
        snail.hint(ok="books")
