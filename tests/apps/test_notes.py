import pytest

from tests.support.apps import SCREENS, open_on
from tests.support.dialogs import pick, press_key, type_in
from tests.support.pixels import words

LONG = " ".join(f"{'w' * (n % 11)}{n}" for n in range(40))[:200].strip()


def fill(sim, texts):
    """Save these items, and open the app afresh."""
    for number, text in enumerate(texts):
        sim.globals["store"]([number], text)
    sim.press("back", "ok")
    return sim


@pytest.fixture
def notes(boot):
    return lambda *texts: fill(boot("notes"), texts)


def rows(sim):
    return [line.removeprefix("> ") for line in sim.lines if "] " in line]


def test_items_are_added_ticked_and_edited_and_outlive_a_power_cut(notes):
    sim = notes()
    sim.press("ok")
    type_in(sim, "Egg")
    sim.press("left")
    type_in(sim, "ham ")
    sim.press("ok", "right")
    pick(sim, "Edit")
    type_in(sim, "s")
    sim.reboot()
    assert rows(sim) == ["[ ] Egg", "[x] hams"]
    sim.press("up", "ok")
    assert rows(sim) == ["[ ] Egg", "[ ] hams"]


def test_a_cancelled_or_blank_text_changes_nothing(notes):
    sim = notes("[ ] a")
    sim.press("left", "back", "left")
    type_in(sim, " ")
    sim.press("right")
    pick(sim, "Edit")
    sim.press("back")
    press_key(sim, "Done")
    assert rows(sim) == ["[ ] a"]


def test_deleting_and_clearing_ask_first(notes):
    sim = notes("[x] a", "[ ] b", "[x] c", "[ ] d")
    for action, answer, left in (
        ("Delete", "Keep", "abcd"),
        ("Clear done", "Delete", "bd"),
        ("Clear done", "OK", "bd"),
        ("Delete", "Delete", "d"),
        ("Delete", "Delete", ""),
    ):
        sim.press("right")
        pick(sim, action)
        pick(sim, answer)
        sim.reboot()
        assert "".join(row[4:] for row in rows(sim)) == left
    assert "Nothing to do yet" in sim.text


def test_it_holds_200_items_and_a_held_button_crosses_them_quickly(notes):
    sim = notes(*[f"[ ] Item {n} ".ljust(70, "x") for n in range(1, 201)])
    sim.hold("down", 6000)
    assert sim.lines[0] == "Notes  200/200"
    sim.press("ok", "left")
    assert "200 is the most. Delete 1 done?" in words(sim)
    pick(sim, "Delete")
    sim.press("left")
    type_in(sim, "a")
    sim.reboot()
    sim.press("up")
    assert sim.lines[0] == "Notes  200/200" and "> [ ] a" in sim.lines


def test_a_text_that_does_not_fit_is_offered_again(notes):
    sim = notes(*["[ ] " + "x" * 196] * 80)
    sim.press("left")
    sim.shell.stack[-1].text = LONG
    press_key(sim, "Done")
    assert "Full! Shorten it" in sim.text and sim.shell.stack[-1].text == LONG
    sim.shell.stack[-1].text = "short"
    press_key(sim, "Done")
    assert "> [ ] short" in sim.lines


def test_entries_that_are_no_items_are_left_alone(boot):
    sim = boot("notes")
    sim.globals["kept"].update({"": "[ ] a", "x": "[ ] b", "4": 5, "9": "[x] d"})
    sim.press("back", "ok")
    assert rows(sim) == ["[x] d"] and len(sim.globals["kept"]) == 4


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_the_longest_text_can_be_read_whole(boot, panel, large):
    sim = fill(open_on(boot, "notes", panel, large), ["[ ] " + LONG])
    sim.press("right", "ok")
    read = []
    while sim.globals["unread"]:
        assert sim.fits
        read += " ".join(sim.lines[:-1]).split()
        sim.press("ok")
    assert read == LONG.split()
