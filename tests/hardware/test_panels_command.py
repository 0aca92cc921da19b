"""`snail panels`, and the page that says the same."""

from pathlib import Path

from host_sim.devices.catalog import HANDHELDS
from snail.hardware.catalog import PANELS


def test_every_name_is_listed_and_documented(snail_command):
    code, output, _ = snail_command("panels")
    listed = [line.split()[0] for line in output.split("\n\n")[0].splitlines() if line[0] != " "]
    assert (code, listed) == (0, list(HANDHELDS))
    page = (Path(__file__).parents[2] / "docs/boards.md").read_text(encoding="utf-8")
    assert [name for name in {*HANDHELDS, *PANELS} if f"`{name}`" not in page] == []


def test_one_panel_is_shown_wire_by_wire(snail_command):
    rows = [" ".join(line.split()) for line in snail_command("panels", "WeAct29")[1].splitlines()]
    # The legs are from the Pico's pinout.
    assert {"BUSY GP22 29 SNAIL_PIN_BUSY", "CS GP17 22 SNAIL_PIN_CS"} < set(rows)
    assert "UP button GP2 4 SNAIL_PIN_UP" in rows


def test_an_unknown_name_is_refused(snail_command):
    code, _, error = snail_command("panels", "tv")
    assert (code, "There is no panel 'tv'. Use oled," in error) == (1, True)
