"""Works the keyboard of `ask` and the menu of `choose` with the buttons, as a person would."""


def press_key(sim, label):
    """Move to the key that has this label on the page in view, and press it."""
    keyboard = sim.shell.stack[-1]
    (row,) = [at for at, labels in enumerate(keyboard.view().rows) if label in labels]
    while keyboard.view().row != row:
        sim.press("down")
    while keyboard.view().rows[row][keyboard.view().column] != label:
        sim.press("right")
    sim.press("ok")


def type_in(sim, text):
    """Type letters of the first page, capitals and spaces, and then press Done."""
    for letter in text:
        if letter.isupper():
            press_key(sim, "Aa")
        press_key(sim, "Spc" if letter == " " else letter)
    press_key(sim, "Done")


def pick(sim, option):
    menu = sim.shell.stack[-1]
    while menu.options[menu.selected] != option:
        sim.press("down")
    sim.press("ok")
