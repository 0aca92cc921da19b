"""The simulator in a window, drawn as a handheld."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402

from host_sim.views.audio import Audio  # noqa: E402
from host_sim.views.live import TOOLS, Live  # noqa: E402
from host_sim.views.look import scale_for, tinted  # noqa: E402

KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_w, pygame.K_z), "up"),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), "down"),
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a, pygame.K_q), "left"),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), "right"),
    **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE), "ok"),
    **dict.fromkeys((pygame.K_ESCAPE, pygame.K_BACKSPACE), "back"),
}

_DESK, _SHELL, _SHADOW, _BEZEL = "#20232a", "#e9b44c", "#b5842a", "#15161a"
_BUTTON, _PRESSED, _LEGEND, _FAINT = "#30333b", "#6a7080", "#f4f1e8", "#9aa0ad"
_MARGIN, _RIM, _BEZEL_WIDTH, _CONTROLS, _FOOT = 14, 24, 14, 176, 44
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


class Window:
    def __init__(self, live: Live) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Snailbox")
        self._live = live
        self._font = pygame.font.Font(None, 20)
        self._audio = Audio()
        self._clicked = ""
        self._size = (0, 0)
        self._drawn: object = None
        self._arrange()

    def _arrange(self) -> None:
        self._size = width, height = self._live.sim.rig.panel.size
        desk_width, desk_height = pygame.display.get_desktop_sizes()[0]
        self._scale = scale_for(self._size, min(660, desk_width - 120), desk_height - 380)
        glass = pygame.Rect(0, 0, width * self._scale, height * self._scale)
        around = 2 * (_RIM + _BEZEL_WIDTH)
        body = max(glass.width + around, 440), glass.height + around - _RIM + _CONTROLS
        self._body = pygame.Rect((_MARGIN, _MARGIN), body)
        glass.midtop = self._body.centerx, self._body.top + around // 2
        self.glass = glass

        y = self._body.bottom - _CONTROLS // 2
        pad = pygame.Rect(0, 0, 46, 46).move_to(center=(self._body.left + 112, y))
        self.buttons = {name: pad.move(44 * dx, 44 * dy) for name, (dx, dy) in _ARROWS.items()}
        round_button = pygame.Rect(0, 0, 68, 68)
        self.buttons["ok"] = round_button.move_to(center=(self._body.right - 74, y - 22))
        self.buttons["back"] = round_button.move_to(center=(self._body.right - 156, y + 22))
        self._hub = pad
        self.surface = pygame.display.set_mode(
            (self._body.right + _MARGIN, self._body.bottom + _MARGIN + _FOOT)
        )

    def run(self) -> None:
        clock = pygame.time.Clock()
        while all(self.handle(event) for event in pygame.event.get()):
            self._live.advance()
            self._audio.follow(self._live.sim.machine.speaker)
            self.draw()
            clock.tick(60)
        self._audio.stop()

    def handle(self, event: pygame.event.Event) -> bool:
        """False once the window is closed."""
        live = self._live
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
            live.set_button(KEYS[event.key], event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYDOWN and pygame.key.name(event.key) in TOOLS:
            live.use(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for name, rect in self.buttons.items():
                if rect.collidepoint(event.pos) and not self._clicked:
                    self._clicked = name
                    live.set_button(name, True)
        elif event.type == pygame.MOUSEBUTTONUP and self._clicked:
            live.set_button(self._clicked, False)
            self._clicked = ""
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        return event.type != pygame.QUIT

    def draw(self) -> None:
        rig = self._live.sim.rig
        picture = rig.panel.glimpse()
        state = picture.tobytes(), rig.panel.lit, set(rig.pressed), self._live.status
        if state == self._drawn:
            return
        self._drawn = state
        if rig.panel.size != self._size:
            self._arrange()
        surface = self.surface
        surface.fill(_DESK)
        pygame.draw.rect(surface, _SHADOW, self._body.move(0, 5), border_radius=30)
        pygame.draw.rect(surface, _SHELL, self._body, border_radius=30)
        bezel = self.glass.inflate(2 * _BEZEL_WIDTH, 2 * _BEZEL_WIDTH)
        pygame.draw.rect(surface, _BEZEL, bezel, border_radius=12)
        glass = tinted(picture, rig.panel.lit, self._scale)
        surface.blit(pygame.image.frombytes(glass.tobytes(), glass.size, "RGB"), self.glass)

        self._write("S N A I L B O X", _SHADOW, (self._body.centerx, bezel.bottom + 18))
        pygame.draw.rect(surface, _BUTTON, self._hub.inflate(0, 20))
        pygame.draw.rect(surface, _BUTTON, self._hub.inflate(20, 0))
        for name, rect in self.buttons.items():
            self._draw_button(name, rect, name in rig.pressed)
        tools = "   ".join(f"{key.upper()} {name}" for key, name in TOOLS.items())
        self._write(self._live.status, _LEGEND, (self._body.centerx, self._body.bottom + 22))
        foot = self._body.centerx, self._body.bottom + 42
        self._write(f"Arrows, Enter, Esc   |   {tools}", _FAINT, foot)
        pygame.display.flip()

    def _draw_button(self, name: str, rect: pygame.Rect, pressed: bool) -> None:
        colour = _PRESSED if pressed else _BUTTON
        if name in _ARROWS:
            pygame.draw.rect(self.surface, colour, rect, border_radius=7)
            way = pygame.Vector2(_ARROWS[name]) * 8
            corners = way, way.rotate(120), way.rotate(240)
            pygame.draw.polygon(self.surface, _LEGEND, [rect.center + at for at in corners])
        else:
            pygame.draw.aacircle(self.surface, colour, rect.center, rect.width // 2)
            self._write(name.upper(), _LEGEND, rect.center)

    def _write(self, words: str, colour: str, centre: tuple[int, int]) -> None:
        text = self._font.render(words, True, colour)
        self.surface.blit(text, text.get_rect(center=centre))
