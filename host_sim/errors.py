"""The error that a user's mistake raises, and a safe way to show text that came from outside."""

import re


class UserError(Exception):
    """Its message names the cause and the fix; the command prints it without a traceback."""


_ACTS_ON_A_TERMINAL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # the C0 and C1 controls, except tab and newline
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # controls that reorder a line
    r"\u2028\u2029"  # other line breaks
    r"\ud800-\udfff]"  # the bytes of a file's name that were not UTF-8
)


def printable(text: str, *, one_line: bool = False) -> str:
    r"""`text` with every character that a terminal would act on spelled out, such as `\x1b`.

    Tabs and line breaks stay, unless `one_line` is set, as it should be for a name in a list.
    Applying it twice changes nothing more.
    """
    if one_line:
        text = text.replace("\n", r"\n").replace("\t", r"\t")
    return _ACTS_ON_A_TERMINAL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
