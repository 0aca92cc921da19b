# name: Notes
# icon: list
"""A checklist. Items are numbered as they are added, and saved four to an entry."""

import snail

MOST = 200
TO_DO, DONE = "[ ] ", "[x] "
TOGETHER = 4  # items in an entry. An entry for each would take twice the RAM
NEAR = 4 if snail.compact else 12  # rows that are drawn on each side of the selected one
PAGE = 80 if snail.compact else 200  # letters that are sure to fit on the screen

kept = snail.remember()  # such as {"0": "[x] Milk\n\n[ ] Eggs\n"}, where items 1 and 3 are gone
order: list[int] = []  # the items' numbers
at = 0  # the selected item's place in `order`
repeats = 0  # of the UP or DOWN that is being held
unread = ""  # what is left of the item that is being read in full


def entry_of(number: int) -> list[str]:
    text = kept.get(str(number // TOGETHER))
    lines = text.split("\n") if isinstance(text, str) else []
    return lines + [""] * (TOGETHER - len(lines))


def item(place: int) -> str:
    return entry_of(order[place])[order[place] % TOGETHER]


def store(numbers: list[int], line: str) -> None:
    """Give these items a line. Each entry is set once, however many of them it holds."""
    for entry in {number // TOGETHER for number in numbers}:
        first = entry * TOGETHER
        lines = [line if first + n in numbers else old for n, old in enumerate(entry_of(first))]
        if any(lines):
            kept[str(entry)] = "\n".join(lines)
        else:
            del kept[str(entry)]


def select(place: int) -> None:
    global at
    at = max(0, min(place, len(order) - 1))


# The moves


def write(number: int, box: str, text: str = "") -> None:
    """Ask for an item's text. If there is no room for it, offer the same text to shorten."""

    def keep(typed: str | None) -> None:
        if not typed or not typed.strip():
            return
        try:
            store([number], box + typed.strip())
        except ValueError:
            snail.ask("Full! Shorten it", keep, typed)
            return
        if number not in order:
            order.append(number)
        select(order.index(number))

    snail.ask("Edit" if text else "New item", keep, text)


def add() -> None:
    if len(order) < MOST:
        write(order[-1] + 1 if order else 0, TO_DO)
    else:
        delete_done(f"{MOST} is the most. ")


def tick_off() -> None:
    is_done = item(at).startswith(DONE)
    store([order[at]], (TO_DO if is_done else DONE) + item(at)[4:])
    snail.tone(660 if is_done else 1320, 30)


def delete(question: str, numbers: list[int]) -> None:
    def answered(choice: int | None) -> None:
        if choice == 1:
            store(numbers, "")
            for number in numbers:
                order.remove(number)
            select(at)

    snail.choose(question, ["Keep", "Delete"] if numbers else ["OK"], answered)


def delete_done(reason: str = "") -> None:
    done = [number for place, number in enumerate(order) if item(place).startswith(DONE)]
    delete(reason + (f"Delete {len(done)} done?" if done else "None is done."), done)


def act(choice: int | None) -> None:
    global unread
    if choice == 0:
        unread = item(at)[4:]
    elif choice == 1:
        write(order[at], item(at)[:4], item(at)[4:])
    elif choice == 2:
        delete(f'Delete "{item(at)[4:]}"?', [order[at]])
    elif choice == 3:
        delete_done()


def page() -> str:
    """As many of the unread words as fit."""
    return unread if len(unread) <= PAGE else unread[: unread.rfind(" ", 0, PAGE) + 1 or PAGE]


# The hooks


def start() -> None:
    snail.ink("fast")
    for name in kept:
        if name and not name.strip("0123456789"):
            first = int(name) * TOGETHER
            order.extend([first + n for n, line in enumerate(entry_of(first)[:TOGETHER]) if line])
    order.sort()


def key(k: str) -> bool:
    global repeats, unread
    if unread:
        unread = "" if k == "back" else unread[len(page()) :]
        return True
    if k == "left" or k == "ok" and not order:
        add()
    elif k in ("up", "down") and order:
        # A press wraps round. A held button speeds up, and stops at the end.
        repeats = repeats + 1 if snail.repeated() else 0
        to = at + (1 if k == "down" else -1) * (5 if repeats > 8 else 1)
        select(to if repeats else to % len(order))
    elif k == "ok":
        tick_off()
    elif k == "right" and order:
        snail.choose(item(at)[4:], ["Read", "Edit", "Delete", "Clear done"], act)
    return False


def draw() -> None:
    if unread:
        snail.text(page())
        snail.hint(ok="close" if page() == unread else "more")
    elif order:
        if not snail.compact or len(order) > 2 * NEAR:
            snail.status("Notes", f"{at + 1}/{len(order)}")
        first = max(0, min(at - NEAR, len(order) - 2 * NEAR))
        for place in range(first, min(first + 2 * NEAR, len(order))):
            snail.row(item(place), place == at)
        snail.hint(ok="tick", left="add", right="more")
    else:
        snail.center(True)
        snail.title("Notes")
        snail.small("Nothing to do yet")
        snail.hint(ok="add", back="leave")
