# name: Template
# icon: note
"""A list to add to and tick off. Change anything: the simulator reloads when you save."""

import snail

MOST_ITEMS = 40
LONGEST_ITEM = 80  # so many characters in each still fit the 16 KB of remember()

# Each item is an entry [text, done] under a number of its own, so a change saves only that item.
items = snail.remember()
order = sorted(items, key=int)
selected = 0  # the row after the last item adds one


def add(text: str | None) -> None:
    """Gets what was typed, or None if the keyboard was cancelled."""
    if text and text.strip():
        number = str(int(order[-1]) + 1 if order else 0)
        items[number] = [text.strip()[:LONGEST_ITEM], False]
        order.append(number)


def delete(choice: int | None) -> None:
    """Gets the index of the option that was chosen, or None."""
    if choice == 1:
        del items[order.pop(selected)]


def key(k: str) -> None:
    """Runs for each press of "up", "down", "left", "right", "ok" or "back"."""
    global selected
    if k in ("up", "down"):
        selected = (selected + (1 if k == "down" else -1)) % (len(order) + 1)
    elif selected == len(order):
        if k == "ok" and len(order) < MOST_ITEMS:
            snail.ask("New item", add)
    elif k == "ok":
        text, done = items[order[selected]]
        items[order[selected]] = [text, not done]
    elif k == "left":
        snail.choose("Delete it?", ["Keep", "Delete"], delete)


def draw() -> None:
    """Describes the screen from the top down. Snailbox scrolls it to the selected row."""
    snail.title("Template")
    for at, number in enumerate(order):
        text, done = items[number]
        snail.row(text, at == selected, "done" if done else "")
    is_full = len(order) >= MOST_ITEMS
    snail.row("The list is full" if is_full else "Add an item", selected == len(order))
    if selected < len(order):
        snail.hint(ok="tick", left="delete")
    elif is_full:
        snail.hint(back="menu")
    else:
        snail.hint(ok="add", back="menu")
