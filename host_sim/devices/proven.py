"""The commands and values that drivers known to work on each glass send to it.

A model reports anything else as misuse, so that the firmware cannot come to rely on a reading of
a datasheet that nobody has seen work. docs/boards.md names the drivers.
"""

from collections.abc import Mapping

Proven = Mapping[int, tuple[bytes, ...] | None]
"""For each command, the arguments that are known. None allows any, as for pixels and addresses."""


def _sends(*drivers: str) -> Proven:
    """Each word is a command in hexadecimal: "12" alone, "11=03" with arguments, "24=*" with any.

    "b0-b7" is a range of commands, and "22=f7,fc" has two known values.
    """
    known: dict[int, tuple[bytes, ...] | None] = {}
    for word in " ".join(drivers).split():
        commands, _, values = word.partition("=")
        first, _, last = commands.partition("-")
        for command in range(int(first, 16), int(last or first, 16) + 1):
            before = known.get(command, ())
            anything = values == "*" or before is None
            more = () if anything else tuple(bytes.fromhex(value) for value in values.split(","))
            known[command] = None if anything else (before or ()) + more
    return known


SSD1306 = _sends(
    "ae af 20=00 21-22=* 81=* a1 a6 c8 a8=3f d5=80 d9=f1 da=12 db=40 8d=14",  # Adafruit
    "d3=00 40 a4",  # luma.oled
    "20=01 a0 c0 8d=10 e3",  # py-gaugette, and the datasheet's no-operation for finding the address
)
SH1106 = _sends(
    "ae af 00-1f b0-b7 81=* d5=80 a8=3f d3=00 40 ad=8b a1 c8",  # CircuitPython
    "da=12 d9=1f db=20 20 33 a6 a4",  # CircuitPython, for the MacroPad
    "d5=f0 d9=22 8d",  # luma.oled
    "a0 c0 e3",  # py-gaugette, and the no-operation
)

_ST7789_COMMON = (
    "01 11 21 28 29 2a-2c=* 3a=05 b2=0c0c003333 c0=2c c2=01 c3=12 c4=20 c6=0f d0=a4a1 "
    "e0=d0040d11132b3f544c180d0b1f23 e1=d0040c11132c3f44512f1f1f2023"
)
PICOSYSTEM = _sends(
    _ST7789_COMMON,
    "35=00 36=04 b7=14 bb=37",  # CircuitPython
    "36=a0,64",  # Pimoroni's st7789, for its 240 x 240 glass
)
WAVESHARE_LCD13 = _sends(
    _ST7789_COMMON,
    "36=70,00 b7=35 bb=19",  # Waveshare
    "3a=06",  # luma.lcd
    "13 3a=55 36=08,c0",  # Adafruit
)
PYBADGE = _sends(
    "01 11 13 29 2a-2c=* 36=a0 3a=05 b1-b2=012c2d b3=012c2d012c2d b4=07 c0=a20284 c1=c5 c2=0a00",
    "c3=8a2a c4=8aee c5=0e e0=021c07123732292d29252b3900010310",
    "e1=031d07062e2c292d2e2e373f00000210",  # CircuitPython
    "20 28 36=c0,00,60",  # Adafruit's Arduino library
    "3a=06 e0=0f1a0f182f2820221f1b233700070210 e1=0f1b0f17332c292e3030393f00070310",  # luma.lcd
)

_SSD16XX_COMMON = "10=01 11=03 12 18=80 20 22=f7,83 24=* 26=* 44-45=* 4e-4f=*"
_ADAFRUIT_SSD1680 = "03=17 04=410032 2c=36 3c=05 21=0000 22=f4"  # it leaves 0x21 as it is at reset
_WAVESHARE_UPLOAD = "03=17 3f=22,02 04=410032,41b032 37=00000000004000000000 3c=80 22=c7,c0"
_CALEPD = "11=01"
_GXEPD2_SSD1680 = "3c=05 21=0080"

GDEY029T94 = _sends(_SSD16XX_COMMON, "01=270100 22=fc", _CALEPD, _GXEPD2_SSD1680, _ADAFRUIT_SSD1680)
GDEY0213B74 = _sends(
    _SSD16XX_COMMON,
    "01=f90000 22=fc",
    _CALEPD,
    _GXEPD2_SSD1680,
    _ADAFRUIT_SSD1680,
    "3c=80 22=ff",  # Waveshare's epd2in13_V4
)
GDEY0154D67 = _sends(
    _SSD16XX_COMMON,
    "01=c70000 3c=05 22=fc",  # GxEPD2 and Adafruit
    _WAVESHARE_UPLOAD,
    "01=c70001 11=01 3c=01 2c=20,28 22=b1,cf 32=*",  # Waveshare's epd1in54_V2
)
GDEY042T81 = _sends(
    _SSD16XX_COMMON,
    "01=2b0100 3c=01 21=4000,0000 22=fc",  # GxEPD2
    _CALEPD,
    "3c=05,80 22=ff",  # Adafruit, and Waveshare's epd4in2_V2
)
DEPG0290BS = _sends(
    _SSD16XX_COMMON,
    _GXEPD2_SSD1680,
    "01=270100 32=* 22=cc",  # GxEPD2 and WeAct
)
WAVESHARE_29_V2 = {
    **DEPG0290BS,
    **_sends(_WAVESHARE_UPLOAD, "2c=36 3c=05 22=0f,f7,83,cc"),  # Waveshare's epd2in9_V2
}
MAGTAG_FPC_A005 = {**GDEY029T94, **_sends("2e")}  # CircuitPython reads the user ID
MAGTAG_FPC_7519 = {**WAVESHARE_29_V2, **_sends("2e")}


def _badger2350_waveform(repeats: str) -> str:
    levels = "".join(table.ljust(24, "0") for table in ("4068", "a065", "a86540", "aa6550", ""))
    lengths = repeats.join(("020000050a00", "191900020000", "050a00000000", ""))
    return levels + lengths.ljust(168, "0") + "444222222332000000"


BADGER_2350 = _sends(
    "01=070100 03=17 04=41ae32 12 20 22=c7 24=* 26=* 2c=28 44-45=* 4e-4f=*",
    "32=" + ",".join(_badger2350_waveform(f"0{repeats}") for repeats in range(4)),
    "0c 11=01 3f=22",  # Pimoroni alone
    "10=01 11=03 3c=03",  # CircuitPython alone
)


def _pimoroni_tables(*groups: str) -> str:
    """Pimoroni's five tables for one speed, from the timing of its three groups."""
    levels = ["000000", "5460a8", "5460a8", "a86054", "a86054"]
    tables = ["".join(it[2 * at : 2 * at + 2] + groups[at] for at in range(3)) for it in levels]
    sizes = 88, 84, 84, 84, 84
    return " ".join(f"2{n}={table.ljust(sizes[n], '0')}" for n, table in enumerate(tables))


BADGER = _sends(
    "00=b7,97 01=03002b2b2b 02 03=00 04 06=171717 10=* 12 13=* 30=3a 41=00 50=4c 60=22 90=* 91 92",
    _pimoroni_tables("16160d0001", "2323000002", "16160d0001"),  # medium
    _pimoroni_tables("0101020001", "0202000002", "0202030002"),  # turbo
    "07=a5",  # deep sleep, which Adafruit's and Waveshare's drivers for the chip use
)
GDEW029T5 = _sends(
    "02 04 06=171717 10=* 12 13=* 61=800128 90=* 91 92",
    "00=1f0d 50=97",  # Adafruit's Arduino library, for a full refresh
    "00=bf0d 01=03002b2b03 07=a5 30=3a 50=17 82=08",  # GxEPD2, and its partial waveform:
    f"20={'002001000001':0<88}",
    *(
        f"2{n}={push + '2001000001':0<84}"
        for n, push in enumerate(("00", "80", "40", "00"), start=1)
    ),
    "2e",  # CircuitPython, which gets no answer
)
