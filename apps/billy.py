# name: Billy
# icon: cards
"""Blackjack against Billy: place a bet, play the hand, hear what he has to say."""

import random

import snail

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
CARDS = [rank + suit for suit in "SHDC" for rank in RANKS]

STAKE = 500  # a new player's bankroll, and a broke one's
MIN_BET = 5
MAX_BET = 500
BET_STEP = 5
BILLY_STANDS_ON = 17

WIN_TUNE = "d=16,o=6,b=160:c,e,g,8c7"
LOSS_TUNE = "d=8,o=5,b=160:e,c"

# What is saved.
bankroll = STAKE
won = 0
lost = 0
pushed = 0

# The table. A card is its rank and its suit, such as "10H".
phase = "bet"  # then "play", which BACK makes "paused"; then "over"
bet = 25
wager = 0  # the bet of the hand in play, which a double doubles
deck: list[str] = []
yours: list[str] = []
his: list[str] = []
gain = 0  # from the last hand; below 0 if it was lost
streak = 0  # hands won in a row; below 0, hands lost
says = ""


# The rules


def count(hand: list[str]) -> tuple[int, bool]:
    """A hand's total, and whether it is soft: whether an ace in it still counts 11."""
    values = [min(10, RANKS.index(card[:-1]) + 1) for card in hand]
    soft = 1 in values and sum(values) <= 11
    return sum(values) + (10 if soft else 0), soft


def total(hand: list[str]) -> int:
    return count(hand)[0]


def is_natural(hand: list[str]) -> bool:
    return len(hand) == 2 and total(hand) == 21


def highest_bet() -> int:
    return min(MAX_BET, bankroll - bankroll % BET_STEP)


def can_double() -> bool:
    return len(yours) == 2 and bankroll >= 2 * wager


def verdict() -> tuple[int, str]:
    """What a finished hand gains or loses you, and what Billy says to that."""
    margin = total(yours) - total(his)
    if is_natural(yours) and is_natural(his):
        return 0, "Two naturals!"
    if is_natural(yours):
        return wager * 3 // 2, "Blackjack! Wow."
    if is_natural(his):
        return -wager, "My natural."
    if total(yours) > 21:
        return -wager, "Bust by a hair." if total(yours) == 22 else "Bust. Greedy!"
    if total(his) > 21:
        return wager, "I bust! Drat."
    if margin > 0:
        return wager, "Yours, by one." if margin == 1 else "You win, pal."
    if margin < 0:
        return -wager, "Mine, by one." if margin == -1 else "The house wins."
    return 0, "A push. Again?"


def shuffled() -> list[str]:
    """A whole deck in a fair order. CircuitPython has no random.shuffle."""
    cards = CARDS[:]
    for last in range(len(cards) - 1, 0, -1):
        other = random.randrange(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


# What Billy says. A line has 15 letters at most, so that it fits beside the bet on the OLED.


def on_the_bet() -> str:
    if bankroll - bet < BET_STEP:
        return "All of it?!"
    if bet >= 100:
        return "High roller!"
    if streak >= 3:
        return "On a roll! Bet?"
    if streak <= -3:
        return "Chin up. Bet?"
    return "Your bet?"


def on_the_hand() -> str:
    points, soft = count(yours)
    if points == 21:
        return "21! Stop there."
    if len(yours) >= 4:
        return "Still hungry?"
    if points >= (19 if soft else 17):
        return f"{points}. Not bad."
    if points in (10, 11) and can_double():
        return "Care to double?"
    if soft or points <= 11:
        return "You can't bust."
    if total(his[:1]) >= 10:
        return "I like my card."
    return "Feeling lucky?" if len(yours) == 2 else "One more?"


# The moves


def open_betting() -> None:
    global phase, bankroll, deck, says
    phase = "bet"
    deck = shuffled()
    is_broke = bankroll < MIN_BET
    if is_broke:
        bankroll = STAKE
        save()
    set_bet(bet)
    if is_broke:
        says = "Broke? On me."


def set_bet(amount: int) -> None:
    global bet, says
    bet = max(MIN_BET, min(amount, highest_bet()))
    says = on_the_bet()


def deal() -> None:
    global phase, wager, yours, his
    phase = "play"
    wager = bet
    yours = [deck.pop(), deck.pop()]
    his = [deck.pop(), deck.pop()]
    if is_natural(yours) or is_natural(his):
        settle()
    else:
        await_move()
        save()


def await_move() -> None:
    global says
    says = on_the_hand()
    snail.tone(1200, 15)  # the snap of a card


def hit() -> None:
    yours.append(deck.pop())
    if total(yours) > 21:
        settle()
    else:
        await_move()


def double() -> None:
    global wager
    wager *= 2
    yours.append(deck.pop())
    stand()


def stand() -> None:
    while total(yours) <= 21 and total(his) < BILLY_STANDS_ON:
        his.append(deck.pop())
    settle()


def settle() -> None:
    global phase, bankroll, won, lost, pushed, gain, streak, says
    phase = "over"
    gain, says = verdict()
    bankroll += gain
    if gain > 0:
        won, streak = won + 1, max(streak, 0) + 1
        snail.play(WIN_TUNE)
    elif gain < 0:
        lost, streak = lost + 1, min(streak, 0) - 1
        snail.play(LOSS_TUNE)
    else:
        pushed += 1
    save()


# The save


def save() -> None:
    """A hand in play is saved as lost, so that neither BACK nor a power cut dodges a loss."""
    if phase == "play":
        snail.save(f"{bankroll - wager} {won} {lost + 1} {pushed}")
    else:
        snail.save(f"{bankroll} {won} {lost} {pushed}")


def parse(blob: str) -> list[int]:
    """The four numbers of a save, or none at all."""
    words = blob.split()
    if len(words) == 4 and not any(word.strip("0123456789") for word in words):
        return [int(word) for word in words]
    return []


def check(blob: str) -> bool:
    """For `snail lint`: a save always parses, so its bankroll is never negative."""
    return blob == "" or bool(parse(blob))


# The hooks


def start() -> None:
    global bankroll, won, lost, pushed
    bankroll, won, lost, pushed = parse(snail.load()) or (STAKE, 0, 0, 0)
    snail.ink("fast")
    open_betting()


def key(k: str) -> bool:
    global phase
    if phase == "bet":
        if k == "up":
            set_bet(bet + BET_STEP)
        elif k == "down":
            set_bet(bet - BET_STEP)
        elif k == "left":
            set_bet(MIN_BET)
        elif k == "right":
            set_bet(MAX_BET)
        elif k == "ok":
            deal()
    elif phase == "play":
        if k == "ok":
            hit()
        elif k == "down":
            stand()
        elif k == "left" and can_double():
            double()
        elif k == "back":
            phase = "paused"
            return True  # which keeps the app open
    elif k == "ok" and phase == "paused":
        phase = "play"
    elif k == "ok":
        open_betting()
    return False


def draw() -> None:
    if phase == "bet":
        draw_betting()
    elif phase == "paused":
        draw_pause()
    else:
        draw_table()


def draw_betting() -> None:
    snail.center(True)
    snail.image("billy")
    snail.small(says)
    snail.title(f"Bet {bet}")
    snail.text(f"${bankroll}")
    snail.small(f"W{won} L{lost} P{pushed}")
    snail.hint(ok="deal", up="bet", down="bet", left="min", right="max")


def draw_pause() -> None:
    snail.center(True)
    snail.image("billy")
    snail.title("Paused")
    snail.small(f"Leave now, and I keep your {wager}.")
    snail.hint(ok="resume", back="leave")


def draw_table() -> None:
    money = f"Bet {wager}" if phase == "play" else f"{gain:+}" if gain else "Push"
    snail.status(says, money)
    if not snail.compact:
        snail.image("billy")
        snail.side()
    snail.center(True)
    if phase == "play":
        snail.cards(his[0] + " ?", f"Billy\n{total(his[:1])}+")
    else:
        snail.cards(" ".join(his), "Billy\n" + describe(his))
    snail.cards(" ".join(yours), "You\n" + describe(yours))

    if phase == "over":
        snail.hint(ok="next hand", back="leave")
    elif can_double():
        snail.hint(ok="hit", down="stand", left="double")
    else:
        snail.hint(ok="hit", down="stand")


def describe(hand: list[str]) -> str:
    points, soft = count(hand)
    return f"soft {points}" if soft and not is_natural(hand) else str(points)
