"""The bench's arithmetic and table. Only the last tests need firmware."""

from statistics import median

import pytest

from host_sim.bench import endurance, rows, run
from host_sim.bench.stopwatch import NotMeasured, Setup, Stopwatch, costs, program, times
from host_sim.bench.timeline import Beat, BusyMeter, Timeline


def cells(name, samples):
    return [cell.strip() for cell in rows.table([name], samples).splitlines()[2].split("|")[3:-1]]


def test_a_row_has_stock_median_worst_and_a_verdict():
    samples = {"five-oled": [9, 30, 5.5], "stock-five-oled": [80, 82], "bare-five-oled": [5]}
    expected = ["81 ms (9.0x)", "5 ms (0.6x)", "9 ms", "30 ms", "3", "<= 10 ms, 2x bare", "yes"]
    assert cells("five-oled", samples) == expected


@pytest.mark.parametrize(
    ("name", "samples", "verdict"),
    [
        ("five-oled", {"five-oled": [10.01]}, "NO"),
        ("five-oled", {"five-oled": [9], "bare-five-oled": [4.4]}, "NO"),
        ("latency", {"latency": [5, 5, 15]}, "yes"),
        ("latency", {"latency": [5, 5, 16]}, "NO"),
        ("lander-late", {"lander-late": [1]}, "NO"),
        ("heap-oled", {"heap-oled": [140_000]}, "yes"),
        ("heap-oled", {"heap-oled": [139_999]}, "NO"),
        ("unchanged", {"unchanged": [0, 0, 1]}, "NO"),
        ("move-100", {"move-10": [10], "move-100": [10.9]}, "yes"),
        ("move-100", {"move-10": [10], "move-100": [11.1]}, "NO"),
        ("deal", {}, ""),
    ],
)
def test_verdicts(name, samples, verdict):
    assert cells(name, samples)[-1] == verdict


def test_rows_are_chosen_by_part_of_their_name(snail_command):
    assert rows.chosen("Snake, move-100") == ["snake-3", "snake-200", "move-10", "move-100"]
    assert rows.chosen("") == list(rows.ROWS)
    code, _, err = snail_command("bench", "--only", "snak,pong")
    assert code == 1 and "'pong'" in err and "tetris" in err
    code, _, err = snail_command("bench")
    assert code == 1 and "--firmware" in err


def test_every_row_has_a_scene():
    assert {row for names in run.SCENES.values() for row in names} == set(rows.ROWS)


def test_a_scene_that_fails_loses_only_its_own_rows(monkeypatch):
    def breaks(setup):
        yield "open", [1]
        raise NotMeasured("MemoryError")

    def works(setup):
        yield "tetris", [2]
        raise AssertionError("it was played further than was wanted")

    monkeypatch.setattr(run, "SCENES", {breaks: ("open", "deal"), works: ("tetris", "pause")})
    samples, failures = run.measure(None, ["open", "deal", "tetris"], lambda work: None)
    assert samples == {"open": [1], "tetris": [2]}
    assert failures == ["Could not measure deal: MemoryError"]


def test_a_frame_runs_from_its_first_cause_to_its_last_byte():
    timeline = Timeline()
    timeline.note("key", 100, sent=50)
    timeline.note("tick", 102, sent=50)
    timeline.end(110, awake=10, sent=80, last_byte=107, busy_until=507)
    timeline.note("key", 600, sent=90)
    timeline.end(601, awake=11, sent=90, last_byte=510, busy_until=507)
    assert [(f.ms, f.size, f.settled) for f in timeline.frames] == [(7, 30, 507), (1, 0, 601)]


def test_background_work_in_a_sleep_is_busy_time_and_its_closing_spin_is_not():
    meter = BusyMeter()
    before = meter.usage(awake=0)
    meter.begin_sleep(now=4, awake=4)
    meter.note_stopped_core(now=5, awake=4.1)
    meter.note_stopped_core(now=13, awake=4.9)  # awake for a tenth of the time
    meter.end_sleep(now=14, awake=5.9)  # and then all the time
    assert meter.busy_between(before, meter.usage(awake=7.9)) == pytest.approx(4 + 1 + 2)


def test_all_work_between_two_ticks_is_charged_but_not_a_pause_of_the_game():
    timeline = Timeline()
    for events, now, awake in [
        (["tick"], 100, 5),
        (["key"], 110, 9),
        (["tick"], 160, 44),
        (["tick", "every"], 190, 60),
        (["key", "every"], 900, 70),
        (["tick"], 930, 75),
        (["tick"], 963, 81),
    ]:
        for event in events:
            timeline.note(event, now - 2, sent=0)
        timeline.end(now, awake, sent=0, last_byte=0, busy_until=0)
    assert timeline.beats(timeline.frames) == [Beat(gap=60, busy=39), Beat(gap=33, busy=6)]


def test_a_cost_is_the_mean_of_300_frames():
    assert costs([Beat(33, 3)] * 290 + [Beat(33, 33)] * 310 + [Beat(33, 99)] * 299) == [4, 33]


@pytest.mark.parametrize(
    "name", ["probe", "five_lines", "stock_oled", "bare_oled", "stock_eink", "wear"]
)
def test_a_board_program_is_one_file(name):
    assert b"host_sim" not in program(name)
    compile(program(name), name, "exec")


def test_the_largest_app_is_code_up_to_the_limit(boot):
    source = endurance.largest_app()
    assert len(source) == 24_576 and len(source.rstrip()) > 24_300
    assert "$500" in boot("large", files={"apps/large.py": source}).text


def test_a_thousand_saves_spare_the_flash_and_the_fat(firmware):
    samples, failures = run.measure(Setup(firmware), ["erases", "erases-fat"], lambda work: None)
    assert not failures
    assert 0 < samples["erases"][0] <= 50 and samples["erases-fat"] == [0]


def test_known_work_between_sleeps_is_measured_as_such(firmware):
    app = b"""
import snail
def start(): snail.every(30)
def draw(): pass
def tick():
    for _ in range(extra): pass
def key(k):
    global extra
    extra = 1000
extra = 0
"""
    watch = Stopwatch.starting_shell(Setup(firmware), app="work", files={"apps/work.py": app})
    light = watch.await_frames(31)
    watch.hold("ok", 100)
    heavy = watch.await_frames(31)
    work = median(times(heavy)) - median(times(light))
    before, after = (median(b.busy for b in watch.timeline.beats(run)) for run in (light, heavy))
    assert work > 3
    assert 0.8 * work < after - before <= work  # the work displaces some polling for presses
