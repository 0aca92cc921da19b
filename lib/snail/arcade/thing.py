"""An object of the world, as a game sees it."""

from __future__ import annotations

from snail.arcade.description import pair

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.arcade.bodies import Body, Pair


class Thing:
    """Its numbers are in units, and units per second."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self.name = body.kind.name

    @property
    def at(self) -> Pair:
        body, box, unit = self._body, self._body.kind.box, self._body.kind.crowd.unit
        return (body.x - box.left) / unit, (body.y - box.top) / unit

    @at.setter
    def at(self, at: Pair) -> None:
        self._body.place(pair("at", at))

    @property
    def velocity(self) -> Pair:
        return self._body.vx, self._body.vy

    @velocity.setter
    def velocity(self, velocity: Pair) -> None:
        self._body.launch(pair("velocity", velocity))

    @property
    def speed(self) -> float:
        return self._body.speed(0, 0)

    @property
    def size(self) -> Pair:
        box, unit = self._body.kind.box, self._body.kind.crowd.unit
        return box.width / unit, box.height / unit

    @property
    def frame(self) -> int | None:
        """The frame to show, from 0. None lets its `fps` choose."""
        return self._body.frame

    @frame.setter
    def frame(self, frame: int | None) -> None:
        if frame is not None and type(frame) is not int:
            raise ValueError("frame needs a whole number or None, not %r" % (frame,))
        self._body.frame = frame
        self._body.kind.crowd.changed.add(self._body)

    @property
    def mirrored(self) -> bool:
        return self._body.mirrored

    @mirrored.setter
    def mirrored(self, mirrored: bool) -> None:
        self._body.mirrored = bool(mirrored)
        self._body.kind.crowd.changed.add(self._body)

    def remove(self) -> None:
        self._body.remove()
