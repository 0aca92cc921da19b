"""Pins that a test sets and reads, and the tones on the speaker's."""

from array import array

import pygame
import pytest

from host_sim.errors import UserError
from host_sim.testing import BoardFault, PinState
from host_sim.views.audio import Audio, square_wave

DRAW = "\ndef draw(): pass"
BEEPER = """
import board, digitalio, pwmio
pwm = pwmio.PWMOut(board.%s, variable_frequency=True)
def key(k):
    pwm.duty_cycle = {"up": 0x8000, "right": 0x4000, "down": 0, "left": 0xFFFF}[k]
    pwm.frequency = 440 if k == "up" else 880
def draw(): pass
"""


def test_a_switch_lights_a_led(run_app):
    source = """
        import board, digitalio
        led, switch = digitalio.DigitalInOut(board.LED), digitalio.DigitalInOut(board.GP15)
        led.switch_to_output()
        switch.pull = digitalio.Pull.UP
        def key(k): led.value = not switch.value
        def draw(): pass
    """
    sim = run_app(source)
    assert (sim.pin("GP15"), sim.pin("GP14")) == (PinState("input", True), PinState("free"))
    for level, lit in (False, True), (None, False), (0.4, True), (3.0, False):
        sim.set_pin("GP15", level)
        sim.press("ok")
        assert sim.pin("GP25") == PinState("output", lit)


def test_an_analogue_pin_reads_its_volts_from_the_start(run_app):
    source = "import analogio, board\nknob = analogio.AnalogIn(board.A0)\nfirst = knob.value"
    sim = run_app(source + DRAW, pins={"A0": 3.3})
    sim.set_pin("GP26", 1.1)
    assert (sim.globals["first"], sim.globals["knob"].value) == (65535, 65535 // 3)


def test_a_wrong_pin_or_voltage_is_named(boot):
    with pytest.raises(UserError, match="no pin 'GP99'. Use GP0"):
        boot(pins={"GP99": True})
    with pytest.raises(UserError, match="cannot take 5 V"):
        boot().set_pin("GP9", 5)


@pytest.mark.parametrize("pin", ["GP2", "GP17", "GP18"])
def test_the_pins_of_buttons_and_panel_are_in_use(run_app, pin):
    with pytest.raises(BoardFault, match=f"{pin} in use"):
        run_app(f"import board, digitalio\ndigitalio.DigitalInOut(board.{pin})" + DRAW)


def test_an_apps_own_keypad_sees_a_pin(run_app):
    source = "import board, keypad\nkeys = keypad.Keys([board.GP9], value_when_pressed=False)"
    sim = run_app(source + DRAW)
    sim.wait(100)
    sim.set_pin("GP9", False)
    sim.wait(100)
    assert sim.globals["keys"].events.get().pressed


def test_a_library_talks_to_an_i2c_device(run_app):
    source = """
        import board, busio
        from adafruit_bus_device.i2c_device import I2CDevice
        bus, reading = busio.I2C(board.GP9, board.GP8), bytearray(2)
        with I2CDevice(bus, 0x48) as sensor:
            sensor.write_then_readinto(b"\\5", reading)
            found = bus.scan()
        def draw(): pass
    """
    sim = run_app(source, i2c={0x48: lambda written, count: (written + b"\x80")[:count]})
    assert (sim.globals["reading"], sim.globals["found"]) == (b"\5\x80", [0x48])


def test_uart_and_spi_carry_bytes_both_ways(run_app):
    source = """
        import board, busio
        uart = busio.UART(board.GP0, board.GP1, timeout=0)
        spi = busio.SPI(board.GP10, board.GP11, board.GP12)
        def key(k):
            answer = bytearray(3)
            spi.try_lock()
            spi.write_readinto(uart.readline(), answer)
            uart.write(answer)
        def draw(): pass
    """
    sim = run_app(source)
    sim.send("GP1", b"hi\nmore")
    sim.send("GP12", b"ok")
    sim.press("ok")
    assert (sim.received("GP11"), sim.received("GP0")) == (b"hi\n", b"ok\0")


def test_a_dropped_pwm_runs_until_the_next_collection(run_app):
    source = """
        import board, gc, pwmio
        def key(k):
            if k == "up":
                pwmio.PWMOut(board.GP9, duty_cycle=0xFFFF // 5)
            else:
                gc.collect()
        def draw(): pass
    """
    sim = run_app(source)
    sim.press("up")
    assert sim.pin("GP9") == PinState("pwm", None, 500, 0.2)
    sim.press("down")
    assert sim.pin("GP9").use == "free"


@pytest.fixture
def beeper(run_app):
    return run_app(BEEPER % "GP15", settings={"SNAIL_PIN_SPEAKER": "gp15"})


def test_tones_are_decoded_from_the_speakers_pin(beeper):
    began = beeper.now
    for button, ms in ("up", 300), ("right", 200), ("down", 100), ("left", 100), ("up", 400):
        beeper.press(button)
        beeper.wait(ms - 50)
    starts, pitches, lengths = zip(*beeper.sounds, strict=True)
    assert pitches == (440, 880, 440)
    assert [start - began for start in starts] == pytest.approx([0, 300, 700], abs=15)
    assert lengths == pytest.approx([300, 200, 400], abs=15)
    heard = beeper.sounds
    beeper.reboot()
    beeper.wait(500)
    assert beeper.sounds == heard


def test_pwm_on_another_pin_is_no_sound(run_app):
    sim = run_app(BEEPER % "GP14", settings={"SNAIL_PIN_SPEAKER": "GP15"})
    sim.press("up")
    assert (sim.pin("GP14").hz, sim.sounds) == (440, [])


def test_a_picosystem_has_its_own_speaker(run_app):
    sim = run_app(BEEPER % "AUDIO", "picosystem")
    sim.press("up")
    assert [sound.hz for sound in sim.sounds] == [440]


def test_a_macropad_is_silent_until_its_amplifier_is_on(run_app):
    amplifier = "amplifier = digitalio.DigitalInOut(board.SPEAKER_ENABLE)"
    sim = run_app(BEEPER % "SPEAKER" + amplifier, "macropad")
    sim.press("up")
    assert sim.sounds == []
    sim.globals["amplifier"].switch_to_output(True)
    sim.wait(100)
    assert [sound[1:] for sound in sim.sounds] == [(440, 100)]


@pytest.mark.parametrize("hz", [20, 440, 4186])
def test_the_wave_has_the_tones_pitch(hz):
    samples = array("h", square_wave(hz))
    falls = sum(a > b for a, b in zip(samples, samples[1:], strict=False))
    assert falls * 44_100 / len(samples) == pytest.approx(hz, rel=0.001)


def test_the_mixer_plays_while_the_speaker_does(beeper, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    audio, playing = Audio(), []
    for button in "down", "up", "down":
        beeper.press(button)
        audio.follow(beeper.machine.speaker)
        channel = pygame.mixer.get_init() and pygame.mixer.Channel(0)
        playing.append(channel.get_sound().get_raw() if channel and channel.get_busy() else None)
    pygame.mixer.quit()
    assert playing == [None, square_wave(440), None]


def test_a_pc_without_sound_plays_on(beeper, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    beeper.press("up")
    Audio().follow(beeper.machine.speaker)
    assert pygame.mixer.get_init() is None
