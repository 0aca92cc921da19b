"""Playing: the controls, the panels, sound and saves."""

import io

from PIL import Image, ImageSequence
from playwright.sync_api import expect

from host_sim.devices.catalog import BUTTONS, LAYOUTS, handheld
from host_sim.drive.build import ROOT
from host_sim.testing import Simulator
from tests.web.visitor import KEY_LOG, app, link, one_bit

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def test_the_gallery_shows_every_app_and_opens_it(visit):
    visitor = visit()
    visitor.sees("Snailbox")
    cards = visitor.page.locator(".card")
    names = {card.get_attribute("href").removeprefix("#play/") for card in cards.all()}
    assert names == {path.stem for path in (ROOT / "apps").glob("*.py")}
    pictures = cards.locator("img").evaluate_all("all => all.map(it => [it.naturalWidth, it.src])")
    assert {width for width, _ in pictures} == {128}
    assert len({source for _, source in pictures}) == len(names)

    cards.filter(has_text="Billy").click()
    visitor.sees("$500")
    visitor.page.keyboard.press("Escape")  # the click has given the handheld the keys
    visitor.sees("Snailbox")
    expect(visitor.page).to_have_url(visitor.url + "#play")


def test_keyboard_mouse_and_gamepad_press_the_buttons(visit):
    visitor = visit(link(KEY_LOG))
    page = visitor.page
    visitor.sees("keys .")
    visitor.press(*BUTTONS)
    visitor.sees("keys up down left right ok back.")

    visitor.click("Restart")
    visitor.sees("keys .")
    for name in "Up", "Down", "Left", "Right", "OK", "Back":
        visitor.click(name)
    visitor.sees("keys up down left right ok back.")

    visitor.click("Restart")
    visitor.sees("keys .")
    page.evaluate(
        """async () => {
          const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
          const pad = { buttons, axes: [0, 0] };
          navigator.getGamepads = () => [null, pad];
          dispatchEvent(new Event("gamepadconnected"));
          const frame = () => new Promise(requestAnimationFrame);
          for (const number of [12, 0, 1]) {
            buttons[number].pressed = true;
            await frame();
            buttons[number].pressed = false;
            await frame();
          }
          for (const axes of [[-0.9, 0.2], [0.2, 0.1]]) {
            pad.axes = axes;
            await frame();
          }
        }"""
    )
    visitor.sees("keys up ok back left")


def test_a_held_key_is_held_until_the_window_loses_the_focus(visit):
    source = """
        def start():
            snail.every(30)
        def draw():
            snail.text("held" if snail.held("left") else "free")
    """
    visitor = visit(link(source))
    visitor.sees("free")
    visitor.page.keyboard.down("ArrowLeft")
    visitor.sees("held")
    visitor.page.evaluate("dispatchEvent(new Event('blur'))")
    visitor.sees("free")


def test_on_a_phone_taps_and_swipes_steer_and_nothing_overflows(visit):
    visitor = visit(link(KEY_LOG), **PHONE)
    page = visitor.page
    visitor.sees("keys .")
    visitor.screen().scroll_into_view_if_needed()
    box = visitor.screen().bounding_box()
    touch = visitor.context.new_cdp_session(page)

    def stroke(*places):
        for number, (x, y) in enumerate(places):
            point = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
            kind = "touchMove" if number else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.clock.install()
    page.clock.pause_at("2100-01-01")  # or on a slow PC a tap would become a hold
    for place in (0.5, 0.5), (0.1, 0.5), (0.5, 0.9):
        stroke(place)
    stroke((0.1, 0.8), (0.3, 0.8), (0.5, 0.8), (0.5, 0.2))  # one stroke that turns a corner
    page.get_by_role("button", name="Back").tap()
    visitor.sees("keys ok left down right up back.")
    page.clock.resume()

    for view in "play", "write", "install":
        visitor.go(f"#{view}")
        expect(page.locator(f"#{view}")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_one_app_runs_on_every_panel_side_by_side(visit):
    visitor = visit(link(KEY_LOG), reduced_motion="reduce")
    visitor.page.get_by_label("Side by side").check()
    for panel in LAYOUTS:
        visitor.sees("keys .", panel)
        # E-ink drops a press that is made before its first picture is on the glass.
        with Simulator("probe", panel, files={"apps/probe.py": app(KEY_LOG)}) as sim:
            visitor.shows(sim.picture, panel)
    visitor.press("left")
    for panel in LAYOUTS:
        with Simulator("probe", panel, files={"apps/probe.py": app(KEY_LOG)}) as sim:
            sim.press("left")
            visitor.shows(sim.picture, panel)

    visitor.page.get_by_label("Side by side").uncheck()
    visitor.page.get_by_role("radio", name="LCD 240×240").check()
    visitor.page.reload()
    visitor.sees("keys .", "picosystem")
    expect(visitor.page.locator("canvas")).to_have_count(1)


def test_e_ink_flashes_and_takes_its_real_time(visit):
    source = """
        times = []
        def start():
            snail.every(10)
        def tick():
            times.append(snail.now())
        def draw():
            snail.text("ticks %d" % len(times))
            if len(times) == 2:
                print(times[0], times[1] - times[0])
    """
    script = """
        if (origin !== "null") localStorage["snailbox/panels"] = "eink42";
        window.flashes = 0;
        const { putImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
          flashes += image.data.every((level, at) => at % 4 || level < 128);
          putImageData.call(this, image, ...place);
        };
    """
    visitor = visit(link(source), script)
    expect(visitor.page.locator("#printed")).not_to_be_empty()
    full, partial = map(int, visitor.page.locator("#printed").inner_text().split()[:2])
    glass = handheld("eink42").controller(lambda: 0).glass
    assert full >= glass.full_ms and partial >= glass.partial_ms
    assert visitor.page.evaluate("flashes") >= 2


def test_a_tone_is_heard_unless_sound_is_off(visit):
    source = """
        presses = 0
        def key(k):
            global presses
            presses += 1
            snail.tone(440 * presses, 60)
        def draw():
            snail.text("pressed %d" % presses)
    """
    script = """
        window.heard = [];
        for (const name of ["setValueAtTime", "setTargetAtTime"]) {
          const real = AudioParam.prototype[name];
          AudioParam.prototype[name] = function (value, ...rest) {
            heard.push(value);
            return real.call(this, value, ...rest);
          };
        }
    """
    visitor = visit(link(source), script)
    visitor.sees("pressed 0")
    visitor.press("ok")
    visitor.sees("pressed 1")
    visitor.page.wait_for_function("() => heard.at(-1) === 0")
    pitch, loud, quiet = visitor.page.evaluate("heard.splice(0).slice(-3)")
    assert (pitch, quiet) == (440, 0) and loud > 0

    visitor.page.get_by_label("Sound").uncheck()
    visitor.press("ok")
    visitor.sees("pressed 2")
    assert not any(visitor.page.evaluate("heard"))


def test_an_app_that_used_pins_is_followed_by_a_fresh_board(visit):
    source = """
        import board, digitalio
        lamp = digitalio.DigitalInOut(board.LED)
        lamp.switch_to_output(True)
        def draw():
            snail.text("lamp %s" % lamp.value)
    """
    visitor = visit(link(source))
    visitor.sees("lamp True")
    with visitor.page.expect_worker():
        visitor.press("back")
    visitor.sees("Snailbox")


def test_saves_last_across_visits_and_panels_and_tabs(visit):
    visitor = visit("#play/timer")
    visitor.sees("5:00")
    visitor.press("up", "ok")
    visitor.sees("pause")
    visitor.page.get_by_role("radio", name="LCD 240×240").check()
    visitor.sees("6:00", "picosystem")

    later = visitor.another_tab("#play/timer")
    later.sees("6:00", "picosystem")
    later.press("up", "ok")
    later.sees("pause", "picosystem")
    later.go("#play")
    later.sees("Snailbox", "picosystem")
    later.page.close()
    visitor.page.evaluate("dispatchEvent(new Event('focus'))")
    visitor.sees("7:00", "picosystem")


def test_a_png_and_a_gif_hold_what_the_screen_showed(visit):
    visitor = visit(link(KEY_LOG))
    visitor.sees("keys .")
    first = visitor.picture()
    name, png = visitor.download("Save PNG")
    assert name == "probe.png"
    assert one_bit(Image.open(io.BytesIO(png))).tobytes() == first.resize((512, 256)).tobytes()

    visitor.click("Record GIF")
    visitor.page.wait_for_timeout(50)
    visitor.press("up")
    visitor.sees("keys up.")
    shown = [first, visitor.picture()]
    name, gif = visitor.download("Save GIF")
    frames = [one_bit(it).tobytes() for it in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]
    assert name == "probe.gif"
    assert frames == [it.resize((512, 256)).tobytes() for it in shown]


def test_every_view_works_by_keyboard_alone_with_labelled_controls(visit):
    visitor = visit()
    page = visitor.page
    visitor.sees("Snailbox")

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("it => document.activeElement.matches(it)", selector):
                return
            if page.evaluate("document.activeElement.matches('.cm-content')"):
                page.keyboard.press("Escape")
        raise AssertionError(f"Tab never reaches {selector}")

    def unlabelled():
        nodes = visitor.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        roles = {"button", "checkbox", "radio", "combobox", "textbox", "searchbox", "link", "image"}
        controls = [it for it in nodes if it.get("role", {}).get("value") in roles]
        assert len(controls) > 5
        return [it for it in controls if not it["name"]["value"].strip()]

    tab_to("[href='#play/billy']")
    page.keyboard.press("Enter")
    visitor.sees("$500")
    assert not unlabelled()
    tab_to("nav [href='#write']")
    page.keyboard.press("Enter")
    visitor.sees("Rolls 0")
    tab_to("#handheld")  # by way of the editor, which must not trap the focus
    page.keyboard.press("Enter")
    visitor.sees("Rolls 1")
    assert not unlabelled()
    tab_to("nav [href='#install']")
    page.keyboard.press("Enter")
    expect(page.locator("#wiring table")).to_be_visible()
    assert not unlabelled()
    tab_to("#zip")

    colours = set()
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2
