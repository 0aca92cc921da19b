"""The rules of one round for two snakes. Both consoles work them out alike."""

import snail

MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Arena:
    def __init__(self, terms: list[int], me: int, art: "list[list[snail.Tile]]") -> None:
        """`art` has the heads, the tails, an apple, and then bodies by their ways in and out."""
        columns, rows, self.wraps, self.seed = terms
        self.field, self.me, self.art, self.steps = snail.grid(columns, rows), me, art, 0
        # A snake is its cells from tail to head, each with the way in which it was entered.
        first = [((x, rows // 4), 1) for x in (1, 2, 3)]
        self.snakes = first, [((columns - 1 - x, rows - 1 - y), 3) for (x, y), _ in first]
        self.paint()
        self.drop_apple()

    def drop_apple(self) -> None:
        self.seed = self.seed * 75 % 65537  # not `random`, which may differ between two boards
        field = self.field
        for at in range(self.seed, self.seed + field.columns * field.rows):
            self.apple = at % field.columns, at // field.columns % field.rows
            if not field[self.apple]:
                field[self.apple] = self.art[2][0]
                return

    def paint(self) -> None:
        heads, tails, _, *bodies = self.art
        for n, snake in enumerate(self.snakes):
            (neck, came), (head, goes) = snake[-2:]
            self.field[snake[0][0]] = tails[snake[1][1]] if n == self.me else "hollow"
            self.field[neck] = bodies[came][goes] if n == self.me else "hollow"
            self.field[head] = heads[goes]

    def step(self, ways: list[int]) -> list[bool]:
        """Move both snakes, unless one crashes. Say for each whether it does."""
        field, snakes = self.field, self.snakes
        ahead, crashed = [], []
        for snake, way in zip(snakes, ways):
            (x, y), (dx, dy) = snake[-1][0], MOVES[way]
            ahead.append(((x + dx) % field.columns, (y + dy) % field.rows))
            crashed.append(ahead[-1] != (x + dx, y + dy) and not self.wraps)
        tails = [snakes[n][0][0] for n in (0, 1) if ahead[n] != self.apple]  # they move away
        for n, cell in enumerate(ahead):
            if cell == ahead[1 - n] or field[cell] and cell != self.apple and cell not in tails:
                crashed[n] = True
        if not any(crashed):
            for n, snake in enumerate(snakes):
                snake.append((ahead[n], ways[n]))
                if ahead[n] != self.apple:
                    field[snake.pop(0)[0]] = None
            self.paint()
            self.steps += 1
            if self.apple in ahead:
                snail.play("eat:d=32,o=6,b=200:c,g")
                self.drop_apple()
        return crashed
