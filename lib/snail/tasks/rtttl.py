"""Reads RTTTL, the ring tone format: "name:d=4,o=5,b=120:8c,8e,g.,p,2c6"."""

from __future__ import annotations

from array import array

from micropython import const

LONGEST = 2000
"""Characters in a tune."""

_SEMITONES = {"c": -9, "d": -7, "e": -5, "f": -4, "g": -2, "a": 0, "b": 2, "h": 2}  # from A
_LIMITS = {"d": (1, 64), "o": (2, 8), "b": (10, 900)}
_DIGITS = "0123456789"
_BREATH_MS = const(15)
"""The silence between two notes of one pitch, which would otherwise sound as one."""


def parse(tune: str) -> array[int]:
    """Each note's pitch in hertz, or 0 for a rest, followed by its length in milliseconds."""
    if len(tune) > LONGEST:
        raise ValueError("play() takes a tune of up to 2,000 characters, not %d" % len(tune))
    # The name and the defaults may be left out.
    parts = "".join(tune.lower().split()).split(":")
    settings = {"d": 4, "o": 6, "b": 63}
    for setting in parts[-2].split(",") if len(parts) > 1 else ():
        key, _, value = setting.partition("=")
        if key in settings:
            settings[key] = _number(key, value, setting)
        elif setting and (len(parts) > 2 or "=" in setting) and key not in ("l", "s"):
            raise ValueError("play() knows no setting %r. Use d, o and b" % setting[:20])
    notes = array("H")
    for note in parts[-1].split(","):
        if note:
            hertz, ms = _note(note, settings)
            if hertz and notes and notes[-2] == hertz and notes[-1] > 2 * _BREATH_MS:
                notes[-1] -= _BREATH_MS
                notes.extend(array("H", (0, _BREATH_MS)))
            notes.extend(array("H", (hertz, ms)))
    return notes


def _number(key: str, digits: str, where: str) -> int:
    least, most = _LIMITS[key]
    if not 0 < len(digits) < 4 or digits.strip(_DIGITS) or not least <= int(digits) <= most:
        raise ValueError("play() needs a number from %d to %d in %r" % (least, most, where[:20]))
    return int(digits)


def _note(note: str, settings: dict[str, int]) -> tuple[int, int]:
    bare = note.replace(".", "")  # tunes have the dot before or after the octave
    name = bare.strip(_DIGITS)
    if name != "p" and not (name[:1] in _SEMITONES and name[1:] in ("", "#")):
        raise ValueError(
            "play() knows no note %r. Write notes as in 8c#6,p,e with commas" % note[:20]
        )
    length, _, octave = bare.partition(name)
    ms = 240_000 // (settings["b"] * (_number("d", length, note) if length else settings["d"]))
    if "." in note:
        ms += ms // 2
    if name == "p":
        return 0, ms
    from_a4 = _SEMITONES[name[0]] + len(name) - 1
    from_a4 += 12 * ((_number("o", octave, note) if octave else settings["o"]) - 4)
    return round(440 * 2 ** (from_a4 / 12)), ms
