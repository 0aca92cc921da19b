"""Any text is a key script or a short, clear error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.devices.catalog import BUTTONS
from host_sim.errors import UserError, printable
from host_sim.script import MOST_MS, MOST_STEPS, Step, parse

BUTTON, MS = st.sampled_from(BUTTONS), st.integers(0, 10**7)
STEPS = st.one_of(
    BUTTON.map(lambda button: (button, Step("press", button))),
    MS.map(lambda ms: (f"wait:{ms}", Step("wait", ms=ms))),
    st.builds(lambda button, ms: (f"hold:{button}:{ms}", Step("hold", button, ms)), BUTTON, MS),
    st.just(("REBOOT", Step("reboot"))),
)
PIECES = st.sampled_from(["wait:", "hold:", "up", "ok:", ",", " ", "9" * 5000, "٣", "²", "\x1b["])


@given(st.lists(STEPS), st.sampled_from([",", " ", ", ", "\n", ",,"]))
def test_a_script_gives_back_its_steps(steps, between):
    assert parse(between.join(word for word, _ in steps)) == [step for _, step in steps]


@given(st.lists(PIECES | st.text(max_size=4), max_size=8).map("".join))
def test_any_text_gives_steps_or_a_short_safe_message(script):
    try:
        steps = parse(script)
    except UserError as error:
        assert printable(str(error), one_line=True) == str(error)
        assert len(str(error)) < 600
    else:
        assert sum(step.ms or 0 for step in steps) <= MOST_MS


@pytest.mark.parametrize(
    ("allowed", "more", "message"),
    [
        (f"wait:{MOST_MS}", ",hold:up:1", "30 days in all"),
        ("wait:" + "0" * 5000 + "7", "9" * 5000, "30 days in all"),
        ("ok," * MOST_STEPS, "ok", "100,000 steps"),
    ],
    ids=["time", "digits", "steps"],
)
def test_a_script_at_a_limit_is_taken_and_one_past_it_is_refused(allowed, more, message):
    assert parse(allowed)
    with pytest.raises(UserError, match=message):
        parse(allowed + more)
