import pytest

from host_sim.devices.catalog import LAYOUTS
from tests.support.dialogs import pick, press_key, type_in

ASKING = """
    answers, ticks = [], 0
    def start():
        snail.hint(ok="ask")
        snail.every(100)
    def tick():
        global ticks
        ticks += 1
    def key(k):
        if k == "ok":
            CALL
            snail.hint(ok="asked")
    def draw():
        snail.title("App")
"""


@pytest.fixture
def asking(run_app):
    def start(call, panel=None, large=False, **options):
        saves = {"/settings": f"large={large:d}"}
        sim = run_app(ASKING.replace("CALL", call), panel, saves=saves, **options)
        sim.press("ok")
        return sim

    return start


def test_what_is_typed_goes_to_the_app_which_is_then_as_it_was(asking):
    sim = asking("snail.ask('Name?', answers.append)")
    assert sim.lines[:2] == ["Name?", "_"]
    ticks = sim.globals["ticks"]
    sim.wait(1000)
    assert sim.globals["ticks"] == ticks
    type_in(sim, "Hi you")
    assert sim.globals["answers"] == ["Hi you"]
    assert sim.lines == ["App", "OK asked"]
    sim.wait(1000)
    assert sim.globals["ticks"] >= ticks + 10


def test_back_erases_and_then_cancels(asking):
    sim = asking("snail.ask('Name?', answers.append, 'ab')")
    sim.press("back")
    assert sim.lines[1] == "a_"
    sim.press("back", "back")
    assert (sim.app, sim.globals["answers"]) == ("probe", [None])
    sim.press("ok")
    press_key(sim, "Esc")
    assert sim.globals["answers"] == [None, None]


def test_holding_back_closes_the_app_with_no_answer(asking):
    sim = asking("snail.ask('Name?', print, 'abc')")
    sim.hold("back", 1200)
    assert (sim.app, sim.console) == ("", "")


def test_the_number_mode_has_only_digits(asking):
    sim = asking("snail.ask('Age?', answers.append, digits=True)")
    assert "".join(sim.lines[2:]).replace(" ", "").replace(">", "") == "1234567890EscDone"
    type_in(sim, "407")
    assert sim.globals["answers"] == ["407"]


def test_other_pages_have_symbols_and_other_scripts(asking):
    sim = asking("snail.ask('?', answers.append)")
    for label in "123", "@", "abc", "àéö", "é", "čłő", "Aa", "Ł", "αβγ", "ω", "абв", "ж", "Done":
        press_key(sim, label)
    assert sim.globals["answers"] == ["@éŁωж"]


def test_a_long_text_shows_its_end_and_stops_growing_at_the_limit(asking):
    sim = asking("snail.ask('?', answers.append, 'x' * 199)")
    type_in(sim, "ab")
    assert sim.globals["answers"] == ["x" * 199 + "a"]


def test_on_e_ink_the_cursor_runs_ahead_of_the_picture(asking):
    sim = asking("snail.ask('?', answers.append)", "eink29")
    refreshes = len(sim.rig.panel.refreshes)
    for button in "right", "right", "down", "ok":
        for down in True, False:
            sim.set_button(button, down)
            sim.run(30)
    sim.settle()
    assert (sim.lines[1], len(sim.rig.panel.refreshes) - refreshes) == ("n_", 2)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("panel", LAYOUTS)
def test_dialogs_fit_every_panel(asking, panel, large):
    calls = (
        "snail.ask('Buy what?', id, 'w' * 60); snail.ask('How many?', id, digits=True); "
        "snail.choose('Go?', ['Yes', 'No'], id); "
        "snail.choose('A question ' * 20, ['Yes', 'No'], id); "
        "snail.choose('Chapter', ['Number %d' % n for n in range(500)], id, 300)"
    )
    sim = asking(calls, panel, large)
    assert "> Number 300" in sim.lines
    for expected in "Number 300", "> Yes", "> Yes", "Done":
        assert sim.fits and expected in sim.text, sim.text
        sim.press("back")
    assert sim.fits and "ww_" in sim.text and "Done" in sim.text


@pytest.mark.parametrize("panel", ["oled", "eink42"])
def test_a_menu_gives_an_index_or_none(asking, panel):
    sim = asking("snail.choose('Size', ('S', 'M', 'L'), answers.append)", panel)
    pick(sim, "L")
    sim.press("ok", "up", "up", "ok", "ok", "back")
    assert (sim.app, sim.globals["answers"]) == ("probe", [2, 1, None])


def test_back_may_open_a_question_without_closing_the_app(run_app):
    sim = run_app("""
        def key(k):
            snail.choose("Leave?", ["No"], print)
        def draw():
            pass
    """)
    sim.press("back")
    assert sim.lines == ["Leave?", "> No"]


def test_an_answer_may_open_the_next_dialog_and_save(asking):
    sim = asking("snail.choose('A', ['b'], lambda n: snail.ask('Then', snail.save, 'kept'))")
    sim.press("ok")
    press_key(sim, "Done")
    assert sim.blob() == "kept"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("snail.ask('?', print())", "ask() needs a function"),
        ("snail.ask(5, print)", "ask() needs a str"),
        ("snail.choose('?', [], print)", "at least one option"),
        ("snail.choose('?', 'abc', print)", "options as a list"),
        ("snail.choose('?', [1], print)", "each option as a str"),
        ("[snail.ask('?', print) for _ in range(99)]", "too many dialogs"),
        ("snail.after(5)", "after() needs a function"),
        ("snail.after(print, -1)", "after() needs 0 to"),
        ("[snail.after(print) for _ in range(99)]", "over 64 calls"),
    ],
)
def test_a_wrong_call_names_the_cause(asking, call, message):
    sim = asking(call, strict=False)
    assert message in sim.faults[0]


def test_an_error_in_an_answer_is_the_apps_with_its_line(asking):
    sim = asking("snail.choose('?', ['a'], lambda n: 1 / n)", strict=False)
    sim.press("ok")
    assert sim.lines[0] == "probe.py line 11"
    sim.press("back")
    assert sim.lines[0].startswith("Snailbox")


@pytest.mark.parametrize("hook", ["draw", "stop"])
def test_a_dialog_cannot_be_opened_while_drawing_or_closing(run_app, hook):
    sim = run_app(f"def draw(): pass\ndef {hook}(): snail.ask('?', print)", strict=False)
    sim.hold("back", 1200)
    assert "cannot open a dialog" in sim.faults[0]


AFTER = """
    state = "Loading"
    def work():
        global state
        state = "Done at %d" % snail.now()
    def start():
        snail.after(work, MS)
    def key(k):
        snail.choose("?", ["a"], id)
    def draw():
        snail.text(state)
"""


def test_after_waits_until_the_picture_is_on_the_glass(run_app):
    sim = run_app(AFTER.replace("MS", "0"), "eink29")
    sim.wait(1000)
    assert 1750 <= int(sim.text.split()[-1]) < 1900  # the first refresh is a full one
    assert sim.rig.panel.refreshes == ["full", "partial"]


def test_after_waits_its_time_which_stands_still_behind_a_dialog(run_app):
    sim = run_app(AFTER.replace("MS", "500"))
    sim.press("ok")
    sim.wait(2000)
    sim.press("ok")
    sim.wait(400)
    assert sim.text == "Loading"
    sim.wait(150)
    assert sim.text.startswith("Done at 25")


def test_after_comes_through_sleep_and_not_once_the_app_has_closed(run_app):
    sim = run_app(AFTER.replace("MS", "200_000"))
    sim.wait(202_000)
    assert sim.rig.panel.asleep and sim.globals["state"].startswith("Done at 20")
    sim = run_app("snail.after(lambda: print('late'), 500)\ndef draw(): pass")
    sim.press("back")
    sim.wait(1000)
    assert sim.console == ""


def test_remember_lasts_apart_from_the_blob_and_is_erased_with_it(run_app):
    sim = run_app("""
        kept = snail.remember(count=0)
        def key(k):
            if k == "up":
                snail.remember()["count"] += 1
                snail.save("blob")
        def draw():
            snail.text("%d %s" % (kept["count"], snail.load()))
    """)
    sim.press("up", "up")
    sim.reboot()
    assert sim.text == "2 blob"
    sim.press("back")
    sim.open("Settings")
    sim.press("up", "up", "up", "ok", "ok", "right")
    sim.reboot()
    assert sim.text == "0 "


def test_presses_meant_for_play_do_not_type_into_a_keyboard_that_a_tick_opens(run_app):
    source = """
names = []
def start(): snail.every(100)
def tick(): names or snail.ask("Name?", names.append)
def draw(): snail.text("playing")
"""
    sim = run_app(source)
    for _ in range(6):
        sim.wait(300)
        sim.press("ok")
    sim.wait(800)
    sim.press("right", "ok", "up", "left", "ok")
    assert sim.globals["names"] == ["b"]


def test_a_menu_with_no_room_for_its_count_marks_that_there_is_more(asking):
    sim = asking("snail.choose('A title that is too long for one line', list('abcdef'), print)")
    assert sim.lines[-1].endswith("▼")
    sim.press("up")
    assert sim.lines[-1] == "> f"


def test_the_last_page_of_the_keyboard_has_the_rarer_letters(asking):
    sim = asking("snail.ask('?', answers.append)")
    for page in "àéö", "čłő", "αβγ", "абв", "їђż":
        press_key(sim, page)
    type_in(sim, "Ђїўżș")
    assert sim.globals["answers"] == ["Ђїўżș"]
