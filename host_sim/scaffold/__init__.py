"""Starts a new app from one of the templates beside this file."""

import re
from enum import StrEnum
from pathlib import Path

from host_sim.errors import UserError

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 _-]{0,39}")
# Modules that an editor would then not find, the board's own files, and Windows's devices.
_TAKEN = re.compile(r"snail|random|code|boot|con|prn|aux|nul|(com|lpt)\d")


class Kind(StrEnum):
    dice = "dice"
    game = "game"
    list = "list"


_TEMPLATES = {Kind.dice: "template.py", Kind.game: "game.py", Kind.list: "checklist.py"}
_LONGEST_HEADING = 14  # characters; a longer name would crowd the smallest screen


def create(name: str, kind: Kind = Kind.dice) -> Path:
    """Write the app that `name` stands for: "dice", "Lucky Dice" or "games/dice.py"."""
    given = Path(name)
    words = given.stem if given.suffix.lower() == ".py" else given.name
    if not _NAME.fullmatch(words):
        raise UserError(
            f"{name!r} cannot name an app. Use up to 40 of A to Z, digits, spaces, _ and -, "
            "starting with a letter or a digit."
        )
    stem = "_".join(words.lower().split())
    if _TAKEN.fullmatch(stem):
        raise UserError(f"Python, the board or Windows uses the name {stem}. Choose another.")
    title = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^ _-]+", words))
    source = Path(__file__).with_name(_TEMPLATES[kind]).read_text(encoding="utf-8")
    heading = title[:_LONGEST_HEADING].strip()
    source = source.replace('"Template"', f'"{heading}"').replace("Template", title, 1)

    path = given.with_name(f"{stem}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    for other in path.parent.iterdir():
        if other.name.lower() == path.name:  # the board's drive ignores case
            raise UserError(f"{other} already exists, and is left alone. Choose another name.")
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(source)
    return path
