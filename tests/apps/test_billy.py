from collections import Counter

import pytest

from host_sim.devices.catalog import HANDHELDS
from tests.support.pixels import inked


def deal(sim, yours, his, draws=""):
    """Stack the deck, and press OK."""
    sim.globals["deck"][:] = reversed(f"{yours} {his} {draws}".split())
    sim.press("ok")


@pytest.fixture
def billy(boot):
    return boot("billy")


@pytest.mark.parametrize(
    ("yours", "his", "draws", "keys", "says", "blob"),
    [
        ("10S 9H", "10D 8C", "", "down", "You win. +25", "525 1 0 0"),
        ("10S 7H", "10D 8C", "", "down", "I win. -25", "475 0 1 0"),
        ("10S 8H", "10D 8C", "", "down", "A push.", "500 0 0 1"),
        ("10S 6H", "10D 2C", "KH", "ok", "You bust. -25", "475 0 1 0"),
        ("10S 2H", "10D 6C", "KH", "down", "I bust! +25", "525 1 0 0"),
        ("AS KH", "10D 9C", "", "", "Blackjack! +37", "537 1 0 0"),
        ("10S 9H", "AD QC", "", "", "My natural. -25", "475 0 1 0"),
        ("AS KH", "AD QC", "", "", "Two naturals!", "500 0 0 1"),
        ("7S 7H", "10D QC", "7C", "ok down", "You win. +25", "525 1 0 0"),
        ("6S 5H", "10D 8C", "KH", "left", "You win. +50", "550 1 0 0"),
        ("10S 5H", "10D 2C", "KH", "left", "You bust. -50", "450 0 1 0"),
        ("10S 8H", "AD 6C", "4H", "down", "You win. +25", "525 1 0 0"),  # he stands on soft 17
        ("10S 8H", "2D 3C", "4H 7S 3H KS", "down", "I win. -25", "475 0 1 0"),
    ],
)
def test_a_hand_is_settled_by_the_rules(billy, yours, his, draws, keys, says, blob):
    deal(billy, yours, his, draws)
    billy.press(*keys.split())
    assert billy.lines[0] == f"{says}  ${blob.split()[0]}"
    assert billy.blob() == blob
    assert "next hand" in billy.lines[-1]


def test_his_second_card_is_hidden_until_he_plays(billy):
    deal(billy, "10S 9H", "5D 8C", "4H")
    assert "[5D ?]" in billy.lines
    assert "13" not in billy.text
    billy.press("down")
    assert "[5D 8C 4H]" in billy.lines
    assert billy.shell.stack[-1].period == 0


def test_he_draws_nothing_once_you_bust(billy):
    deal(billy, "10S 6H", "2D 3C", "KH 5S")
    billy.press("ok")
    assert "[2D 3C]" in billy.lines


def test_an_ace_counts_eleven_until_that_busts(billy):
    deal(billy, "AS 5H", "10D 8C", "AH 9D")
    assert "soft 16" in billy.lines
    billy.press("ok")
    assert "soft 17" in billy.lines
    billy.press("ok")
    assert "16" in billy.lines


@pytest.mark.parametrize(
    ("bankroll", "keys", "bet"),
    [
        (500, "up", 30),
        (500, "down", 20),
        (500, "left down", 5),
        (900, "right up", 500),
        (137, "right up", 135),
        (12, "", 10),
    ],
)
def test_bets_stay_within_the_table_and_the_bankroll(boot, bankroll, keys, bet):
    sim = boot("billy", saves={"billy": f"{bankroll} 0 0 0"})
    sim.press(*keys.split())
    assert f"Bet {bet}" in sim.lines


@pytest.mark.parametrize(
    ("bankroll", "hits", "may"), [(50, 0, True), (49, 0, False), (500, 1, False)]
)
def test_doubling_takes_two_cards_and_cover(boot, bankroll, hits, may):
    sim = boot("billy", saves={"billy": f"{bankroll} 0 0 0"})
    deal(sim, "2S 3H", "10D 8C", "2H 2D")
    sim.press(*["ok"] * hits)
    assert ("double" in sim.lines[-1]) == may
    sim.press("left")
    assert (sim.globals["phase"] == "over") == may


def test_a_broke_player_is_staked_again(boot):
    sim = boot("billy", saves={"billy": "27 3 4 5"})
    deal(sim, "10S 7H", "10D 8C")
    sim.press("down", "ok")
    assert sim.lines[:2] == ["Broke? On me.", "$500"]
    assert sim.blob() == "500 3 5 5"


@pytest.mark.parametrize("leave", ["back", "power cut"])
def test_leaving_in_mid_hand_loses_the_bet(billy, leave):
    deal(billy, "10S 6H", "10D 8C")
    if leave == "back":
        billy.press("back", "ok")
    else:
        billy.reboot()
    assert billy.lines[1:4] == ["$475", "Bet 25", "W0 L1 P0"]


@pytest.mark.parametrize(
    "blob", ["700 1 2", "700 1 2 x", "-5 1 2 3", "7.5 1 2 3", "7 1 2 3 4", "² 1 2 3"]
)
def test_a_save_is_restored_only_if_all_four_parse(boot, blob):
    assert boot("billy", saves={"billy": blob}).lines[1:4] == ["$500", "Bet 25", "W0 L0 P0"]


def test_each_hand_has_a_whole_deck_in_a_fair_order(billy):
    decks = [billy.globals["shuffled"]() for _ in range(2600)]
    assert all(len(set(deck)) == 52 for deck in decks)
    for place in 0, 51:
        counts = Counter(deck[place] for deck in decks)
        assert len(counts) == 52
        assert max(counts.values()) < 80


@pytest.mark.parametrize("large", ["large=0", "large=1"])
@pytest.mark.parametrize("panel", HANDHELDS)
def test_the_fullest_screens_fit_whole(boot, panel, large):
    sim = boot("billy", panel, saves={"billy": "98765 999 999 99", "/settings": large})
    sim.press("right")
    screens = [(sim.fits, sim.text)]
    deal(sim, "AS AH", "2S 2H", "AD AC 2D 2C 3S 3H 3D 3C 4S 4H 4D 4C")
    for key in ["ok"] * 7 + ["down"]:
        sim.press(key)
        screens.append((sim.fits, sim.text))
    assert all(fits and "…" not in text for fits, text in screens), screens


def test_the_portrait_is_dithered_and_beside_the_text(billy):
    portrait = {(x, y) for x, y in inked(billy) if x < 54 and y < 54}
    lone = [
        (x, y)
        for x in range(4, 52)
        for y in range(3, 51)
        if (x, y) not in portrait and {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= portrait
    ]
    assert 800 < len(portrait) < 2000
    assert len(lone) > 20


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_from_the_launcher_to_a_bankroll_that_outlives_the_run(boot, tmp_path, panel):
    first = boot(panel=panel, drive=tmp_path)
    assert first.lines[1] == "> Billy"
    first.press("ok")
    deal(first, "10S 9H", "10D 8C")
    first.press("down")
    first.close()
    second = boot(drive=tmp_path)
    second.press("ok")
    assert second.lines[1:4] == ["$525", "Bet 25", "W1 L0 P0"]
