"""Reads `# waive: fit, glyph` from the comments before an app's first line of code."""

import re

from host_sim.lint.portability import Problem

WAIVABLE = ("board", "module", "compile", "stack", "fit", "glyph", "draw", "memory", "save", "slow")
_FATAL = ("size", "exception", "hang", "picture", "chip", "internal")
# After the rules, any sign but a comma begins the reason.
_WAIVER = re.compile(r"#\s*waive\s*:\s*([\w\s,]*)", re.IGNORECASE)


def read(source: bytes) -> tuple[set[str], list[Problem]]:
    """The rules that are waived, and a warning for each waiver that does nothing."""
    waived, warnings, is_leading = set(), [], True
    for number, line in enumerate(source.decode("utf-8-sig", "replace").splitlines(), 1):
        line = line.strip()
        is_leading &= not line or line[0] == "#"
        found = _WAIVER.match(line)
        for rule in found[1].lower().replace(",", " ").split() if found else ():
            if rule in _FATAL:
                warnings.append((number, f"The rule {rule} cannot be waived: play cannot go on"))
            elif rule not in WAIVABLE:
                known = ", ".join(WAIVABLE)
                warnings.append((number, f"There is no rule {rule!r} to waive. Use {known}"))
            elif is_leading:
                waived.add(rule)
            else:
                warnings.append((number, "A waiver counts only before the first line of code"))
    return waived, warnings
