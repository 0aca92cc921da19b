"""Snake for two, in lockstep: each console makes a step once it has both moves."""

import random

from arena import Arena

import snail

ENDINGS = ("They crashed.", "You win"), ("You crashed.", "You lose"), ("Both crashed.", "A draw")


class Duel:
    def __init__(
        self, game: "snail.Game", room: "snail.Grid", art: "list[list[snail.Tile]]"
    ) -> None:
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
            if hasattr(self, "arena"):
                del self.arena  # so that the next one has its RAM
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
        terms = [min(map(int, both)) for both in zip(ours, theirs)]
        self.arena = Arena(terms, self.cable.player, self.art)
        self.heading, self.turns = 1 + 2 * self.arena.me, []
        self.offer, self.moved, self.stepped = "", False, self.game.ms + 1500
        snail.every(1500)

    def step(self, their_way: int, their_ms: int) -> None:
        arena, me = self.arena, self.arena.me
        crashed = arena.step([their_way, self.heading] if me else [self.heading, their_way])
        self.game.score = len(arena.snakes[me]) - 3
        if any(crashed):
            snail.play("crash:d=16,o=4,b=140:g,e,8c")
            self.game.over(*ENDINGS[2 if all(crashed) else crashed[me]])
            return
        self.moved, self.stepped = False, self.game.ms
        # Beside a slower panel, wait nearly as long as it does, so that a late press still counts.
        snail.every(max(100, 230 - 5 * sum(map(len, arena.snakes)), min(their_ms, 600) * 7 // 8))

    def draw(self) -> None:
        cable = self.cable
        snail.hint("BACK menu" if self.offer else "")
        if self.offer:
            snail.center(True)
            snail.title("Ready" if cable.connected else "Two players")
            wait = "Waiting for them." if cable.connected else "Link two consoles."
            snail.small(cable.problem or wait)
            return
        arena = self.arena
        note = "Check cable" if not cable.connected else "They paused" if self.paused else ""
        theirs = note or f"Them {len(arena.snakes[1 - arena.me]) - 3}"
        snail.status(f"You {self.game.score}" if arena.steps else "You: solid", theirs)
        snail.board(arena.field)
