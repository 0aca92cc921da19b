"""The boards that can be simulated: the names in each one's `board` module, and its wires.

The numbers are GPIOs, from ports/raspberrypi/boards/ in CircuitPython 10.2.1.
"""

from collections.abc import Mapping
from dataclasses import dataclass

BUTTONS = ("up", "down", "left", "right", "ok", "back")


@dataclass(frozen=True)
class Board:
    id: str
    pins: Mapping[str, int]
    """The names in the `board` module."""
    wires: Mapping[str, int]
    """Where each button and panel line goes."""
    pressed_level: bool = False


def _gpios(text: str) -> dict[str, int]:
    return {name: int(gpio) for name, gpio in (pair.split("=") for pair in text.split())}


_PICO_PINS = {f"GP{n}": n for n in (*range(23), 25, 26, 27, 28)} | _gpios(
    "LED=25 A0=26 A1=27 A2=28"
)
_PICO_BUTTONS = "up=2 down=3 left=4 right=5 ok=6 back=7"

PICO = Board(
    "raspberry_pi_pico",
    _PICO_PINS,
    _gpios(f"sck=18 mosi=19 cs=17 dc=20 reset=21 busy=22 {_PICO_BUTTONS}"),
)
PICO_I2C = Board(PICO.id, _PICO_PINS, _gpios(f"sda=16 scl=17 {_PICO_BUTTONS}"))
THINKINK = Board(
    "adafruit_feather_rp2040_thinkink",
    _gpios(
        "A0=26 A1=27 A2=28 A3=29 D0=1 D1=0 D4=4 D5=5 D6=6 D9=9 D10=10 D11=11 D12=12 D13=13 D24=24 "
        "D25=25 SCK=14 MOSI=15 MISO=8 SDA=2 SCL=3 BUTTON=7 "
        "EPD_BUSY=16 EPD_RESET=17 EPD_DC=18 EPD_CS=19 EPD_SCK=22 EPD_MOSI=23"
    ),
    _gpios("sck=22 mosi=23 cs=19 dc=18 reset=17 busy=16 up=5 down=6 left=9 right=10 ok=11 back=12"),
)
MACROPAD = Board(
    "adafruit_macropad_rp2040",
    {f"KEY{n}": n for n in range(1, 13)}
    | _gpios("BUTTON=0 SDA=20 SCL=21 OLED_CS=22 OLED_RESET=23 OLED_DC=24 SCK=26 MOSI=27 MISO=28"),
    _gpios("sck=26 mosi=27 cs=22 dc=24 reset=23 up=8 down=11 left=10 right=12 ok=9 back=7"),
)
PICOSYSTEM = Board(
    "pimoroni_picosystem",
    _gpios(
        "GP0=0 GP1=1 LCD_RESET=4 LCD_CS=5 LCD_SCLK=6 LCD_MOSI=7 LCD_DC=9 BACKLIGHT=12 "
        "SW_Y=16 SW_X=17 SW_A=18 SW_B=19 SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22 SW_UP=23"
    ),
    _gpios("sck=6 mosi=7 cs=5 dc=9 reset=4 up=23 down=20 left=22 right=21 ok=18 back=19"),
)
BADGER = Board(
    "pimoroni_badger2040",
    _gpios(
        "GP0=0 GP1=1 SDA=4 SCL=5 EN_3V3=10 SW_DOWN=11 SW_A=12 SW_B=13 SW_C=14 SW_UP=15 MISO=16 "
        "INKY_CS=17 SCK=18 MOSI=19 INKY_DC=20 INKY_RST=21 USER_SW=23 INKY_BUSY=26"
    ),
    _gpios(
        "sck=18 mosi=19 cs=17 dc=20 reset=21 busy=26 latch=10 up=15 down=11 left=12 right=14 ok=13"
    ),
    pressed_level=True,
)
