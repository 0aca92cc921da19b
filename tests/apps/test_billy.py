from collections import Counter

import pytest

from host_sim.devices.catalog import HANDHELDS
from tests.support.pixels import inked, words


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
        ("10S 9H", "10D 8C", "", "down", "Yours, by one.  +25", "525 1 0 0"),
        ("10S 7H", "10D 8C", "", "down", "Mine, by one.  -25", "475 0 1 0"),
        ("10S 8H", "10D 8C", "", "down", "A push. Again?  Push", "500 0 0 1"),
        ("10S 6H", "10D 2C", "KH", "ok", "Bust. Greedy!  -25", "475 0 1 0"),
        ("10S 2H", "10D 6C", "KH", "down", "I bust! Drat.  +25", "525 1 0 0"),
        ("AS KH", "10D 9C", "", "", "Blackjack! Wow.  +37", "537 1 0 0"),
        ("10S 9H", "AD QC", "", "", "My natural.  -25", "475 0 1 0"),
        ("AS KH", "AD QC", "", "", "Two naturals!  Push", "500 0 0 1"),
        ("7S 7H", "10D QC", "7C", "ok down", "Yours, by one.  +25", "525 1 0 0"),
        ("6S 5H", "10D 8C", "KH", "left", "You win, pal.  +50", "550 1 0 0"),
        ("10S 5H", "10D 2C", "7H", "left", "Bust by a hair.  -50", "450 0 1 0"),
        (
            "10S 8H",
            "AD 6C",
            "4H",
            "down",
            "Yours, by one.  +25",
            "525 1 0 0",
        ),  # he stands on soft 17
        ("10S 8H", "2D 3C", "4H 7S 3H KS", "down", "Mine, by one.  -25", "475 0 1 0"),
    ],
)
def test_a_hand_is_settled_by_the_rules(billy, yours, his, draws, keys, says, blob):
    deal(billy, yours, his, draws)
    billy.press(*keys.split())
    assert billy.lines[0] == says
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
    assert sim.lines[:2] == ["Broke? On me.", "Bet 25"] and "$500" in sim.lines
    assert sim.blob() == "500 3 5 5"


@pytest.mark.parametrize("leave", ["back", "power cut"])
def test_leaving_in_mid_hand_loses_the_bet(billy, leave):
    deal(billy, "10S 6H", "10D 8C")
    if leave == "back":
        billy.press("back", "back", "ok")
    else:
        billy.reboot()
    assert billy.lines[1:4] == ["Bet 25", "$475", "W0 L1 P0"]


@pytest.mark.parametrize(
    "blob", ["700 1 2", "700 1 2 x", "-5 1 2 3", "7.5 1 2 3", "7 1 2 3 4", "² 1 2 3"]
)
def test_a_save_is_restored_only_if_all_four_parse(boot, blob):
    assert boot("billy", saves={"billy": blob}).lines[1:4] == ["Bet 25", "$500", "W0 L0 P0"]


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
    for key in ["back"] + ["ok"] * 8 + ["down"]:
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
    assert second.lines[1:4] == ["Bet 25", "$525", "W1 L0 P0"]


@pytest.mark.parametrize(
    ("yours", "his", "hits", "says"),
    [
        ("6S 5H", "9D 8C", "", "Care to double?"),
        ("AS 5H", "9D 8C", "", "You can't bust."),
        ("10S 5H", "KD 8C", "", "I like my card."),
        ("10S 5H", "6D KC", "", "Feeling lucky?"),
        ("10S 2H", "6D 8C", "2D", "One more?"),
        ("2S 3H", "6D 8C", "2D 4C", "Still hungry?"),
        ("10S 8H", "6D 8C", "", "18. Not bad."),
        ("10S 8H", "6D 8C", "3D", "21! Stop there."),
    ],
)
def test_he_remarks_on_the_hand_in_play(billy, yours, his, hits, says):
    deal(billy, yours, his, hits)
    billy.press(*["ok"] * len(hits.split()))
    assert billy.lines[0] == says + "  Bet 25"


def test_he_remarks_on_the_bet_and_on_a_streak(billy):
    for hand, says in ("10S 9H", "On a roll! Bet?"), ("10S 7H", "Chin up. Bet?"):
        for _ in range(3):
            deal(billy, hand, "10D 8C")
            billy.press("down", "ok")
        assert words(billy).startswith(says)
    billy.press("right")
    assert billy.lines[:2] == ["All of it?!", "Bet 500"]
    billy.press("down")
    assert billy.lines[:2] == ["High roller!", "Bet 495"]


@pytest.mark.parametrize("panel", HANDHELDS)
def test_his_line_is_on_every_screen_and_a_wide_table_is_used(boot, panel):
    sim = boot("billy", panel)
    assert words(sim).startswith("Your bet? Bet 25")
    deal(sim, "10S 5H", "KD 8C")
    assert "I like my card." in sim.text
    if panel == "eink29":
        table = {x // 74 for x, y in inked(sim) if 24 < y < 104}
        assert table >= {0, 1, 2}
    sim.press("down")
    assert "The house wins." in sim.text


def test_back_pauses_a_hand_and_says_what_leaving_costs(billy):
    deal(billy, "10S 6H", "10D 8C")
    table = billy.text
    billy.press("back", "down")
    assert "Paused Leave now, and I keep your 25." in words(billy)
    billy.press("ok")
    assert billy.text == table


def test_a_win_rises_and_a_loss_falls(boot):
    sim = boot("billy", settings={"SNAIL_PIN_SPEAKER": "GP15"})
    for hand, is_win in ("10S 9H", True), ("10S 7H", False):
        deal(sim, hand, "10D 8C")
        before = len(sim.sounds)
        sim.press("down")
        sim.wait(1000)
        notes = [hz for _, hz, _ in sim.sounds[before:]]
        assert len(notes) > 1 and notes == sorted(notes, reverse=not is_win)
        sim.press("ok")
