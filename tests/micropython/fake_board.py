"""Runs a drive's boot.py and code.py on a fake board. The same file runs on both Pythons.

It starts in the drive's folder, follows plan.json, and prints a JSON line for each bus transfer
and each event of the shell.
"""
# ruff: noqa: PTH109, PTH123  (MicroPython has no pathlib)

import binascii
import builtins
import gc
import io
import json
import os
import sys

ROOT = os.getcwd()
sys.path.insert(0, "lib")
with open("plan.json") as file:
    PLAN = json.load(file)
now = busy_until = 0
levels = {}


class Space:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Anything:
    """Stands for hardware that is only set up, never read."""

    def __init__(self, *arguments, **options):
        pass

    def __getattr__(self, name):
        return Anything


def emit(*event):
    print(json.dumps(event))


def sleep(seconds):
    global now
    now += max(1, round(seconds * 1000))
    if now > PLAN["until"]:
        raise KeyboardInterrupt


def transfer(is_data, data):
    global busy_until
    if not is_data and bytes(data) == b"\x20":  # an e-ink refresh begins
        busy_until = now + 400
    emit("bus", is_data, binascii.hexlify(data).decode())


class Pin:
    def __init__(self, name):
        self.name = name


class DigitalInOut(Anything):
    def __init__(self, pin):
        self._name = pin.name

    def _set(self, level):
        levels[self._name] = level

    value = property(lambda self: self._name == "GP22" and now < busy_until, _set)

    def switch_to_output(self, value=False, **options):
        self._set(value)


class SPI(Anything):
    def write(self, data, start=0, end=None):
        transfer(bool(levels["GP20"]), data[start:end])


class FourWire(Anything):
    def send(self, command, data, **options):
        transfer(False, bytes((command,)))
        transfer(True, data)


class BusDisplay(Anything):
    def __init__(self, bus, sequence, **options):
        """Each command of the sequence is followed by a count, and by that many arguments."""
        while sequence:
            end = 2 + sequence[1]
            transfer(False, sequence[:1] + sequence[2:end])
            sequence = sequence[end:]


class Keys(Anything):
    overflowed = False

    def __init__(self, pins, **options):
        self.events = self

    def get(self):
        if PLAN["keys"] and PLAN["keys"][0][0] <= now:
            _, number, pressed = PLAN["keys"].pop(0)
            return Space(key_number=number, pressed=pressed, released=not pressed)
        return None

    def clear(self):
        while self.get():
            pass


def on_drive(function):
    def call(path, *rest):
        return function(ROOT + path if path[0] == "/" and ROOT not in path else path, *rest)

    return call


def format_exception(error):
    text = io.StringIO()
    sys.print_exception(error, text)
    return [text.getvalue()]


def decompress(data, bits):
    import deflate

    return deflate.DeflateIO(io.BytesIO(data), deflate.RAW, -bits).read()


def install():
    modules = {name: Anything() for name in PLAN["hardware"] + ["audioio"]}
    if sys.implementation.name == "micropython":
        sys.modules["__future__"] = Space(annotations=True)  # CircuitPython has it built in
        collect = gc.collect
        modules["zlib"] = Space(decompress=decompress)
        modules["traceback"] = Space(format_exception=format_exception)
    else:
        __import__("traceback")  # while `os` is still the real one
        # A board never evaluates annotations.
        lazy, standard = __import__("__future__").annotations.compiler_flag, compile
        builtins.compile = lambda *arguments, **options: standard(*arguments, flags=lazy)
        collect = Anything  # a real one would only take time
        modules["typing"] = None  # importing it fails, as on a board
        modules["micropython"] = Space(const=lambda value: value)
    files = {name: on_drive(getattr(os, name)) for name in ("listdir", "mkdir", "remove", "stat")}
    pins = {f"GP{number}": Pin(f"GP{number}") for number in range(29)}
    modules.update(
        board=Space(board_id="raspberry_pi_pico", **pins),
        busdisplay=Space(BusDisplay=BusDisplay),
        busio=Space(SPI=SPI),
        digitalio=Space(DigitalInOut=DigitalInOut, Direction=Anything(), Pull=Anything()),
        fourwire=Space(FourWire=FourWire),
        gc=Space(collect=collect, enable=gc.enable, mem_free=lambda: 100_000),
        keypad=Space(Keys=Keys),
        microcontroller=Space(
            Pin=Pin,
            ResetReason=Space(WATCHDOG=1),
            cpu=Space(reset_reason=0),
            nvm=bytearray(b"\xff" * 4096),
        ),
        os=Space(
            getenv=lambda _, default=None: default,
            sync=lambda: None,
            statvfs=lambda _: (512, 512, 2000, 900, 900),
            **files,
        ),
        random=__import__("portable_random").PortableRandom(1),
        storage=Space(remount=Anything, getmount=lambda _: Space(readonly=False)),
        supervisor=Space(
            ticks_ms=lambda: now, runtime=Anything(), RunReason=Space(SUPERVISOR_RELOAD=1)
        ),
        time=Space(
            sleep=sleep,
            monotonic=lambda: now / 1000,
            time=lambda: 946684800,
            localtime=lambda _: (2000, 1, 1),  # a clock that has never been set
        ),
    )
    # The About page shows the version too.
    python = Space(name="fake", version=(1, 0, 0))
    modules["sys"] = Space(
        implementation=python, platform="RP2040", modules=sys.modules, path=sys.path
    )
    # The shell undoes changes to the builtins, so it is shown only some that this file leaves.
    names = "list", "eval", "zip", "getattr", "delattr", "MemoryError"
    modules["builtins"] = Space(**{name: getattr(builtins, name) for name in names})
    sys.modules.update(modules)
    builtins.ReloadException = type("ReloadException", (BaseException,), {})
    builtins.open = on_drive(open)


def observe(shell, event, detail):
    if event != "tick":
        emit(event, detail)


def run_file(name):
    with open(name) as source:
        exec(compile(source.read(), name, "exec"), {"__name__": "__main__"})
    gc.collect()


install()
for module in PLAN["imports"]:
    before = list(sys.modules)
    __import__(module)
    emit("imported", module)
    for name in list(sys.modules):
        if name not in before:
            del sys.modules[name]
if PLAN["until"]:
    run_file("boot.py")
    __import__("snail.shell").shell.observer = observe
    try:
        run_file("code.py")
    except KeyboardInterrupt:
        emit("stopped", "")
