"""Links: they carry a whole app, and its code is kept away from all that is the visitor's."""

import socket

import pytest
from playwright.sync_api import expect

from tests.web.visitor import fragment_of, link

SAVER = """
    def key(k):
        snail.save("secret")
    def draw():
        snail.text("saved: " + (snail.load() or "nothing"))
"""


@pytest.fixture
def listener():
    """A port of our own on loopback. `accept` raises if nothing has connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_a_link_carries_the_app_and_its_files_to_another_visitor(visit):
    author = visit("#write")
    author.write("def draw():\n    snail.text('é ' + snail.open('apps/my_app/a.txt').read())\n")
    author.add_file("a.txt", b"from a file")
    author.sees("é from a file")
    author.click("Share")
    address = author.page.get_by_label("The link").input_value()

    reader = visit(address.removeprefix(author.url))
    reader.sees("é from a file")
    expect(reader.page.locator(".banner.if-shared")).to_contain_text("my_app.py came from a link")
    expect(reader.page.locator(".cm-content")).to_contain_text("snail.open")
    assert reader.stored() == {}
    reader.click("Keep a copy to edit")
    expect(reader.page).to_have_url(reader.url + "#write")
    reader.page.reload()
    reader.sees("é from a file")


def test_a_links_app_sees_none_of_the_visitors_apps_or_saves(visit):
    visitor = visit("#write")
    visitor.write(SAVER)
    visitor.sees("saved: nothing")
    visitor.press("ok")
    visitor.sees("saved: secret")
    visitor.go("#install")
    expect(visitor.page.locator("#wiring table")).to_be_visible()
    visitor.go("#write")
    visitor.sees("saved: secret")

    source = SAVER.replace("saved: ", "it has ") + "    print(snail.files('apps'))"
    visitor.go(link(source, name="my_app"))  # the very name of the visitor's own app
    visitor.sees("it has nothing")
    expect(visitor.page.locator("#printed")).to_contain_text("['my_app.py']")
    before = visitor.stored()
    visitor.press("ok")
    visitor.sees("it has secret")
    visitor.click("Restart")
    visitor.page.reload()
    visitor.sees("it has nothing")
    assert visitor.stored() == before

    visitor.click("Keep a copy to edit")  # and a copy is kept apart too
    expect(visitor.page.locator("#drafts option")).to_have_text(["my_app.py", "my_app_2.py"])
    expect(visitor.page.locator("#printed")).to_contain_text("['my_app_2.py']")
    visitor.sees("it has nothing")


@pytest.mark.parametrize(
    ("first", "answer"),
    [("", "no module named 'js'"), ("del sys.modules['js']", "cannot reach JavaScript")],
)
def test_python_has_no_bridge_to_javascript(visit, listener, first, answer):
    source = f"""
        import sys
        {first}
        import js
        js.fetch("http://127.0.0.1:{listener.getsockname()[1]}/")
    """
    expect(visit(link(source)).page.locator("#problem")).to_contain_text(answer)
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_even_javascript_in_the_sandbox_has_no_network_storage_or_page(visit, listener):
    visitor = visit(link(SAVER))
    visitor.sees("saved: nothing")
    (worker,), (_, frame) = visitor.page.workers, visitor.page.frames
    tries = """async ([page, other]) => {
      const tries = {
        page: () => fetch(page, { mode: "no-cors" }),
        other: () => fetch(other, { mode: "no-cors" }),
        module: () => import(other),
        script: () => importScripts(other),
        socket: () => new Promise((open, fail) => {
          const socket = new WebSocket(other.replace("http", "ws"));
          Object.assign(socket, { onopen: open, onerror: fail });
        }),
        database: () => indexedDB.open("probe"),
        storage: () => localStorage.length,
        files: () => navigator.storage.getDirectory(),
        document: () => parent.document.title,
        board: () => showDirectoryPicker(),
        control: () => 1,
      };
      const worked = [];
      for (const [name, attempt] of Object.entries(tries)) {
        try {
          await attempt();
          worked.push(name);
        } catch {}
      }
      return [origin, worked];
    }"""
    addresses = [visitor.url + "site.json", f"http://127.0.0.1:{listener.getsockname()[1]}/"]
    for place in worker, frame:
        assert place.evaluate(tries, addresses) == ["null", ["control"]]
    with pytest.raises(BlockingIOError):
        listener.accept()
    visitor.errors[:] = [it for it in visitor.errors if it != f"asked for {addresses[1]}"]


def test_names_and_text_from_an_app_stay_text(visit):
    markup = "<img src=x id=made>"
    source = f"""
        # name: {markup}
        print({markup!r})
        raise ValueError({markup!r})
    """
    visitor = visit(link(source, {"own/notes.txt": markup.encode() + "\u202e".encode()}))
    page = visitor.page
    expect(page.locator("#problem")).to_contain_text(markup)
    expect(page.locator("#printed")).to_contain_text(markup)
    visitor.click("Send to board")
    visitor.is_told(markup + "\\u{202e}")
    assert page.locator("#made").count() == 0
    visitor.click("Cancel")
    visitor.click("Keep a copy to edit")
    visitor.go("#play")
    expect(page.locator("#own-apps")).to_have_text(markup)
    assert page.locator("#made").count() == 0


def test_messages_that_an_app_makes_up_do_the_page_no_harm(visit):
    source = """
        import sys
        page = sys.modules["host_sim.web.board.page"]
        for kind in "frame", "tone", "light", "fault", "saves", "constructor", "__proto__", 7:
            page.send(kind, text=[1], hz="high", level=None)
        page.send("frame", b"short", ms=1e99, full=True, turned=True)
        page.send("tone", hz=-1e30, at=1e300)
        page._line.write(b"not JSON")
        for _ in range(20_000):
            page.send("light", level=99)
        def draw():
            snail.text("unharmed")
    """
    visitor = visit(link(source))
    expect(visitor.page.locator(".banner.if-shared")).to_be_visible()
    visitor.page.wait_for_function(
        "() => document.querySelector('canvas')?.getContext('2d').getImageData(0, 0, 128, 64)"
        ".data.some((level, at) => at % 4 === 0 && level > 128)"
    )
    visitor.go("#play/billy")
    visitor.sees("$500")


def test_a_bad_link_is_refused(visit):
    sound = link(SAVER)
    flipped = sound[:60] + ("A" if sound[60] != "A" else "B") + sound[61:]
    visitor = visit("#app=x")
    visitor.is_told("damaged")
    visitor.click("Close")
    for fragment, answer in [
        (sound[:-9], "damaged, or was cut short"),
        (flipped, "damaged"),
        ("#app=", "damaged"),
        ("#app=%%%", "damaged"),
        (fragment_of(b"[]"), "damaged"),
        (fragment_of(b"[" * 100_000), "damaged"),
        (fragment_of(b'{"name": "a", "source": "", "files": {"own/a": "!"}}'), "damaged"),
        ("#app=" + "A" * 1_000_000, "too large"),
        (fragment_of(bytes(40_000_000)), "too large"),
        (link("#" * 30_000), "a board takes 24,576 at most"),
        (link("", name="../code"), "A file name has"),
        (link("", name="art"), "uses the name art"),
        (link("", {"code.py": b""}), "cannot have the file"),
        (link("", {"own/../../boot.py": b""}), "cannot have the file"),
        (link("", {"art/hidden.py": b""}), "cannot have the file"),
        (link("", {"own/unread.mpy": b""}), "cannot have the file"),
        (link("", {"own/a": b"", "own/A/b": b""}), "Two files"),
        (link("", {f"own/{n}": b"" for n in range(101)}), "100 files at most"),
    ]:
        visitor.go(fragment)
        visitor.is_told("This link cannot be opened")
        visitor.is_told(answer)
        visitor.page.keyboard.press("Escape")
        expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    visitor.sees("Snailbox")
    assert not any("/apps/" in key for key in visitor.stored())
