# name: Video Poker
# icon: heart
"""Jacks or Better: five cards, hold any of them, draw once, and be paid by the table."""

import random

import snail

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CARDS = [rank + suit for suit in "SHDC" for rank in RANKS]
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

bankroll, bet = STAKE, MAX_BET
hand: list[str] = []
held: list[int] = []  # places in the hand
is_holding = False  # between the deal and the draw
cursor = won = 0
pay_line = -1  # the selected line, while the pay table is open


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
    return "Jacks or up" if matched and matched[0] >= RANKS.index("J") else ""


def prize(name: str) -> int:
    if name == "Royal flush" and bet == MAX_BET:
        return JACKPOT
    return bet * dict(PAYS).get(name, 0)


def five_cards(seen: list[str]) -> list[str]:
    """They come from the rest of the deck, each as likely as any other."""
    deck = [card for card in CARDS if card not in seen]
    return [deck.pop(random.randrange(len(deck))) for _ in range(5)]


def new_game() -> None:
    global bankroll, bet, hand, held, is_holding, won
    bankroll, bet, hand, held, is_holding, won = STAKE, MAX_BET, [], [], False, 0
    save()


def allowed(wager: int) -> int:
    return max(1, min(wager, MAX_BET, bankroll))


def deal() -> None:
    global bankroll, hand, held, is_holding, cursor, won
    bankroll -= bet
    hand, held, is_holding, cursor, won = five_cards([]), [], True, 0, 0
    snail.play("deal:d=64,o=6,b=100:c,p,c,p,c,p,c,p,c")
    save()


def draw_cards() -> None:
    global bankroll, bet, hand, is_holding, won
    fresh = five_cards(hand)
    hand = [hand[at] if at in held else fresh[at] for at in range(5)]
    is_holding, won = False, prize(name_of(hand))
    bankroll += won
    # The tune climbs for longer as the prize grows.
    snail.play("d=16,o=5,b=180:" + ("c,e,g,c6," * min(won // bet, 6) + "4e6" if won else "8c4"))
    bet = allowed(bet)
    save()
    if not bankroll:
        game.is_record = False
        game.over("Out of money")


def save() -> None:
    """A hand in play is saved too, so that leaving neither loses it nor deals a better one."""
    cards = [card + "*" if at in held else card for at, card in enumerate(hand) if is_holding]
    snail.save(" ".join([str(bankroll), str(bet)] + cards) if bankroll or cards else "")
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


def start() -> None:
    global bankroll, bet, hand, held, is_holding
    saved = parse(snail.load())
    if saved:
        bankroll, bet, hand, held = saved
        game.score, game.under_way, is_holding = bankroll, True, bool(hand)
        bet = bet if hand else allowed(bet)


def key(k: str) -> bool:
    global bet, cursor, held, pay_line
    down = {"up": -1, "down": 1}.get(k, 0)
    if pay_line >= 0:
        pay_line = (pay_line + down) % len(PAYS) if down or k == "right" else -1
        return True
    if k == "ok" and is_holding:
        draw_cards()
    elif k == "ok":
        deal()
    elif is_holding and down:
        held = [at for at in held if at != cursor] + ([cursor] if k == "up" else [])
        snail.tone(880 if k == "up" else 440, 25)
    elif is_holding and k != "back":
        cursor = (cursor + (1 if k == "right" else -1)) % 5
    elif down:
        bet = allowed(bet - down)
    elif k == "right" and not snail.tall:
        pay_line = 0
    return False


def stop() -> None:
    if game.under_way:
        save()


def draw() -> None:
    if pay_line >= 0:
        snail.status(f"A ${bet} bet pays")
        for at, (name, _) in enumerate(PAYS):
            snail.row(name, at == pay_line, str(prize(name)))
        snail.hint(back="close")
        return
    says = (name_of(hand) or ("Hold which?" if is_holding else "No win")) if hand else "Your bet?"
    if snail.compact:
        snail.status(says, f"+{won}" if won else f"${bankroll}")
    else:
        snail.status(f"Won ${won}" if won else f"Bet ${bet}", f"${bankroll}")
    for name, _ in PAYS if snail.tall else ():
        snail.status(("▶ " if name == says else "  ") + name, str(prize(name)))
    snail.center(True)
    if not snail.compact:
        snail.text(says)
    snail.cards(" ".join(hand) or "? ? ? ? ?", cursor=cursor if is_holding else None, held=held)
    if is_holding:
        snail.hint(ok="draw", up="hold", down="drop")
    elif snail.tall:
        snail.hint(ok="deal", up="bet", down="bet")
    else:
        snail.hint(ok="deal", up=f"${bet}", down=f"${bet}", right="pays")


game = snail.game("Video Poker", new_game, art=TITLE, about="Jacks or Better")
