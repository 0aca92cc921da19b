# name: Reader
# icon: book
"""Reads the .txt files on the drive and in its books folder, and keeps your place in each."""

from __future__ import annotations

import binascii

import snail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NOT_BOOKS = ("boot_out.txt",)  # CircuitPython writes this one
TURNS = {"right": 1, "down": 1, "left": -1, "up": -1}
JUMPS = {"right": 1, "left": -1, "up": 10, "down": -10}
SIZES = ("Small", "Medium", "Large")
MOST_PLACES = 40  # so many fit in a save
MOST_BOOKMARKS = 10  # in one book
MOST_ROWS = 40  # a longer shelf is drawn a part at a time
KEEP_IN_VIEW = "\u200b"  # in a row that is too long, what stands before this is cut
DEEPEST = 4  # folders within books/

# The save: (a book's label, the position in it, the percent read), the latest first.
places: list[tuple[int, int, int]] = []
# Besides the size, this has a book's encoding and its bookmarks, each [position, percent, words].
kept = snail.remember(size=2)

phase = "shelf"  # or "read", "jump", "search", "end", "unreadable" or "epub"
shelf: list[tuple[str, str, int]] = []  # each book's row, its path and its label
chosen = 0
book: snail.Pager
is_reading_ahead = False
target = 0  # the percent to jump to
left_at: list[tuple[int, int]] = []  # the position and the percent before a jump, if there was one


# The shelf


def books_in(folder: str) -> list[str]:
    found = []
    for name in snail.files(folder):
        if name.lower().endswith((".txt", ".epub")) and folder + name not in NOT_BOOKS:
            found.append(folder + name)
        elif folder and folder.count("/") <= DEEPEST:
            found += books_in(folder + name + "/")
    return found


def title_of(path: str) -> str:
    start = len("books/") if path.startswith("books/") else 0
    return path[start : -4 if path.lower().endswith(".txt") else len(path)].replace("_", " ")


def label_of(path: str) -> int:
    """A number that stands for a path in the saves, where a long name would crowd others out."""
    return binascii.crc32(path.encode()) & 0x3FFFFFFF


def place_in(wanted: int) -> tuple[int, int] | None:
    """The position, and the percent read."""
    for label, position, percent in places:
        if label == wanted:
            return position, percent
    return None


# Reading


def open_book() -> None:
    global phase, book
    _, path, label = shelf[chosen]
    position, _ = place_in(label) or (0, 0)
    left_at.clear()
    if path.lower().endswith(".epub"):
        phase = "epub"
        return
    try:
        book = snail.pager(path, position)
        if entry("encoding") in [guess.encoding for guess in book.guesses]:
            book = snail.pager(path, position, entry("encoding"))
    except OSError:
        phase = "unreadable"
        return
    phase = "read"
    read_ahead_soon()
    if book.in_doubt:
        ask_encoding()


def read_ahead_soon() -> None:
    global is_reading_ahead
    if not is_reading_ahead:
        is_reading_ahead = True
        snail.after(read_ahead)


def read_ahead() -> None:
    global is_reading_ahead
    is_reading_ahead = False
    if phase == "read":
        book.read_ahead()


def turn(pages: int) -> None:
    global phase
    if book.turn(pages):
        keep_place(book.percent)
    elif pages > 0:
        phase = "end"
        keep_place(100)


def go(position: int) -> None:
    left_at[:] = [(book.position, book.percent)]
    book.go(position)
    keep_place(book.percent)


def jump() -> None:
    global phase
    phase = "read"
    if target != book.percent:
        left_at[:] = [(book.position, book.percent)]
        book.jump(target)
        keep_place(book.percent)


# The menu


def open_menu() -> None:
    actions = [("Chapters", ask_chapter), ("Go to...", ask_percent)]
    if left_at:
        actions.append((f"Back to {left_at[0][1]}%", lambda: go(left_at[0][0])))
    actions.append(("Remove bookmark" if is_bookmarked() else "Add bookmark", toggle_bookmark))
    if bookmarks():
        actions.append(("Bookmarks", ask_bookmark))
    actions.append(("Text size", ask_size))
    if len(book.guesses) > 1:
        actions.append(("Encoding", ask_encoding))

    def picked(at: int | None) -> None:
        if at is not None:
            actions[at][1]()

    book.set_aside()
    read_ahead_soon()  # once the menu has closed
    snail.choose(f"{book.percent}% read", [name for name, _ in actions], picked)


def ask_percent() -> None:
    global phase, target
    phase, target = "jump", book.percent


def ask_chapter() -> None:
    global phase
    phase = "search"
    search()


def search() -> None:
    """A long book is searched a part at a time, so that BACK can call it off."""
    global phase
    if phase != "search":
        return
    chapters = book.chapters()
    if chapters is None:
        snail.after(search)
        return
    phase = "read"
    if chapters:
        passed = sum(position <= book.position for _, position in chapters)
        ask_place("Chapters", chapters, max(0, passed - 1))
    else:
        snail.choose("No chapters found", ["Go to..."], offer_taken)


def offer_taken(at: int | None) -> None:
    if at is not None:
        ask_percent()


def ask_bookmark() -> None:
    ask_place("Bookmarks", [(row_of(mark), mark[0]) for mark in bookmarks()], 0)


def ask_place(title: str, options: Sequence[tuple[str, int]], selected: int) -> None:
    def picked(at: int | None) -> None:
        if at is not None:
            go(options[at][1])

    snail.choose(title, [name for name, _ in options], picked, selected)


def ask_size() -> None:
    def picked(at: int | None) -> None:
        if at is not None:
            kept["size"] = at + 1

    snail.choose("Text size", SIZES, picked, text_size() - 1)


def ask_encoding() -> None:
    names = [guess.encoding for guess in book.guesses]

    def picked(at: int | None) -> None:
        if at is not None:
            set_entry("encoding", names[at])
            open_book()

    options = [f"{sample} ({name})" for name, sample in book.guesses]
    selected = names.index(entry("encoding")) if entry("encoding") in names else 0
    snail.choose("Which reads right?", options, picked, selected)


# The saves


def text_size() -> int:
    return kept["size"] if kept["size"] in (1, 3) else 2


def entry(kind: str) -> Any:
    return kept.get(f"{shelf[chosen][2]:x} {kind}")


def set_entry(kind: str, value: object) -> None:
    key = f"{shelf[chosen][2]:x} {kind}"
    try:
        kept[key] = value
    except ValueError:
        ask_to_forget()


def ask_to_forget() -> None:
    """All that an app may remember is used up."""
    present = [f"{label:x}" for _, _, label in shelf] + ["size"]
    gone = [key for key in kept if key.split(" ")[0] not in present]

    def picked(at: int | None) -> None:
        if at is not None:
            for key in gone:
                del kept[key]

    advice = "Drop those of deleted books" if gone else "Remove some first"
    snail.choose("No room for more bookmarks", [advice], picked)


def bookmarks() -> list[Any]:
    """Those of the open book that are whole."""
    marks = entry("bookmarks")
    marks = [mark for mark in marks if isinstance(mark, list)] if isinstance(marks, list) else []
    return [mark for mark in marks if [type(part) for part in mark] == [int, int, str]]


def row_of(bookmark: Any) -> str:
    _, percent, words = bookmark
    return f"{words} {KEEP_IN_VIEW}{percent}%"


def is_bookmarked() -> bool:
    return book.position in [mark[0] for mark in bookmarks()]


def toggle_bookmark() -> None:
    others = [mark for mark in bookmarks() if mark[0] != book.position]
    new = [] if is_bookmarked() else [[book.position, book.percent, book.excerpt[:24]]]

    def replace(at: int | None) -> None:
        if at is not None:
            set_entry("bookmarks", sorted(others[:at] + others[at + 1 :] + new))

    if new and len(others) >= MOST_BOOKMARKS:
        snail.choose("Replace which?", [row_of(mark) for mark in others], replace)
    else:
        set_entry("bookmarks", sorted(others + new))


def keep_place(percent: int) -> None:
    global places
    label = shelf[chosen][2]
    others = [place for place in places if place[0] != label]
    places = [(label, book.position, percent)] + others[: MOST_PLACES - 1]
    snail.save("".join(["%x %x %x;" % place for place in places]))
    read_ahead_soon()


def parse(blob: str) -> list[tuple[int, int, int]]:
    """The places that are whole: damage to one does not cost the others."""
    found = []
    for place in blob.split(";")[:-1]:
        words = place.split()
        if len(words) == 3 and not any(len(w) > 8 or w.strip("0123456789abcdef") for w in words):
            label, position, percent = (int(word, 16) for word in words)
            if percent <= 100:
                found.append((label, position, percent))
    return found


def check(blob: str) -> bool:
    """For `snail lint`: a save is whole places and nothing else."""
    return len(parse(blob)) == blob.count(";") and blob[-1:] in ("", ";")


# The hooks


def start() -> None:
    global places, chosen
    snail.ink("fast")
    places = parse(snail.load())
    paths = books_in("") + books_in("books/")
    for row, at in snail.listing([title_of(path) for path in paths]):
        if places and label_of(paths[at]) == places[0][0]:
            chosen = len(shelf)
        shelf.append((row.replace("/", "/" + KEEP_IN_VIEW), paths[at], label_of(paths[at])))


def key(k: str) -> bool:
    global phase, chosen, target
    if phase == "shelf":
        if shelf and k in ("up", "down"):
            chosen = (chosen + TURNS[k]) % len(shelf)
        elif shelf and k in TURNS:
            chosen = max(0, min(chosen + 5 * TURNS[k], len(shelf) - 1))
        elif shelf and k == "ok":
            open_book()
        return False
    if phase == "read":
        if k in TURNS:
            turn(TURNS[k])
        elif k == "ok":
            open_menu()
        else:
            phase = "shelf"
    elif phase == "jump" and k in JUMPS:
        target = max(0, min(target + JUMPS[k], 99))
    elif phase == "jump" and k == "ok":
        jump()
    elif phase in ("jump", "search"):
        if k == "back":
            phase = "read"
    elif k in ("ok", "back"):
        phase = "shelf"
    elif phase == "end" and TURNS[k] < 0:
        phase = "read"
    return True


def draw() -> None:
    if not shelf:
        explain("No books yet", "Plug into a computer and copy a .txt file to CIRCUITPY.")
        snail.hint(back="leave")
    elif phase == "shelf":
        draw_shelf()
    elif phase == "unreadable":
        explain("Cannot open it", "Copy the file to CIRCUITPY again.")
    elif phase == "epub":
        explain("It is an EPUB", "On a computer, add it with: snail book FILE")
    elif phase == "search":
        explain("Chapters", "Looking for them...")
        snail.hint(back="stop")
    elif phase == "jump":
        snail.center(True)
        snail.title(f"Go to {target}%")
        snail.bar(target, 100)
        snail.hint(ok="go", up="10", down="10", left="1", right="1")
    else:
        draw_book()


def explain(title: str, advice: str) -> None:
    snail.center(True)
    snail.title(title)
    snail.small(advice)
    snail.hint(ok="books")


def draw_shelf() -> None:
    snail.status("Books", f"{chosen + 1} of {len(shelf)}")
    snail.rule()
    first = chosen - chosen % MOST_ROWS
    for at in range(first, min(first + MOST_ROWS, len(shelf))):
        row, _, label = shelf[at]
        place = place_in(label)
        snail.row(row, at == chosen, f"{place[1]}%" if place else "")
    snail.hint(ok="read", back="leave")


def draw_book() -> None:
    read = "100%" if phase == "end" else f"{book.percent}%"
    snail.status(
        title_of(shelf[chosen][1]).split("/")[-1], "▼ " + read if is_bookmarked() else read
    )
    snail.page(book, text_size())
    snail.hint("")
    if phase == "end":
        snail.box()
        snail.title("The end")
        snail.hint(ok="books")
