"""The boards that bring their own display or buttons, for the firmware and the simulator alike.

Pin names and GPIO numbers are those of each board's definition in CircuitPython 10.2.1.
"""

from __future__ import annotations


class Profile:
    def __init__(
        self,
        name: str,
        title: str,
        settings: str,
        gpios: str,
        screen: str = "",
        chip: str = "RP2040",
    ) -> None:
        self.name = name
        """What `--panel` calls the board."""
        self.title = title
        self.settings = settings
        """Its panel and its wires. settings.toml overrules any of them."""
        self.gpios = gpios
        """The number behind each name in its `board` module. Only the simulator needs these."""
        self.screen = screen
        """The controller behind its `board.DISPLAY`, if that is the panel."""
        self.chip = chip


_BADGER_SETTINGS = (
    "panel=uc8151 sck=SCK mosi=MOSI cs=INKY_CS dc=INKY_DC reset=INKY_RST busy=INKY_BUSY spi_mhz=12 "
    "latch=ENABLE_DIO up=SW_UP down=SW_DOWN left=SW_A right=SW_C ok=SW_B back=none pressed=high "
    "battery_divider=3 battery_kind=other "
)
_BADGER_GPIOS = (
    "TX=0 RX=1 GP0=0 GP1=1 SDA=4 SCL=5 EN_3V3=10 SW_DOWN=11 SW_A=12 SW_B=13 SW_C=14 SW_UP=15 "
    "MISO=16 INKY_CS=17 SCK=18 MOSI=19 INKY_DC=20 INKY_RST=21 INKY_BUSY=26 "
)
_PYBADGE_SETTINGS = (
    "panel=builtin-lcd sck=TFT_SCK mosi=TFT_MOSI cs=TFT_CS dc=TFT_DC reset=TFT_RST "
    "backlight=TFT_LITE lcd_orders=a0,c0,00 lcd_spare_rows=0 display_off=28 display_on=29 "
    "battery=A6 battery_divider=2 battery_kind=lipo "
    "register_clock=BUTTON_CLOCK register_data=BUTTON_OUT register_latch=BUTTON_LATCH back=0 ok=1 "
)
_PYBADGE_GPIOS = (  # PB00 is 32
    "SPEAKER=2 A0=2 A1=5 A2=40 A3=41 A4=4 A5=6 A6=33 LIGHT=36 D2=35 D3=34 D5=16 D6=18 D9=19 D10=20 "
    "D11=21 D12=22 LED=23 D13=23 RX=49 TX=48 SDA=12 SCL=13 SCK=17 MISO=54 MOSI=55 "
    "SPEAKER_ENABLE=27 BUTTON_LATCH=32 BUTTON_OUT=62 BUTTON_CLOCK=63 "
    "TFT_LITE=1 TFT_MOSI=47 TFT_SCK=45 TFT_RST=0 TFT_DC=37 "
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
        settings="panel=builtin-lcd sck=LCD_SCLK mosi=LCD_MOSI cs=LCD_CS dc=LCD_DC reset=LCD_RESET "
        "backlight=BACKLIGHT lcd_orders=04,a0,64 lcd_spare_rows=80 display_off=28 display_on=29 "
        "battery=BAT_SENSE battery_divider=3 battery_kind=lipo "
        "up=SW_UP down=SW_DOWN left=SW_LEFT right=SW_RIGHT ok=SW_A back=SW_B",
        gpios="TX=0 RX=1 GP0=0 GP1=1 LCD_RESET=4 LCD_CS=5 LCD_SCLK=6 LCD_MOSI=7 LCD_DC=9 AUDIO=11 "
        "BACKLIGHT=12 LED_R=14 SW_Y=16 SW_X=17 SW_A=18 SW_B=19 "
        "SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22 SW_UP=23 BAT_SENSE=26",
        screen="ST7789",
    ),
    "pimoroni_badger2040": Profile(
        name="badger",
        title="Pimoroni Badger 2040",
        settings=_BADGER_SETTINGS + "battery=VBAT_SENSE",
        gpios=_BADGER_GPIOS + "USER_SW=23 USER_LED=25 VREF_POWER=27 REF_1V2=28 VBAT_SENSE=29",
    ),
    "pimoroni_badger2040w": Profile(
        name="badger-w",
        title="Pimoroni Badger 2040 W",
        settings=_BADGER_SETTINGS + "battery=VOLTAGE_MONITOR",
        gpios=_BADGER_GPIOS + "USER_LED=22 VOLTAGE_MONITOR=29",
    ),
    "pimoroni_badger2350": Profile(
        name="badger2350",
        title="Pimoroni Badger 2350",
        settings="panel=badger2350-eink sck=SCK mosi=MOSI cs=INKY_CS dc=INKY_DC reset=INKY_RST "
        "busy=INKY_BUSY spi_mhz=12 battery=VBAT_SENSE battery_divider=2 battery_kind=lipo "
        "up=SW_UP down=SW_DOWN left=SW_A right=SW_C ok=SW_B back=SW_HOME tx=none rx=none",
        gpios="LED=0 LED1=1 LED2=2 LED3=3 SDA=4 SCL=5 SW_DOWN=6 SW_A=7 SW_B=9 SW_C=10 SW_UP=11 "
        "INKY_BUSY=16 INKY_CS=17 SCK=18 MOSI=19 INKY_DC=20 INKY_RST=21 SW_HOME=22 VBAT_SENSE=26",
        chip="RP2350",
    ),
    "adafruit_magtag_2.9_grayscale": Profile(
        name="magtag",
        title="Adafruit MagTag",
        settings="panel=magtag-eink sck=EPD_SCK mosi=EPD_MOSI cs=EPD_CS dc=EPD_DC reset=EPD_RESET "
        "busy=EPD_BUSY battery=BATTERY battery_divider=2 battery_kind=lipo "
        "left=BUTTON_A up=BUTTON_B down=BUTTON_C right=BUTTON_D ok=none back=none tx=D10 rx=A1",
        gpios="LIGHT=3 BATTERY=4 EPD_BUSY=5 EPD_RESET=6 EPD_DC=7 EPD_CS=8 D10=10 BUTTON_D=11 "
        "BUTTON_C=12 LED=13 BUTTON_B=14 BUTTON_A=15 SPEAKER_ENABLE=16 SPEAKER=17 A1=18 SDA=33 "
        "SCL=34 EPD_MOSI=35 EPD_SCK=36",
        chip="ESP32",
    ),
    "pybadge": Profile(
        name="pybadge",
        title="Adafruit PyBadge",
        settings=_PYBADGE_SETTINGS + "buttons=register right=4 down=5 up=6 left=7",
        gpios=_PYBADGE_GPIOS + "TFT_CS=39",
        screen="ST7735",
        chip="SAMD51",
    ),
    "pygamer": Profile(
        name="pygamer",
        title="Adafruit PyGamer",
        settings=_PYBADGE_SETTINGS + "buttons=stick stick_x=JOYSTICK_X stick_y=JOYSTICK_Y",
        gpios=_PYBADGE_GPIOS + "TFT_CS=44 JOYSTICK_X=39 JOYSTICK_Y=38",
        screen="ST7735",
        chip="SAMD51",
    ),
}
"""By `board.board_id`."""
