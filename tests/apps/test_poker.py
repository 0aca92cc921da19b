from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from host_sim.testing import BoardFault
from tests.support.apps import SCREENS, damaged, open_on, reopen_with
from tests.support.pixels import inked


@pytest.fixture
def game(boot):
    def past_the_title(blob=""):
        """The blobs are in the format that version 1.0 wrote."""
        sim = boot("poker", saves={"poker": blob}, settings={"SNAIL_PIN_SPEAKER": "GP15"})
        assert ("resume" if blob else "play") in sim.text
        sim.press("ok")
        return sim

    return past_the_title


def test_every_hand_of_the_deck_is_named_as_often_as_it_should_be(game):
    app, named = game().globals, Counter()
    for ranks in combinations_with_replacement(app["RANKS"], 5):
        ways = prod(comb(4, count) for count in Counter(ranks).values())
        flushes = 4 if len(set(ranks)) == 5 else 0
        for suits, count in ("SHDCS", ways - flushes), ("HHHHH", flushes):
            named[app["name_of"]([r + s for r, s in zip(ranks, suits, strict=True)])] += count
    assert named == {
        "Royal flush": 4,
        "Str. flush": 36,
        "4 of a kind": 624,
        "Full house": 3744,
        "Flush": 5108,
        "Straight": 10_200,
        "3 of a kind": 54_912,
        "Two pair": 123_552,
        "Jacks or up": 337_920,
        "": 2_062_860,
    }


@pytest.mark.parametrize(
    ("bet", "hand", "prize"),
    [
        (5, "10S JS QS KS AS", 4000),
        (4, "10S JS QS KS AS", 1000),
        (5, "AD 2D 3D 4D 5D", 250),
        (2, "9S 9H 9D 4C 4S", 18),
        (1, "2C 5C 9C JC KC", 6),
        (3, "JS JH 2D 4C 7S", 3),
        (3, "10S 10H 2D 4C 7S", 0),
        (3, "QS KH AD 2C 3S", 0),
    ],
)
def test_a_hand_is_paid_by_the_table(game, bet, hand, prize):
    sim = game(f"100 {bet} " + " ".join(card + "*" for card in hand.split()))
    sim.press("ok")
    assert sim.blob() == f"{100 + prize} {bet}"
    assert f"[{hand}]" in sim.text


def test_held_cards_stay_and_no_discard_comes_back(game):
    sim = game()
    for _ in range(25):
        sim.press("ok")
        dealt = list(sim.globals["hand"])
        sim.press("up", "right", "up", "down", "left", "left", "up", "ok")
        drawn = sim.globals["hand"]
        assert (drawn[0], drawn[4]) == (dealt[0], dealt[4])
        assert len(set(dealt + drawn)) == 8


def test_the_bet_stays_within_the_bankroll(game):
    sim = game("3 5")
    sim.press("up", "ok")
    assert sim.blob().startswith("0 3 ")


def test_a_broke_player_gets_a_new_stake(game):
    sim = game("0 5 2S* 4H* 6D* 8C* KS*")
    sim.press("ok")
    sim.wait(1000)
    assert "Game over" in sim.text and "New best" not in sim.text and sim.blob() == ""
    sim.press("ok")
    assert sim.lines[0] == "Your bet?  $200"


def test_the_best_is_the_largest_bankroll_and_a_larger_prize_plays_longer(game):
    lengths = []
    for hand in "JS* JH* 2D* 4C* 7S*", "9S* 9H* 9D* 4C* 4S*":
        sim = game("300 5 " + hand)
        sim.press("ok")
        sim.wait(4000)
        lengths.append(len(sim.sounds))
    assert 1 < lengths[0] < lengths[1]
    sim.press("ok")
    sim.reboot()
    assert "Best 345" in sim.text


def test_a_tall_panel_shows_the_pay_table_and_marks_the_hand(boot):
    sim = boot("poker", "eink42", saves={"poker": "100 2 9S 9H 9D 4C 4S"})
    sim.press("ok")
    assert [line for line in sim.lines if "▶" in line] == ["▶ Full house  18"]


def test_neither_leaving_nor_a_power_cut_changes_a_hand(game):
    sim = game()
    sim.press("ok")
    dealt = sim.text
    sim.reboot()
    sim.press("ok")
    assert sim.text == dealt
    sim.press("up")
    holding = sim.text
    sim.press("back", "back", "ok", "ok")
    assert sim.text == holding != dealt


def test_the_pay_table_follows_the_bet_and_back_closes_it(game):
    sim = game()
    sim.press("down", "right")
    assert "> Royal flush  1000" in sim.lines
    sim.press("back")
    assert "[? ? ? ? ?]" in sim.text


def test_it_survives_any_damage_to_its_save(game):
    sim = game()
    for blob in damaged("120 5 10S* JS QS* KS AS"):
        reopen_with(sim, "poker", blob)
        sim.press("ok", "ok")
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("120 5 AS AS 2H 3H 4H")


def test_the_cursor_and_a_held_mark_stand_under_their_own_cards(run_app):
    def columns(arguments):
        marked, plain = (
            inked(run_app(f"def draw(): snail.cards('AS 2S 3S', {given})"))
            for given in (arguments, "held=[]")
        )
        card = (max(x for x, _ in plain) - 1) // 3 + 1
        assert min(y for _, y in marked - plain) > max(y for _, y in plain)
        return {(x - 2) // card for x, _ in marked - plain}

    assert columns("cursor=1") == {1}
    assert columns("held=[0, 2]") == {0, 2}


@pytest.mark.parametrize("arguments", ["cursor=2", "cursor=-1", "held=['AS']", "held=1"])
def test_cards_refuses_a_place_that_is_not_in_the_hand(run_app, arguments):
    with pytest.raises(BoardFault, match=r"cards\(\) (has no card|needs held)"):
        run_app(f"def draw(): snail.cards('AS 2S', {arguments})")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_every_screen_fits(boot, panel, large):
    sim = open_on(boot, "poker", panel, large, {"poker": "195 5 9S* 9H* 9D* 4C* KS*"})
    assert sim.fits
    sim.press("ok")
    assert sim.text.count("HELD") == 5
    for key in "ok", "right", "back":
        assert sim.fits, sim.text
        assert "…" not in sim.text
        sim.press(key)


@pytest.mark.parametrize(("panel", "is_tall"), [("eink154", False), ("picosystem", True)])
def test_the_pays_stay_in_view_from_240_pixels_of_height(boot, panel, is_tall):
    sim = boot("poker", panel)
    sim.press("ok")
    assert sim.globals["snail"].tall == ("Full house" in sim.text) == is_tall


@pytest.mark.parametrize("panel", ["oled", "eink42"])
def test_no_two_cards_look_alike(run_app, panel):
    sim = run_app("card = '?'\ndef draw(): snail.cards(card)", panel)
    looks = set()
    for card in ["?", *(rank + suit for rank in [*"23456789JQKA", "10"] for suit in "SHDC")]:
        sim.globals["card"] = card
        sim.press("ok")
        assert sim.text == f"[{card}]"
        looks.add(sim.picture.tobytes())
    assert len(looks) == 53


@pytest.mark.parametrize("card", ["?S", "A", "S", "11H", "AX"])
def test_cards_refuses_what_is_no_card(run_app, card):
    with pytest.raises(BoardFault, match="knows no card"):
        run_app(f"def draw(): snail.cards({card!r})")
