"""What CircuitPython 10.2.1 has, as the tables of its build for the Raspberry Pi Pico list it."""


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


BUILTINS = _names("""
    bool bytes bytearray complex dict enumerate filter float frozenset int list map memoryview
    object property range reversed set slice str super tuple type zip classmethod staticmethod
    Ellipsis NotImplemented abs all any bin callable compile chr delattr dir divmod eval exec
    getattr setattr globals hasattr hash help hex id input isinstance issubclass iter len locals
    max min next oct open ord pow print repr round sorted sum BaseException ArithmeticError
    AssertionError AttributeError EOFError Exception GeneratorExit ImportError IndentationError
    IndexError KeyboardInterrupt ReloadException KeyError LookupError MemoryError NameError
    NotImplementedError OSError TimeoutError ConnectionError BrokenPipeError OverflowError
    RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit TypeError UnicodeError
    ValueError ZeroDivisionError Warning FutureWarning
""")

STANDARD_MODULES = {
    "__future__": _names("annotations"),
    "array": _names("array"),
    "atexit": _names("register unregister"),
    "binascii": _names("hexlify unhexlify a2b_base64 b2a_base64 crc32"),
    "builtins": BUILTINS,
    "collections": _names("deque namedtuple OrderedDict"),
    "errno": _names("""
        errorcode EPERM ENOENT EIO EBADF EAGAIN ENOMEM EACCES EEXIST ENODEV EISDIR EINVAL ENOSPC
        EROFS EOPNOTSUPP EADDRINUSE ECONNABORTED ECONNRESET ENOBUFS ENOTCONN ETIMEDOUT
        ECONNREFUSED EHOSTUNREACH EALREADY EINPROGRESS
    """),
    "gc": _names("collect disable enable isenabled mem_free mem_alloc"),
    "io": _names("open IOBase StringIO BytesIO"),
    "json": _names("dump dumps load loads"),
    "math": _names("""
        e pi sqrt pow exp log cos sin tan acos asin atan atan2 ceil copysign fabs floor fmod frexp
        ldexp modf isfinite isinf isnan trunc radians degrees
    """),
    "micropython": _names("const"),
    "os": _names("""
        uname chdir getcwd getenv listdir mkdir remove rename rmdir stat statvfs unlink utime sync
        urandom sep
    """),
    "random": _names("seed getrandbits randrange randint choice random uniform"),
    "re": _names("compile match search sub"),
    "select": _names("select poll POLLIN POLLOUT POLLERR POLLHUP"),
    "struct": _names("calcsize pack pack_into unpack unpack_from"),
    "sys": _names("""
        argv version version_info implementation platform byteorder maxsize exit stdin stdout
        stderr modules path
    """),
    "time": _names("monotonic sleep struct_time localtime mktime time monotonic_ns"),
    "traceback": _names("format_exception print_exception"),
    "warnings": _names("warn simplefilter"),
    "zlib": _names("decompress"),
}
"""The modules that CPython has too, each with the little that it holds on a board."""

BOARD_MODULES = _names("""
    adafruit_bus_device adafruit_pixelbuf aesio alarm analogio audiobusio audiocore audiomixer
    audiopwmio bitbangio bitmaptools bitops board busdisplay busio countio digitalio displayio
    epaperdisplay fontio fourwire framebufferio gifio i2cdisplaybus keypad microcontroller msgpack
    neopixel_write nvm onewireio paralleldisplaybus pulseio pwmio rainbowio rotaryio rp2pio rtc
    sdcardio storage supervisor synthio terminalio touchio usb_cdc usb_hid usb_midi vectorio
    watchdog
""") | _names("socketpool ssl wifi")  # the last three are those that a Pico W adds

_TEXT = """
    find rfind index rindex join split splitlines rsplit startswith endswith strip lstrip rstrip
    format replace count partition rpartition center lower upper isspace isalpha isdigit isupper
    islower
"""
_FROZEN = "copy difference intersection isdisjoint issubset issuperset symmetric_difference union"

METHODS: dict[type, frozenset[str]] = {
    str: _names(f"{_TEXT} encode"),
    bytes: _names(f"{_TEXT} hex fromhex decode"),
    bytearray: _names(f"{_TEXT} hex fromhex decode append extend"),
    int: _names("bit_length from_bytes to_bytes"),
    float: _names(""),
    tuple: _names("count index"),
    list: _names("append clear copy count extend index insert pop remove reverse sort"),
    dict: _names("clear copy fromkeys get items keys pop popitem setdefault update values"),
    frozenset: _names(_FROZEN),
    set: _names(f"""
        {_FROZEN} add clear discard difference_update intersection_update pop remove
        symmetric_difference_update update
    """),
    memoryview: _names("cast hex"),
}
DEQUE_METHODS = _names("append appendleft extend pop popleft")

NO_KEYWORDS = _names("int round sum zip pow bytes bytearray str map")
"""Builtins that take keyword arguments on a PC, and none on a board."""

NO_KEYWORD_METHODS = _names("split rsplit encode decode replace hex")
