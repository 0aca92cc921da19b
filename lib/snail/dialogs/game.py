"""The shell that `snail.game` puts round a game: its title, pause, end, options and best score."""

from __future__ import annotations

from micropython import const

from snail.dialogs import QUIET_MS, Dialog
from snail.ui import need, need_function
from snail.ui.basic import SMALL, TEXT, TITLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from snail.context import Session

_ROOM_FOR_ART = const(36_000)
"""With fewer bytes free beside a game's level, a card leaves its picture out."""


class Game:
    """docs/games.md describes what is public here."""

    def __init__(
        self,
        app: Session,
        title: str,
        new_game: Callable[[], object],
        art: str | Sequence[str] = "",
        about: str = "",
        options: dict[str, Sequence[str]] | None = None,
        best_by: str = "",
        lowest: str = "",
        restart: str = "New game",
    ) -> None:
        need_function("game", new_game)
        choices = need("game", options or {}, dict, "its options as a dict")
        for name, values in choices.items():
            is_list = isinstance(values, (list, tuple)) and len(values) > 0
            if not (is_list and all(isinstance(text, str) for text in [name] + list(values))):
                raise TypeError("game() needs a list of str for the option %r" % (name,))
        if best_by and best_by not in choices:
            raise ValueError("game() has no option %r to keep the best score by" % (best_by,))
        self.title = need("game", title)
        self.about = need("game", about)
        self.under_way = False
        """Whether there is a game to go back to. An app sets this once it has loaded one."""
        self.is_record = False
        self.options: dict[str, str] = {}
        """The options of the game that is under way, or else of the next."""
        self._app = app
        self._new_game = new_game
        self.art = art
        self._choices = choices
        self._best_by = best_by
        self._lowest = need("game", lowest, str, "a unit for lowest, such as 's'")
        self._restart_label = need("game", restart, str, "a label for restart")
        self._score = 0
        self._began = 0
        self._kept = app.remembered()
        self._take_options()
        app.on_back = self.pause
        app.cover(_Card(self, app, title, "", None))

    @property
    def score(self) -> int:
        return self._score

    @score.setter
    def score(self, score: int) -> None:
        self._score = need("score", score, int, "a whole number")
        if not self._lowest and score > self.best:
            self.best, self.is_record = score, True

    @property
    def best(self) -> int:
        best = self._kept.get(self._best_key)
        return best if type(best) is int else 0

    @best.setter
    def best(self, best: int) -> None:
        self._kept[self._best_key] = need("best", best, int, "a whole number")

    @property
    def ms(self) -> int:
        """The milliseconds of play since this game began. They stop with the game."""
        return self._app.played() - self._began

    def pause(
        self, title: str = "Paused", detail: str = "", then: Callable[[], object] | None = None
    ) -> None:
        """Stop until OK is pressed, and then call `then`. BACK does this by itself."""
        card = _Card(self, self._app, need("pause", title), need("pause", detail), then)
        if title != "Paused":
            card.interrupts_play()
        self._app.cover(card)

    def over(self, detail: str = "", title: str = "Game over", won: bool = False) -> None:
        """End the game. Where the lowest score is the best, only a game that is `won` counts."""
        if not self.under_way:
            return  # two things have ended it at once
        card = _Card(self, self._app, need("over", title), need("over", detail), None)
        if self._lowest and won and not 0 < self.best <= self._score:
            self.best, self.is_record = self._score, True
        self.under_way = False
        card.interrupts_play()
        card.shows_score = won or not self._lowest
        self._app.cover(card)

    def _start(self) -> None:
        self._take_options()
        self._score, self.is_record, self.under_way = 0, False, True
        self._began = self._app.played()
        self._app.call(self._new_game)

    def _chosen(self, name: str) -> str:
        values = self._choices[name]
        kept: str = self._kept.get(name, "")
        return kept if kept in values else values[0]

    def _take_options(self) -> None:
        self.options = {name: self._chosen(name) for name in self._choices}
        self._best_key = "best " + self.options[self._best_by] if self._best_by else "best"

    def _change(self, name: str, step: int) -> None:
        values = list(self._choices[name])
        self._kept[name] = values[(values.index(self._chosen(name)) + step) % len(values)]
        if not self.under_way:
            self._take_options()

    def _with_unit(self, score: int) -> str:
        return "%d %s" % (score, self._lowest) if self._lowest else str(score)


class _Card(Dialog):
    """The title, a pause or the end. OK plays, DOWN has the options and BACK leaves."""

    def __init__(
        self, game: Game, app: Session, heading: str, detail: str, then: Callable[[], object] | None
    ) -> None:
        super().__init__(app)
        self._game = game
        self._heading = heading
        self._detail = detail
        self._then = then
        self._is_title = heading is game.title
        self._interrupted = self._showing_play = False
        self._shows_art: bool | None = None
        self.shows_score = game.under_way and not game._lowest

    def interrupts_play(self) -> None:
        """The player is still pressing buttons, so show what happened until they stop."""
        self._interrupted = self._showing_play = True
        self.set_period(QUIET_MS)

    def start(self) -> None:
        if not self._showing_play:  # the frame that ends the play must not be late
            self.free_picture()

    def stop(self) -> None:
        self.shell.make_room()  # the more is free, the rarer the collections in play

    def tick(self) -> None:
        self.set_period(0)
        self.free_picture()
        self._showing_play = self.shell.shown = False  # presses count once the card is in view

    def key(self, k: str) -> bool:
        game = self._game
        if self.period:
            self.set_period(QUIET_MS)
        elif self._showing_play:
            self._showing_play = False
        elif k == "ok":
            if game.under_way:
                self.finish(self._then)
            else:
                self._restart()
        elif k == "back":
            self.shell.close()
            self.shell.close()
        elif k == "up" and not self._is_title:
            self._showing_play = True
        elif k == "down" and (game.under_way or game._choices):
            self.free_picture()
            from snail.dialogs.options import Options  # many games never show it

            self.app.cover(
                Options(
                    self.app,
                    game._choices,
                    game._chosen,
                    game._change,
                    self._restart if game.under_way else None,
                    game._restart_label,
                )
            )
        return True

    def _restart(self) -> None:
        self.shell.close()
        self._game._start()

    def draw(self) -> None:
        game = self._game
        if self._showing_play:
            self.items = self.app.compose()
            self.hint = self.app.hint
            return
        compact = self.shell.screen.layout.compact
        if self._shows_art is None:
            fits = self._is_title or not compact
            is_alone = self._is_title and not game.under_way
            spare = is_alone or not self.shell.memory.is_short(_ROOM_FOR_ART)
            self._shows_art = bool(game.art and fits and spare)
        if self._shows_art:
            from snail.ui.image import IMAGE, find

            self.add_centered(IMAGE, find(game.art))
        self.add_centered(TITLE, self._heading)
        is_crowded = compact and self.shows_score and game.score
        detail = self._detail or ("" if self._interrupted or is_crowded else game.about)
        if detail:
            self.add_centered(SMALL, detail)
        best = "Best " + game._with_unit(game.best) if game.best else ""
        if self._is_title or not self.shows_score or not (game.score or best):
            if best:
                self.add_centered(SMALL if compact else TEXT, best)
        elif game.is_record and not game.under_way:
            self.add_centered(TEXT, "New best: " + game._with_unit(game.score))
        else:
            self.add_centered(TEXT, "Score " + game._with_unit(game.score))
            self.add_centered(SMALL, best)

        ok = "resume" if game.under_way else "play" if self._is_title else "again"
        self.hint = {"ok": "go on" if game.under_way and self._interrupted else ok, "back": "leave"}
        if game.under_way or game._choices:
            self.hint["down"] = "menu"
