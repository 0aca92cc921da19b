"""The error that a user's mistake raises."""


class UserError(Exception):
    """Its message names the cause and the fix; the command prints it without a traceback."""
