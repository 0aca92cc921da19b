"""Snake for two, in lockstep: each console makes a step once it has both moves."""

import random

import snail

MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Duel:
    def __init__(
        self, game: "snail.Game", room: "snail.Grid", art: "list[list[snail.Tile]]"
    ) -> None:
        """`art` has heads, tails, an apple, and then bodies by the ways in and out."""
        self.game, self.room, self.art = game, room, art
        self.cable = snail.link(self.hear, self.changed)
        self.inbox: list[list[str]] = []
        self.offer = ""  # our terms for a round, until theirs have come
        self.turns: list[int] = []
        self.heading = self.stepped = 0
        self.moved = self.paused = False

    def new_game(self) -> None:
        if not self.offer:
            wraps = self.game.options["Walls"] == "wrap"
            terms = self.room.columns, self.room.rows, wraps, random.randint(1, 9999)
            self.offer = "ready %d %d %d %d" % terms
            self.cable.send(self.offer)
        snail.every(1)

    def pause(self) -> None:
        if not self.offer and self.cable.connected:
            self.cable.send("pause")

    def hear(self, text: str) -> None:
        self.paused = text == "pause"
        if not self.paused:
            self.inbox.append(text.split())
            if self.offer or self.moved:
                snail.every(1)  # only a tick may step, since ticks wait for a pause and the panel

    def changed(self, how: str) -> None:
        if how == "left":
            self.cable.cancel()
            self.inbox.clear()
            self.hear("left")
            if self.offer:
                self.cable.send(self.offer)

    def tick(self) -> None:
        snail.every(0)
        inbox = self.inbox
        if self.offer:
            while inbox and inbox[0][0] != "ready":
                inbox.pop(0)
            if inbox:
                self.begin(self.offer.split()[1:], inbox.pop(0)[1:])
            return
        if not self.moved:
            self.heading, self.moved = self.turns.pop(0) if self.turns else self.heading, True
            self.cable.send(f"move {self.heading} {self.game.ms - self.stepped}")
        if inbox and inbox[0][0] == "move":
            self.step(*map(int, inbox.pop(0)[1:]))
        elif inbox:
            self.game.over("They left." if inbox[0] == ["left"] else "They gave up.", "You win")

    def begin(self, ours: list[str], theirs: list[str]) -> None:
        columns, rows, self.wraps, self.seed = [min(map(int, it)) for it in zip(ours, theirs)]
        self.field = snail.grid(columns, rows)
        self.me, self.offer, self.moved = self.cable.player, "", False
        self.heading, self.turns, self.steps = 1 + 2 * self.me, [], 0
        # A snake is its cells from tail to head, each with the way in which it was entered.
        first = [((x, rows // 4), 1) for x in (1, 2, 3)]
        self.snakes = first, [((columns - 1 - x, rows - 1 - y), 3) for (x, y), _ in first]
        for n in 0, 1:
            self.paint(n)
        self.drop_apple()
        self.stepped = self.game.ms + 1500
        snail.every(1500)

    def drop_apple(self) -> None:
        """`random` may differ between two boards, so this has a generator of its own."""
        self.seed = self.seed * 75 % 65537
        field = self.field
        for at in range(self.seed, self.seed + field.columns * field.rows):
            self.apple = at % field.columns, at // field.columns % field.rows
            if not field[self.apple]:
                field[self.apple] = self.art[2][0]
                return

    def paint(self, n: int) -> None:
        heads, tails, _, *bodies = self.art
        snake, mine = self.snakes[n], n == self.me
        self.field[snake[0][0]] = tails[snake[1][1]] if mine else "hollow"
        self.field[snake[-2][0]] = bodies[snake[-2][1]][snake[-1][1]] if mine else "hollow"
        self.field[snake[-1][0]] = heads[snake[-1][1]]

    def step(self, their_way: int, their_ms: int) -> None:
        field, snakes, me = self.field, self.snakes, self.me
        ways = [their_way] * 2
        ways[me] = self.heading
        ahead, crashed = [], []
        for snake, way in zip(snakes, ways):
            (x, y), (dx, dy) = snake[-1][0], MOVES[way]
            ahead.append(((x + dx) % field.columns, (y + dy) % field.rows))
            crashed.append(ahead[-1] != (x + dx, y + dy) and not self.wraps)
        leaving = [snakes[n][0][0] for n in (0, 1) if ahead[n] != self.apple]
        for n, cell in enumerate(ahead):
            taken = field[cell] not in (None, self.art[2][0]) and cell not in leaving
            crashed[n] |= taken or cell == ahead[1 - n]
        if any(crashed):
            result = "A draw" if all(crashed) else "You lose" if crashed[me] else "You win"
            who = "You both" if all(crashed) else "You" if crashed[me] else "They"
            snail.play("crash:d=16,o=4,b=140:g,e,8c")
            return self.game.over(who + " crashed.", result)
        for cell in leaving:
            field[cell] = None
        for n, snake in enumerate(snakes):
            snake.append((ahead[n], ways[n]))
            if ahead[n] != self.apple:
                snake.pop(0)
            self.paint(n)
        if self.apple in ahead:
            self.game.score = len(snakes[me]) - 3
            snail.play("eat:d=32,o=6,b=200:c,g")
            self.drop_apple()
        self.moved, self.stepped = False, self.game.ms
        self.steps += 1
        # Beside a slower panel, wait nearly as long as it does, so that a late press still counts.
        snail.every(max(100, 230 - 5 * sum(map(len, snakes)), min(their_ms, 600) * 7 // 8))
        return None

    def draw(self) -> None:
        cable = self.cable
        if self.offer:
            snail.center(True)
            snail.title("Ready" if cable.connected else "Two players")
            wait = "Waiting for them" if cable.connected else "Link two consoles"
            snail.small(cable.problem or wait + ".")
            return
        ours, theirs = [len(self.snakes[n]) - 3 for n in (self.me, 1 - self.me)]
        note = "Check cable" if not cable.connected else "They paused" if self.paused else ""
        snail.status(f"You {ours}" if self.steps else "You: solid", note or f"Them {theirs}")
        snail.board(self.field)
