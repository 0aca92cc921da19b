"""The boards that bring their own display or buttons, for the firmware and the simulator alike.

Pin names and GPIO numbers are those of each board's definition in CircuitPython 10.2.1.
"""

from __future__ import annotations


class Profile:
    def __init__(self, name: str, title: str, settings: str, gpios: str, screen: str = "") -> None:
        self.name = name
        """What `--panel` calls the board."""
        self.title = title
        self.settings = settings
        """Its panel and its wires. settings.toml overrules any of them."""
        self.gpios = gpios
        """The number behind each name in its `board` module. Only the simulator needs these."""
        self.screen = screen
        """The controller behind its `board.DISPLAY`, if that is the panel."""


_BADGER_SETTINGS = (
    "panel=uc8151 sck=SCK mosi=MOSI cs=INKY_CS dc=INKY_DC reset=INKY_RST busy=INKY_BUSY spi_mhz=12 "
    "latch=ENABLE_DIO up=SW_UP down=SW_DOWN left=SW_A right=SW_C ok=SW_B back=none pressed=high"
)
_BADGER_GPIOS = (
    "TX=0 RX=1 GP0=0 GP1=1 SDA=4 SCL=5 EN_3V3=10 SW_DOWN=11 SW_A=12 SW_B=13 SW_C=14 SW_UP=15 "
    "MISO=16 INKY_CS=17 SCK=18 MOSI=19 INKY_DC=20 INKY_RST=21 INKY_BUSY=26 "
)

PROFILES = {
    "adafruit_feather_rp2040_thinkink": Profile(
        name="thinkink",
        title="Adafruit Feather RP2040 ThinkInk",
        settings="panel=eink213 sck=EPD_SCK mosi=EPD_MOSI cs=EPD_CS dc=EPD_DC reset=EPD_RESET "
        "busy=EPD_BUSY up=D5 down=D6 left=D9 right=D10 ok=D11 back=D12",
        gpios="A0=26 A1=27 A2=28 A3=29 D0=1 D1=0 D4=4 D5=5 D6=6 D9=9 D10=10 D11=11 D12=12 D13=13 "
        "LED=13 D24=24 D25=25 SCK=14 MOSI=15 MISO=8 SDA=2 SCL=3 BUTTON=7 TX=0 RX=1 "
        "EPD_BUSY=16 EPD_RESET=17 EPD_DC=18 EPD_CS=19 EPD_SCK=22 EPD_MOSI=23",
    ),
    "adafruit_macropad_rp2040": Profile(
        name="macropad",
        title="Adafruit MacroPad RP2040",
        settings="panel=builtin sck=SCK mosi=MOSI cs=OLED_CS dc=OLED_DC reset=OLED_RESET "
        "display_off=AE display_on=AF up=KEY8 down=KEY11 left=KEY10 right=KEY12 ok=KEY9 back=KEY7 "
        "tx=SDA rx=SCL",
        gpios="KEY1=1 KEY2=2 KEY3=3 KEY4=4 KEY5=5 KEY6=6 KEY7=7 KEY8=8 KEY9=9 KEY10=10 KEY11=11 "
        "KEY12=12 BUTTON=0 LED=13 SPEAKER_ENABLE=14 SPEAKER=16 SDA=20 SCL=21 "
        "OLED_CS=22 OLED_RESET=23 OLED_DC=24 SCK=26 MOSI=27 MISO=28",
        screen="SH1106",
    ),
    "pimoroni_picosystem": Profile(
        name="picosystem",
        title="Pimoroni PicoSystem",
        settings="panel=builtin sck=LCD_SCLK mosi=LCD_MOSI cs=LCD_CS dc=LCD_DC reset=LCD_RESET "
        "display_off=28 display_on=29 "
        "up=SW_UP down=SW_DOWN left=SW_LEFT right=SW_RIGHT ok=SW_A back=SW_B",
        gpios="TX=0 RX=1 GP0=0 GP1=1 LCD_RESET=4 LCD_CS=5 LCD_SCLK=6 LCD_MOSI=7 LCD_DC=9 AUDIO=11 "
        "BACKLIGHT=12 LED_R=14 SW_Y=16 SW_X=17 SW_A=18 SW_B=19 "
        "SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22 SW_UP=23",
        screen="ST7789",
    ),
    "pimoroni_badger2040": Profile(
        name="badger",
        title="Pimoroni Badger 2040",
        settings=_BADGER_SETTINGS,
        gpios=_BADGER_GPIOS + "USER_SW=23 USER_LED=25",
    ),
    "pimoroni_badger2040w": Profile(
        name="badger-w",
        title="Pimoroni Badger 2040 W",
        settings=_BADGER_SETTINGS,
        gpios=_BADGER_GPIOS + "USER_LED=22",
    ),
}
"""By `board.board_id`."""
