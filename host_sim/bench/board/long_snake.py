"""Sets up a game of Snake at a given length."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def lay_snake(app: "dict[str, Any]", length: int) -> int:
    """Coil it above the last row, with its head at that row's start. Return the steps ahead."""
    field = app["field"]
    columns, row = field.columns, field.rows - 1
    field.clear()
    app["head"] = ahead = 0, row
    field[ahead] = app["HEADS"][app["RIGHT"]]
    onward = app["RIGHT"]
    app["ways"].clear()
    for at in range(length - 1):
        up, along = divmod(at, columns)
        x, y = cell = columns - 1 - along if up % 2 else along, row - 1 - up
        way = app["MOVES"].index((ahead[0] - x, ahead[1] - y))
        app["ways"].insert(0, way)
        field[cell] = app["TAILS"][way]
        if at:
            field[ahead] = app["body"](way, onward)
        ahead, onward = cell, way
    app["tail"], app["turns"] = ahead, [app["RIGHT"]]
    app["apple"] = 0, 0
    field[0, 0] = app["APPLE"]
    return int(columns - 1)
