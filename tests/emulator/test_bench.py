"""The bench's arithmetic and table. Only the last test needs firmware."""

import pytest

from host_sim.bench import rows, run, scenes
from host_sim.bench.stopwatch import NotMeasured, Setup, program
from host_sim.bench.timeline import Timeline


def cells(name, samples):
    return [cell.strip() for cell in rows.table([name], samples).splitlines()[2].split("|")[3:-1]]


def test_a_row_has_stock_median_worst_and_a_verdict():
    samples = {"five-oled": [9, 30, 5.5], "stock-five-oled": [80, 82]}
    assert cells("five-oled", samples) == ["81 ms (9.0x)", "9 ms", "30 ms", "3", "<= 10 ms", "yes"]


@pytest.mark.parametrize(
    ("name", "samples", "verdict"),
    [
        ("five-oled", {"five-oled": [10.01]}, "NO"),
        ("lander", {"lander": [5, 5, 33]}, "yes"),
        ("lander", {"lander": [5, 5, 34]}, "NO"),
        ("heap-oled", {"heap-oled": [130_000]}, "yes"),
        ("heap-oled", {"heap-oled": [129_999]}, "NO"),
        ("unchanged", {"unchanged": [0, 0, 1]}, "NO"),
        ("move-100", {"move-10": [10], "move-100": [10.9]}, "yes"),
        ("move-100", {"move-10": [10], "move-100": [11.1]}, "NO"),
        ("deal", {}, ""),
    ],
)
def test_verdicts(name, samples, verdict):
    assert cells(name, samples)[-1] == verdict


def test_rows_are_chosen_by_part_of_their_name(snail_command):
    assert rows.chosen("Snake, move-100") == ["move-10", "move-100", "snake-3", "snake-200"]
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
    timeline.begin("key", 100, sent=50)
    timeline.begin("tick", 102, sent=50)
    timeline.end(110, sent=80, last_byte=107, busy_until=507)
    timeline.begin("key", 600, sent=90)
    timeline.end(601, sent=90, last_byte=510, busy_until=507)
    assert [(f.ms, f.size, f.settled) for f in timeline.frames] == [(7, 30, 507), (1, 0, 601)]


@pytest.mark.parametrize(("slack", "ms"), [(50, 5), (12, 23), (0, 35), (-9, 35)])
def test_a_pause_counts_for_as_long_as_a_tick_was_due(slack, ms):
    timeline = Timeline(pauses_in_play=[0])
    timeline.pause(100)
    timeline.pause(130)
    timeline.begin("tick", 150, 0)
    timeline.end(156, 9, 155, 0)
    timeline.charge_ticks([slack])
    assert timeline.frames[0].ms == ms


@pytest.mark.parametrize(("pressed", "ms"), [(90, 35), (120, 15), (135, 5)])
def test_a_pause_counts_for_as_long_as_a_press_waited(pressed, ms):
    timeline = Timeline(pauses=[(100, 130)], pressed=pressed)
    timeline.begin("key", 140, 0)
    timeline.end(146, 9, 145, 0)
    assert timeline.frames[0].ms == ms


@pytest.mark.parametrize("name", ["probe", "five_lines", "stock_oled", "stock_eink", "wear"])
def test_a_board_program_is_one_file(name):
    assert b"host_sim" not in program(name)
    compile(program(name), name, "exec")


def test_the_largest_app_is_code_up_to_the_limit(boot):
    source = scenes.largest_app()
    assert len(source) == 24_576 and len(source.rstrip()) > 24_300
    assert "$500" in boot("large", files={"apps/large.py": source}).text


def test_a_thousand_saves_spare_the_flash_and_the_fat(firmware):
    samples, failures = run.measure(Setup(firmware), ["erases", "erases-fat"], lambda work: None)
    assert not failures
    assert 0 < samples["erases"][0] <= 50 and samples["erases-fat"] == [0]
