"""The simulator in a window, drawn as a handheld."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402
from PIL import Image  # noqa: E402

from host_sim.views.audio import Audio  # noqa: E402
from host_sim.views.live import Live  # noqa: E402
from host_sim.views.look import scale_for, tinted  # noqa: E402
from host_sim.views.pair import LivePair  # noqa: E402

KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_w, pygame.K_z), "up"),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), "down"),
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a, pygame.K_q), "left"),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), "right"),
    **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE), "ok"),
    **dict.fromkeys((pygame.K_ESCAPE, pygame.K_BACKSPACE), "back"),
}
_LEFT_HAND = {pygame.K_SPACE, pygame.K_ESCAPE, *map(ord, "wzsaqd")}
"""Of a pair, these work the left console and all other keys the right."""
_KEYS_OF_A_PAIR = "WASD, Space, Esc", "Arrows, Enter, Backspace"

_DESK, _SHELL, _SHADOW, _BEZEL = "#20232a", "#e9b44c", "#b5842a", "#15161a"
_BUTTON, _PRESSED, _LEGEND, _FAINT = "#30333b", "#6a7080", "#f4f1e8", "#9aa0ad"
_MARGIN, _RIM, _BEZEL_WIDTH, _CONTROLS, _FOOT = 14, 24, 14, 176, 44
_CABLE_LENGTH, _LINE = 84, 20
_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def available() -> bool:
    """Whether there is a screen to open a window on."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    own_desktop = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    asked_for = "SDL_VIDEODRIVER" in os.environ
    if not (named or own_desktop or asked_for):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return asked_for or pygame.display.get_driver() not in ("offscreen", "dummy")


def _write(surface: pygame.Surface, words: str, colour: str, centre: tuple[int, int]) -> None:
    text = pygame.font.Font(None, 20).render(words, True, colour)
    surface.blit(text, text.get_rect(center=centre))


class Casing:
    """One handheld in the window: where its parts lie, and how it looks."""

    def __init__(self, live: Live, left: int, room: tuple[int, int]) -> None:
        """`room` is the most that its glass may take."""
        self.live = live
        width, height = size = live.sim.rig.panel.size
        self._scale = scale_for(size, *room)
        self.glass = glass = pygame.Rect(0, 0, width * self._scale, height * self._scale)
        around = 2 * (_RIM + _BEZEL_WIDTH)
        outline = max(glass.width + around, 440), glass.height + around - _RIM + _CONTROLS
        self.body = body = pygame.Rect((left, _MARGIN), outline)
        glass.midtop = body.centerx, body.top + around // 2

        y = body.bottom - _CONTROLS // 2
        self._hub = pad = pygame.Rect(0, 0, 46, 46).move_to(center=(body.left + 112, y))
        self.buttons = {name: pad.move(44 * dx, 44 * dy) for name, (dx, dy) in _ARROWS.items()}
        round_button = pygame.Rect(0, 0, 68, 68)
        self.buttons["ok"] = round_button.move_to(center=(body.right - 74, y - 22))
        self.buttons["back"] = round_button.move_to(center=(body.right - 156, y + 22))

    def draw(self, surface: pygame.Surface, picture: Image.Image) -> None:
        rig = self.live.sim.rig
        pygame.draw.rect(surface, _SHADOW, self.body.move(0, 5), border_radius=30)
        pygame.draw.rect(surface, _SHELL, self.body, border_radius=30)
        bezel = self.glass.inflate(2 * _BEZEL_WIDTH, 2 * _BEZEL_WIDTH)
        pygame.draw.rect(surface, _BEZEL, bezel, border_radius=12)
        glass = tinted(picture, rig.panel.lit, self._scale)
        surface.blit(pygame.image.frombytes(glass.tobytes(), glass.size, "RGB"), self.glass)

        _write(surface, "S N A I L B O X", _SHADOW, (self.body.centerx, bezel.bottom + 18))
        pygame.draw.rect(surface, _BUTTON, self._hub.inflate(0, 20))
        pygame.draw.rect(surface, _BUTTON, self._hub.inflate(20, 0))
        for name, rect in self.buttons.items():
            colour = _PRESSED if name in rig.pressed else _BUTTON
            if name in _ARROWS:
                pygame.draw.rect(surface, colour, rect, border_radius=7)
                way = pygame.Vector2(_ARROWS[name]) * 8
                corners = way, way.rotate(120), way.rotate(240)
                pygame.draw.polygon(surface, _LEGEND, [rect.center + at for at in corners])
            else:
                pygame.draw.aacircle(surface, colour, rect.center, rect.width // 2)
                _write(surface, name.upper(), _LEGEND, rect.center)


class Window:
    def __init__(self, live: Live | LivePair) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Snailbox")
        self._live = live
        self._audio = Audio()
        self._clicked: tuple[Live, str] | None = None
        self._drawn: object = None
        self._arrange()

    def _panel_sizes(self) -> list[tuple[int, int]]:
        return [console.sim.rig.panel.size for console in self._live.consoles]

    def _arrange(self) -> None:
        self._sizes = self._panel_sizes()
        count = len(self._sizes)
        desk_width, desk_height = pygame.display.get_desktop_sizes()[0]
        width = (desk_width - _CABLE_LENGTH * (count - 1)) // count - 120
        self.casings: list[Casing] = []
        for console in self._live.consoles:
            left = self.casings[-1].body.right + _CABLE_LENGTH if self.casings else _MARGIN
            self.casings.append(Casing(console, left, (min(660, width), desk_height - 380)))
        self._bottom = max(casing.body.bottom for casing in self.casings) + _LINE * (count - 1)
        self.surface = pygame.display.set_mode(
            (self.casings[-1].body.right + _MARGIN, self._bottom + _MARGIN + _FOOT)
        )

    def run(self) -> None:
        clock = pygame.time.Clock()
        while all(self.handle(event) for event in pygame.event.get()):
            self._live.advance()
            self._audio.follow(self._live.consoles[0].sim.machine.speaker)
            self.draw()
            clock.tick(60)
        self._audio.stop()

    def handle(self, event: pygame.event.Event) -> bool:
        """False once the window is closed."""
        live = self._live
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
            console = live.consoles[0 if event.key in _LEFT_HAND else -1]
            console.set_button(KEYS[event.key], event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYDOWN and pygame.key.name(event.key) in live.tools:
            live.use(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for casing in self.casings:
                for name, rect in casing.buttons.items():
                    if rect.collidepoint(event.pos) and not self._clicked:
                        self._clicked = casing.live, name
                        casing.live.set_button(name, True)
        elif event.type == pygame.MOUSEBUTTONUP and self._clicked:
            (console, name), self._clicked = self._clicked, None
            console.set_button(name, False)
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        return event.type != pygame.QUIT

    def draw(self) -> None:
        live = self._live
        rigs = [console.sim.rig for console in live.consoles]
        pictures = [rig.panel.in_colour() or rig.panel.glimpse() for rig in rigs]
        looks = [(rig.panel.lit, set(rig.pressed)) for rig in rigs]
        state = [picture.tobytes() for picture in pictures], looks, live.status
        if state == self._drawn:
            return
        self._drawn = state
        if self._panel_sizes() != self._sizes:
            self._arrange()
        surface = self.surface
        surface.fill(_DESK)
        foot = "   ".join(f"{key.upper()} {name}" for key, name in live.tools.items())
        if isinstance(live, LivePair):
            self._draw_cable(live.cable.plugged)
            for casing, keys in zip(self.casings, _KEYS_OF_A_PAIR, strict=False):
                _write(surface, keys, _FAINT, (casing.body.centerx, casing.body.bottom + 22))
        else:
            foot = f"Arrows, Enter, Esc   |   {foot}"
        for casing, picture in zip(self.casings, pictures, strict=False):
            casing.draw(surface, picture)
        middle = surface.get_width() // 2
        _write(surface, live.status, _LEGEND, (middle, self._bottom + 22))
        _write(surface, foot, _FAINT, (middle, self._bottom + 22 + _LINE))
        pygame.display.flip()

    def _draw_cable(self, plugged: bool) -> None:
        gap = pygame.Rect(self.casings[0].body.right, _MARGIN + 90, _CABLE_LENGTH, 6)
        plug = pygame.Rect(0, 0, 20, 20)
        far_end = gap.right + 4 if plugged else gap.right - 26
        pygame.draw.rect(self.surface, _FAINT, (gap.topleft, (far_end - 4 - gap.left, gap.height)))
        if not plugged:
            pygame.draw.rect(self.surface, _LEGEND, (far_end, gap.top - 2, 8, gap.height + 4))
        for left in gap.left - 4, far_end - plug.width:
            at = plug.move_to(midleft=(left, gap.centery))
            pygame.draw.rect(self.surface, _PRESSED, at, border_radius=4)
