"""The steps of the linter's play."""

from typing import NamedTuple

from host_sim.player import TAP_MS

_ANSWER = "answer:"


class Step(NamedTuple):
    """A button held for `ms`, or else a "wait", a "reboot" or an answer to `ask`."""

    action: str
    ms: int = TAP_MS

    @staticmethod
    def answer(text: str) -> "Step":
        return Step(_ANSWER + text)

    @property
    def typed(self) -> str | None:
        """The text, if this is an answer."""
        return self.action.removeprefix(_ANSWER) if self.action.startswith(_ANSWER) else None

    def __str__(self) -> str:
        """As a key script has it, unless it is an answer."""
        if self.action == "wait":
            return f"wait:{self.ms}"
        return self.action if self.ms == TAP_MS else f"hold:{self.action}:{self.ms}"
