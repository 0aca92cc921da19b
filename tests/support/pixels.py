"""Pictures as sets of (x, y), the plain way."""


def of_strips(strips):
    strips = [s if isinstance(s, int) else int.from_bytes(s, "little") for s in strips]
    return {
        (bit >> 4, 16 * index + (bit & 15))
        for index, strip in enumerate(strips)
        for bit, digit in enumerate(reversed(f"{strip:b}"))
        if digit == "1"
    }


def to_strips(dots, height):
    strips = [0] * ((height + 15) // 16)
    for x, y in dots:
        strips[y // 16] |= 1 << (16 * x + y % 16)
    return strips


def inked(sim):
    """Where the panel shows ink."""
    picture, lit = sim.picture, sim.rig.panel.lit
    dots = picture.convert("L").tobytes()
    return {divmod(at, picture.width)[::-1] for at, dot in enumerate(dots) if bool(dot) == lit}


def words(sim):
    """The frame's text with its line breaks undone."""
    return " ".join(sim.text.split())
