# name: Video Poker
# icon: heart
"""Jacks or Better: five cards, hold any of them, draw once, and be paid by the table."""

import random

import snail

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CARDS = [rank + suit for suit in "SHDC" for rank in RANKS]
JACK = RANKS.index("J")
ACE_TO_FIVE = [0, 1, 2, 3, 12]

# What a hand pays for each dollar of the bet: the "9/6" table, which returns 99.5% to best play.
PAYS = (
    ("Royal flush", 250),
    ("Str. flush", 50),
    ("4 of a kind", 25),
    ("Full house", 9),
    ("Flush", 6),
    ("Straight", 4),
    ("3 of a kind", 3),
    ("Two pair", 2),
    ("Jacks or up", 1),
)
JACKPOT = 4000  # for a royal flush at the highest bet
STAKE = 200  # a new player's bankroll, and a broke one's
MAX_BET = 5

TITLE = """
.########....
#........#...
#.##..##.###.
#.######.#..#
#.######.#..#
#..####..#..#
#...##...#..#
#........#..#
.########...#
...#........#
....########.
"""

# What is saved. The hand is saved only while it is in play.
bankroll = STAKE
bet = MAX_BET
hand: list[str] = []
held: list[int] = []

phase = "bet"  # or "hold"
cursor = 0
won = 0  # by the hand just played
says = "Your bet?"


# The rules


def name_of(cards: list[str]) -> str:
    """The line of the pay table that five cards make, or ""."""
    ranks = sorted([RANKS.index(card[:-1]) for card in cards])
    matched = [rank for rank in ranks if ranks.count(rank) > 1]
    flush = all(card[-1] == cards[0][-1] for card in cards)
    straight = not matched and (ranks[4] - ranks[0] == 4 or ranks == ACE_TO_FIVE)
    if straight and flush:
        return "Royal flush" if RANKS[ranks[0]] == "10" else "Str. flush"
    if straight or flush:
        return "Flush" if flush else "Straight"
    if len(matched) == 5:
        return "Full house"
    if len(matched) == 4:
        return "4 of a kind" if matched[0] == matched[3] else "Two pair"
    if len(matched) == 3:
        return "3 of a kind"
    return "Jacks or up" if matched and matched[0] >= JACK else ""


def prize(name: str) -> int:
    if name == "Royal flush" and bet == MAX_BET:
        return JACKPOT
    return bet * dict(PAYS).get(name, 0)


def fresh_cards(count: int, seen: list[str]) -> list[str]:
    """Cards from the rest of the deck, each as likely as any other."""
    deck = [card for card in CARDS if card not in seen]
    return [deck.pop(random.randrange(len(deck))) for _ in range(count)]


# The moves


def set_bet(amount: int) -> None:
    global bet
    bet = max(1, min(amount, MAX_BET, bankroll))


def deal() -> None:
    global bankroll, hand, held
    bankroll -= bet
    hand, held = fresh_cards(5, []), []
    open_holding()
    snail.play("d=64,o=6,b=100:c,p,c,p,c,p,c,p,c")
    save()


def open_holding() -> None:
    global phase, cursor, won, says
    phase, cursor, won = "hold", 0, 0
    says = name_of(hand) or "Hold which?"


def hold(keep: bool) -> None:
    global held
    held = [at for at in held if at != cursor] + ([cursor] if keep else [])
    snail.tone(880 if keep else 440, 25)


def draw_cards() -> None:
    global phase, bankroll, hand, won, says
    phase = "bet"
    fresh = fresh_cards(5, hand)
    hand = [hand[at] if at in held else fresh[at] for at in range(5)]
    name = name_of(hand)
    won, says = prize(name), name or "No win"
    bankroll += won
    # The tune climbs for longer as the prize grows.
    snail.play("d=16,o=5,b=180:" + ("c,e,g,c6," * min(won // bet, 6) + "4e6" if won else "8c4"))
    set_bet(bet)
    save()
    if not bankroll:
        game.is_record = False
        game.over("Out of money")


def new_game() -> None:
    global bankroll, bet, hand, held, phase, won, says
    bankroll, bet, hand, held = STAKE, MAX_BET, [], []
    phase, won, says = "bet", 0, "Your bet?"
    save()


game = snail.game("Video Poker", new_game, art=TITLE, about="Jacks or up")


# The save


def save() -> None:
    """A hand in play is saved too, so that leaving neither loses it nor deals a better one."""
    cards = [card + ("*" if at in held else "") for at, card in enumerate(hand)]
    words = [str(bankroll), str(bet)] + (cards if phase == "hold" else [])
    snail.save(" ".join(words) if bankroll or phase == "hold" else "")
    game.score = bankroll


def parse(blob: str) -> tuple[int, int, list[str], list[int]] | None:
    """The bankroll, the bet, the hand and the held cards. A damaged hand is left out."""
    words = blob.split()
    if len(words) < 2 or any(len(word) > 9 or word.strip("0123456789") for word in words[:2]):
        return None
    money, wager = int(words[0]), int(words[1])
    cards = [word.rstrip("*") for word in words[2:]]
    if not len(cards) == len({card for card in cards if card in CARDS}) == 5:
        cards = []
    if not 1 <= wager <= MAX_BET or not (money or cards):
        return None
    return money, wager, cards, [at for at in range(len(cards)) if words[2 + at][-1] == "*"]


def check(blob: str) -> bool:
    """For `snail lint`: a save has money to play with or a whole hand, and nothing else."""
    saved = parse(blob)
    return blob == "" or saved is not None and len(blob.split()) == 2 + len(saved[2])


# The hooks


def start() -> None:
    global bankroll, bet, hand, held
    snail.ink("fast")
    saved = parse(snail.load())
    if saved:
        bankroll, bet, hand, held = saved
        game.score, game.under_way = bankroll, True
    if hand:
        open_holding()
    else:
        set_bet(bet)


def key(k: str) -> None:
    global cursor
    if phase == "hold":
        if k in ("left", "right"):
            cursor = (cursor + (1 if k == "right" else -1)) % 5
        elif k in ("up", "down"):
            hold(k == "up")
        elif k == "ok":
            draw_cards()
    elif k in ("up", "down"):
        set_bet(bet + (1 if k == "up" else -1))
    elif k == "right" and not snail.tall:
        lines = [
            "%-11s%4d" % (name.replace("Royal flush", "Royal"), prize(name)) for name, _ in PAYS
        ]
        snail.choose(f"A ${bet} bet pays", lines, lambda _: None)
    elif k == "ok":
        deal()


def stop() -> None:
    if game.under_way:
        save()


def draw() -> None:
    if snail.compact:
        snail.status(says, f"+{won}" if won else f"${bankroll}")
    else:
        snail.status(f"Won ${won}" if won else f"Bet ${bet}", f"${bankroll}")
    for name, _ in PAYS if snail.tall else ():
        snail.status(("▶ " if name == says else "  ") + name, str(prize(name)))
    snail.center(True)
    if not snail.compact:
        snail.text(says)
    cards = " ".join(hand) or "? ? ? ? ?"
    snail.cards(cards, cursor=cursor if phase == "hold" else None, held=held)
    if phase == "hold":
        snail.hint(ok="draw", up="hold", down="drop")
    elif snail.tall:
        snail.hint(ok="deal", up="bet", down="bet")
    else:
        snail.hint(ok="deal", up=f"${bet}", down=f"${bet}", right="pays")
