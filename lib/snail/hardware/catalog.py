"""Every panel and every way of reading buttons that settings.toml can name."""

from __future__ import annotations


class PanelType:
    """`driver` names a module of this package, whose `start(wiring, **options)` gives the Panel.

    `settings` come with the panel, such as the pins of one that plugs straight onto a Pico.
    """

    def __init__(self, driver: str, settings: str = "", **options: int | str) -> None:
        self.driver = driver
        self.settings = settings
        self.options = options


_WAVESHARE_PINS = "dc=GP8 cs=GP9 sck=GP10 mosi=GP11 reset=GP12 "

PANELS = {
    "oled": PanelType("ssd1306", "spi_mhz=8", bus="spi"),
    "oled-i2c": PanelType("ssd1306", bus="i2c"),
    "sh1106": PanelType("sh1106", bus="spi"),
    "sh1106-i2c": PanelType("sh1106", bus="i2c"),
    "eink29": PanelType("epd", chip="SSD1680", width=296, height=128),
    "eink213": PanelType("epd", chip="SSD1680", width=250, height=122),
    "eink154": PanelType("epd", chip="SSD1681", width=200, height=200),
    "eink42": PanelType("epd", chip="SSD1683", width=300, height=400),
    "weact29": PanelType("waveshare29"),
    "waveshare29": PanelType("waveshare29", _WAVESHARE_PINS + "busy=GP13"),
    "waveshare-lcd13": PanelType(
        "st7789",
        _WAVESHARE_PINS + "backlight=GP13 spi_mhz=32 "
        "up=GP2 down=GP18 left=GP16 right=GP20 ok=GP15 back=GP17",
    ),
    "uc8151": PanelType("uc8151"),
    "badger2350-eink": PanelType("badger2350"),
    "magtag-eink": PanelType("magtag"),
    "builtin": PanelType("builtin"),
    "builtin-lcd": PanelType("lcd"),
}

SCANNERS = {"pins": "pin_scanner", "register": "shift_register", "stick": "stick"}
"""For each value of SNAIL_BUTTONS, the module whose `start(wiring)` gives the Scanner."""
