import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.tasks import rtttl

SPEAKER = {"SNAIL_PIN_SPEAKER": "GP15"}
APP = """
    def key(k):
        if k == "ok":
            snail.play("scale:d=4,o=4,b=120:a,8p,8c5.,2a5")
        elif k == "up":
            snail.tone(1000, 60_000)
        elif k == "down":
            snail.play("")
    def draw():
        pass
"""


def heard(sim):
    first = sim.sounds[0][0]
    return [(start - first, hz, ms) for start, hz, ms in sim.sounds]


@pytest.mark.parametrize("panel", ["oled", "eink29", "macropad", "picosystem"])
def test_a_tune_sounds_in_time_while_frames_go_on(run_app, panel):
    sim = run_app(APP, panel, settings=SPEAKER if panel in ("oled", "eink29") else {})
    sim.press("ok")
    frames = sim.frames
    sim.press("left", "right")
    assert sim.frames == frames + 2
    sim.wait(3000)
    expected = [(0, 440, 500), (750, 523, 375), (1125, 880, 1000)]
    assert heard(sim) == [pytest.approx(note, abs=4) for note in expected]


@pytest.mark.parametrize("ending", ["down", "back", "ok"])
def test_a_new_sound_or_closing_the_app_stops_the_last(run_app, ending):
    sim = run_app(APP, settings=SPEAKER)
    sim.press("up", ending)
    sim.wait(5000)
    assert sim.sounds[0][1:] == (1000, pytest.approx(50, abs=10))
    assert sim.pin("GP15").use != "pwm"


def test_sleep_stops_a_sound(run_app):
    sim = run_app(APP, settings=SPEAKER, saves={"/settings": "sleep=30"})
    sim.press("up")
    sim.wait(50_000)
    assert heard(sim) == [(0, 1000, pytest.approx(30_000, abs=1100))]


def test_settings_has_a_switch_only_where_there_is_a_speaker(run_app):
    sim = run_app(APP, settings=SPEAKER)
    sim.press("back")
    sim.open("Settings")
    sim.press("down", "down", "down", "ok")
    assert "> Sound  off" in sim.lines
    sim.reboot()
    sim.press("ok")
    assert sim.sounds == []
    sim = run_app(APP)
    sim.press("ok", "back")
    sim.open("Settings")
    sim.press("down", "down", "down")
    assert (sim.sounds, "Sound" in sim.text) == ([], False)


def test_a_wrong_speaker_pin_is_only_a_notice(boot):
    sim = boot(settings={"SNAIL_PIN_SPEAKER": "GP99"})
    assert "SNAIL_PIN_SPEAKER" in "".join(sim.lines)
    sim.press("back")
    assert sim.lines[0].startswith("Snailbox")


@pytest.mark.parametrize(
    ("tune", "notes"),
    [
        ("a", [1760, 952]),  # the format's defaults are d=4, o=6 and b=63
        ("b=120:8A4, 8c#.5 ,16h5.,p", [440, 250, 554, 375, 988, 187, 0, 500]),
        ("Name:d=8,o=5,b=240:c,c", [523, 110, 0, 15, 523, 125]),
        ("name::", []),
    ],
)
def test_rtttl_gives_equal_temperament(tune, notes):
    assert list(rtttl.parse(tune)) == notes


@pytest.mark.parametrize("tune", ["x", "c99", "0c", "n:b=0:c", "n:z=1:c", "c##", "c," * 1001, "٣c"])
def test_a_wrong_tune_is_refused(tune):
    with pytest.raises(ValueError, match=r"^play\(\) "):
        rtttl.parse(tune)


@given(st.text("abcgphdo#.,:= 012468", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_tune_or_a_clear_error(tune):
    try:
        notes = rtttl.parse(tune)
    except ValueError as error:
        assert str(error).startswith("play() ")
    else:
        assert all(hz == 0 or 60 < hz < 9000 for hz in notes[::2]) and all(notes[1::2])


@pytest.mark.parametrize("arguments", ["880, 0.1", "5, 100", "880, 60_001"])
def test_a_tone_that_could_not_be_heard_is_refused(run_app, arguments):
    sim = run_app(f"snail.tone({arguments})\ndef draw(): pass", strict=False)
    assert "20 to 20,000 Hz and 1 to 60,000 ms" in sim.faults[0]
