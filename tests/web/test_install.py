"""The zip is `snail build`'s drive, and a picked folder ends as `snail install` would leave it.

No test can work the browser's own picker. It is made to give a folder of the browser's private
file system, which has the same interface.
"""

import base64
import gzip
import io
import zipfile

import pytest
from playwright.sync_api import expect

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive import build, record
from host_sim.usb.change import NOTE
from tests.web.visitor import app, link

PICKER = """
    window.picked = 0;
    window.folder = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("CIRCUITPY", { create: true });
    window.showDirectoryPicker = () => { picked += 1; return folder(); };
"""
PUT = """async (files) => {
  await Promise.all(Object.entries(files).map(async ([path, data]) => {
    let place = await folder();
    const parts = path.split("/"), name = parts.pop();
    for (const part of parts) place = await place.getDirectoryHandle(part, { create: true });
    const file = await (await place.getFileHandle(name, { create: true })).createWritable();
    await file.write(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
    await file.close();
  }));
}"""
GET = """async () => {
  const files = {};
  async function walk(place, prefix) {
    await Promise.all((await Array.fromAsync(place.values())).map(async (it) => {
      if (it.kind === "directory") return walk(it, `${prefix}${it.name}/`);
      const data = new Uint8Array(await (await it.getFile()).arrayBuffer());
      const letters = Array.from(data, (byte) => String.fromCharCode(byte));
      files[prefix + it.name] = btoa(letters.join(""));
    }));
  }
  await walk(await folder(), "");
  return files;
}"""
PBM = b"P1\n2 2\n1 0 0 1\n"


def boot_out(board="raspberry_pi_pico", version="10.2.1"):
    banner = f"Adafruit CircuitPython {version} on 2026-01-01; A Board with rp2040"
    return {"boot_out.txt": f"{banner}\r\nBoard ID:{board}\r\n".encode()}


def put(visitor, files):
    visitor.page.evaluate(PUT, {path: base64.b64encode(it).decode() for path, it in files.items()})


def get(visitor):
    return {path: base64.b64decode(it) for path, it in visitor.page.evaluate(GET).items()}


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def differences(one, other):
    return sorted(path for path in {*one, *other} if one.get(path) != other.get(path))


def begin_install(visitor, panel):
    visitor.page.get_by_label("Choose your panel").select_option(panel)
    visitor.click("Write to CIRCUITPY…")


def confirm(visitor, action):
    visitor.click(action)
    visitor.is_told("Every file was copied and read back")
    visitor.click("Close")


def test_each_panel_has_its_wiring_and_the_zip_of_snail_build(visit, snail_command, tmp_path):
    visitor = visit("#install")
    chooser = visitor.page.get_by_label("Choose your panel")
    expect(chooser.locator("option")).to_have_count(len(HANDHELDS))
    for panel, handheld in HANDHELDS.items():
        chooser.select_option(panel)
        pins = visitor.page.locator("#wiring td:nth-child(2)").all_inner_texts()
        wired = [gpio for role, gpio in handheld.wires.items() if role != "latch"]
        assert [handheld.pins[pin] for pin in pins if pin not in ("3V3", "GND")] == wired

    for panel in "oled", "eink29", "picosystem":
        chooser.select_option(panel)
        assert snail_command("build", tmp_path / panel, "--panel", panel)[0] == 0
        with zipfile.ZipFile(io.BytesIO(visitor.download("Download the zip")[1])) as archive:
            files = {path: archive.read(path) for path in archive.namelist()}
        assert not differences(files, tree(tmp_path / panel))

    # The places of these pins are from the Pico's datasheet.
    chooser.select_option("eink29")
    rows = visitor.page.locator("#wiring tbody tr").all_inner_texts()
    places = {tuple(row.split("\t")[1:]) for row in rows}
    assert places >= {("3V3", "36"), ("GND", "38"), ("GP2", "4"), ("GP18", "24"), ("GP22", "29")}


def used_board():
    """An older install, which its owner has changed in every way that an update must respect."""
    shipped = {
        "apps/snake.py": b"old snake",
        "apps/billy.py": b"old billy",
        "apps/tetris.py": b"deleted since",
        "apps/retired.py": b"no longer bundled",
        "lib/snail/gone.mpy": b"old module",
        "lib/old_library.mpy": b"old library",
        "code.py": b"old code",
    }
    listed = record.digests_of(shipped | {"notes.txt": b"mine", "lib/../notes.txt": b"mine"})
    del shipped["apps/tetris.py"]
    toml = b"\xef\xbb\xbf# caf\xe9\r\nexport snail-panel='oled' # \xc3\xa0\r\n"
    return shipped | {
        record.INSTALLED: record.encode(listed),
        "apps/billy.py": b"my billy",
        "apps/mine.py": b"my app",
        "notes.txt": b"mine",
        "boot.py": b"my boot",
        "backup/boot.py": b"an earlier backup",
        "code.txt": b"would hide code.py",
        "lib/snail/__init__.py": b"would hide the .mpy",
        "lib/snail/context.py": build.firmware()["lib/snail/context.py"],
        "lib/snail/._litter": b"macOS",
        "lib/my_library.py": b"mine",
        "saves/inbox.bin": b"a save",
        ".snail-new/.ready": b"",
        ".snail-new/settings.toml": toml,
    }


def used_small_board():
    files = used_board() | {"apps/snake/duel.py": b"my own, which outranks the .mpy"}
    files[record.GZIPPED] = gzip.compress(files.pop(record.INSTALLED))
    return files


BOARDS = {
    "new": ("eink29", boot_out() | {"code.py": b'print("Hello World!")\n'}),
    "used": ("eink213", boot_out(version="9.2.8") | used_board()),
    "small": ("oled", boot_out("raspberry_pi_pico_w") | {"settings.toml": b'WIFI = "x"\n'}),
    "small, with e-ink": ("eink29", boot_out("raspberry_pi_pico_w") | used_board()),
    "small and used": ("eink42", boot_out("raspberry_pi_pico_w") | used_small_board()),
    "small, with its own panel": ("badger-w", boot_out("pimoroni_badger2040w")),
    "own panel": ("badger", boot_out("pimoroni_badger2040") | {"code.py": NOTE}),
}


@pytest.mark.parametrize("case", BOARDS)
def test_a_folder_ends_as_snail_install_leaves_it(visit, snail_command, tmp_path, case):
    panel, files = BOARDS[case]
    build.write(files, tmp_path)
    assert snail_command("install", "--drive", tmp_path, "--panel", panel)[0] == 0
    visitor = visit("#install", PICKER)
    put(visitor, files)
    begin_install(visitor, panel)
    if case == "used":
        visitor.is_told("Your boot.py is first copied to backup/boot-2.py")
        visitor.is_told("changes from oled to eink213")
    confirm(visitor, "Install")
    assert not differences(get(visitor), tree(tmp_path))
    if "used" in case:
        begin_install(visitor, panel)
        visitor.is_told("Up to date")


def test_what_snail_install_refuses_the_page_refuses(visit, snail_command, tmp_path):
    visitor = visit("#install", PICKER)
    for number, (files, panel, answer) in enumerate(
        [
            ({"photo.jpg": b"mine"}, "oled", "not a CircuitPython board"),
            ({"INFO_UF2.TXT": b""}, "oled", "bootloader"),
            (boot_out(version="8.2.10"), "oled", "CircuitPython 8.2.10"),
            (boot_out(), "macropad", "not a panel for"),
            (boot_out() | {"settings.toml": "A = 1".encode("utf-16")}, "oled", "UTF-16"),
            (boot_out() | {"settings.toml": b'SNAIL_PIN_OK = "GP1'}, "oled", "cannot be read"),
            (boot_out() | {"settings.toml": b"snail_pin_ok=1\nSNAIL_PIN_OK=2"}, "oled", "twice"),
            (boot_out() | {"settings.toml": b"", "lib": b"a file"}, "oled", "lib is in the way"),
        ]
    ):
        build.write(files, tmp_path / str(number))
        assert snail_command("install", "--drive", tmp_path / str(number), "--panel", panel)[0] == 1
        put(visitor, files)
        before = get(visitor)
        begin_install(visitor, panel)
        if "in the way" in answer:
            visitor.click("Install")
        visitor.is_told(answer)
        visitor.click("Close")
        assert get(visitor) == before


def test_an_install_that_is_cut_short_runs_nothing_and_can_be_finished(
    visit, snail_command, tmp_path
):
    panel, files = BOARDS["new"]
    build.write(files, tmp_path)
    snail_command("install", "--drive", tmp_path, "--panel", panel)
    full = """
        const handles = window.FileSystemFileHandle?.prototype ?? {}; // the sandbox has none
        const { createWritable } = handles;
        handles.createWritable = function () {
          if (this.name === "snake.py" && !window.hasRoom) {
            return Promise.reject(new DOMException("", "QuotaExceededError"));
          }
          return createWritable.call(this);
        };
    """
    visitor = visit("#install", PICKER + full)
    put(visitor, files)
    begin_install(visitor, panel)
    visitor.click("Install")
    visitor.is_told("The drive is full")
    visitor.click("Close")
    left = get(visitor)
    assert (left["code.py"], left["backup/code.py"]) == (NOTE, files["code.py"])
    assert "boot.py" not in left

    visitor.page.evaluate("window.hasRoom = true")
    begin_install(visitor, panel)
    confirm(visitor, "Install")
    assert not differences(get(visitor), tree(tmp_path))


def test_a_links_app_is_shown_and_then_sent_as_snail_push_sends_it(visit, snail_command, tmp_path):
    board = tmp_path / "board"
    files = boot_out() | {
        "code.py": b"firmware",
        "lib/snail/__init__.mpy": b"firmware",
        "apps/probe.py": b"the owner's own app of that name",
        "apps/other.py": b'snail.image("cat")',
        "apps/art/cat-9.pbm": b"an older size",
    }
    build.write(files, board)
    visitor = visit("#install", PICKER)
    put(visitor, files)

    for version in 1, 2:  # the second replaces the first, which needs no backup
        source = f'def draw():\n    snail.image("cat")\n    snail.small("version {version}")\n'
        art = {"art/cat-2.pbm": PBM, "art/cat-200.pbm": b"P4\n200 8\n" + bytes(200)}
        desk = tmp_path / f"desk{version}"
        build.write({"probe.py": app(source).encode(), f"probe/{version}.txt": b"data"} | art, desk)
        assert snail_command("push", desk / "probe.py", "--drive", board)[0] == 0
        visitor.go(link(source, art | {f"own/{version}.txt": b"data"}))
        visitor.sees(f"version {version}")
        visitor.click("Send to board")
        visitor.is_told("came from a link")
        visitor.is_told(source)
        assert visitor.page.evaluate("picked") == version - 1
        visitor.click("Choose CIRCUITPY…")
        confirm(visitor, "Send")
        assert not differences(get(visitor), tree(board))
    assert not {"apps/probe/1.txt", "apps/art/cat-200.pbm"} & tree(board).keys()
    assert tree(board)["backup/apps/probe.py"] == files["apps/probe.py"]
