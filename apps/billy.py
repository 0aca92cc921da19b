# name: Billy
# icon: cards
"""Blackjack against Billy: place a bet, play the hand, hear what he has to say."""

import random

import snail

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
CARDS = [rank + suit for suit in "SHDC" for rank in RANKS]

STAKE = 500  # a new player's bankroll, and a broke one's
MIN_BET, MAX_BET = 5, 500
BET_CHANGES = {"up": MIN_BET, "down": -MIN_BET, "left": -MAX_BET, "right": MAX_BET}
BILLY_STANDS_ON = 17

bankroll, won, lost, pushed = STAKE, 0, 0, 0  # what is saved
phase = "bet"  # then "play", which BACK makes "paused"; then "over"
bet = wager = 25  # a double doubles the wager, but not the next hand's bet
deck: list[str] = []  # a card is its rank and its suit, such as "10H"
yours: list[str] = []
his: list[str] = []
streak = 0  # hands won in a row; below 0, hands lost
says = ""  # about the bet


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
    return min(MAX_BET, bankroll - bankroll % MIN_BET)


def can_double() -> bool:
    return len(yours) == 2 and bankroll >= 2 * wager


def verdict() -> tuple[int, str]:
    """What a finished hand gains or loses you, and what Billy says to that."""
    margin = total(yours) - total(his)
    if is_natural(his):
        return (0, "Two naturals!") if is_natural(yours) else (-wager, "My natural.")
    if is_natural(yours):
        return wager * 3 // 2, "Blackjack! Wow."
    if total(yours) > 21:
        return -wager, "Bust by a hair." if total(yours) == 22 else "Bust. Greedy!"
    if total(his) > 21:
        return wager, "I bust! Drat."
    if margin > 0:
        return wager, "Yours, by one." if margin == 1 else "You win, pal."
    if margin < 0:
        return -wager, "Mine, by one." if margin == -1 else "The house wins."
    return 0, "A push. Again?"


def remark() -> str:
    """What Billy says to a hand in play. He does not peek at his hidden card."""
    points, soft = count(yours)
    if points >= (19 if soft else 17):
        return "21! Stop there." if points == 21 else f"{points}. Not bad."
    if len(yours) > 2:
        return "One more?" if len(yours) == 3 else "Still hungry?"
    if soft or points <= 11:
        return "Care to double?" if points in (10, 11) and can_double() else "You can't bust."
    return "I like my card." if total(his[:1]) >= 10 else "Feeling lucky?"


def shuffled() -> list[str]:
    """A whole deck in a fair order. CircuitPython has no random.shuffle."""
    cards = CARDS[:]
    for last in range(len(cards) - 1, 0, -1):
        other = random.randrange(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


# The moves


def open_betting() -> None:
    global phase, deck, says, bankroll, bet
    phase, deck = "bet", shuffled()
    says = "On a roll! Bet?" if streak >= 3 else "Chin up. Bet?" if streak <= -3 else "Your bet?"
    if bankroll < MIN_BET:
        bankroll, says = STAKE, "Broke? On me."
        save()
    bet = min(bet, highest_bet())


def change_bet(change: int) -> None:
    global bet, says
    bet = max(MIN_BET, min(bet + change, highest_bet()))
    is_all = bankroll - bet < MIN_BET
    says = "All of it?!" if is_all else "High roller!" if bet >= 100 else "Your bet?"


def deal() -> None:
    global phase, wager, yours, his
    phase, wager = "play", bet
    yours = [deck.pop(), deck.pop()]
    his = [deck.pop(), deck.pop()]
    save()
    if is_natural(yours) or is_natural(his):
        settle()


def hit() -> None:
    yours.append(deck.pop())
    snail.tone(1200, 15)  # the snap of a card
    if total(yours) > 21:
        settle()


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
    global phase, bankroll, won, lost, pushed, streak
    gain, _ = verdict()
    phase, bankroll = "over", bankroll + gain
    if gain > 0:
        won, streak = won + 1, max(streak, 0) + 1
        snail.play("win:d=16,o=6,b=160:c,e,g,8c7")
    elif gain < 0:
        lost, streak = lost + 1, min(streak, 0) - 1
        snail.play("loss:d=8,o=5,b=160:e,c")
    else:
        pushed += 1
    save()


def save() -> None:
    """A hand in play is saved as lost, so that neither BACK nor a power cut dodges a loss."""
    if phase == "play":
        snail.save(f"{bankroll - wager} {won} {lost + 1} {pushed}")
    else:
        snail.save(f"{bankroll} {won} {lost} {pushed}")


# The hooks


def check(blob: str) -> bool:
    """Whether a save is empty, or four whole numbers. `snail lint` holds every save to this."""
    words = blob.split()
    return not blob or len(words) == 4 and not "".join(words).strip("0123456789")


def start() -> None:
    global bankroll, won, lost, pushed
    blob = snail.load()
    if blob and check(blob):
        bankroll, won, lost, pushed = map(int, blob.split())
    open_betting()


def key(k: str) -> bool:
    global phase
    if phase == "bet":
        if k in BET_CHANGES:
            change_bet(BET_CHANGES[k])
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
    if phase == "play":
        draw_table(remark(), f"Bet {wager}", his[0] + " ?", f"{total(his[:1])}+")
        offer = {"left": "double"} if can_double() else {}
        snail.hint(ok="hit", down="stand", **offer)
    elif phase == "over":
        gain, line = verdict()
        draw_table(line, f"{gain:+}" if gain else "Push", " ".join(his), describe(his))
        snail.hint(ok="next hand", back="leave")
    elif phase == "paused":
        draw_billy()
        snail.title("Paused")
        snail.small(f"Leave now, and I keep your {wager}.")
        snail.hint(ok="resume", back="leave")
    else:
        draw_billy()
        snail.small(says)
        snail.title(f"Bet {bet}")
        snail.text(f"${bankroll}")
        snail.small(f"W{won} L{lost} P{pushed}")
        snail.hint(ok="deal", up="bet", down="bet", left="min", right="max")


def draw_billy(centered: bool = True) -> None:
    snail.center(centered)
    snail.image("billy")
    snail.side()
    snail.center(True)


def draw_table(line: str, money: str, his_cards: str, his_total: str) -> None:
    snail.status(line, money)
    if not snail.compact:
        draw_billy(centered=False)  # which leaves the most room to the cards
    snail.cards(his_cards, "Billy\n" + his_total)
    snail.cards(" ".join(yours), "You\n" + describe(yours))


def describe(hand: list[str]) -> str:
    points, soft = count(hand)
    return f"soft {points}" if soft and not is_natural(hand) else str(points)
