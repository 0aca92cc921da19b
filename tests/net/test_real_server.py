"""The simulator fetches for real, here from servers on this machine's loopback."""

import ssl

import trustme

from host_sim.network.internet import Internet
from tests.net.server import cut_off

PAGES = {"/": "/text", "/text": "Grüße".encode(), "/json": [b'{"a":[1,', b"2]}"], "/cut": cut_off}


def test_http(client, serve):
    server = serve(PAGES)
    app, site = client(network=Internet()), f"http://127.0.0.1:{server.port}"
    assert app.get(site) == ("Grüße", None)
    assert app.get(site + "/json", ["a.1"]) == ({"a.1": 2}, None)
    assert app.get(site + "/cut") == (None, "Reply cut off")
    assert app.get(site + "/other") == (None, "HTTP error 404")
    assert server.seen[0][1] == {
        "Host": f"127.0.0.1:{server.port}",
        "User-Agent": "Snailbox",
        "Connection": "close",
        "Accept-Encoding": "identity",
    }
    assert app.get(site.replace("http", "https")) == (None, "TLS failed")


def test_a_certificate_must_be_trusted_and_name_the_host(client, serve):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(context)
    right, misnamed = (serve(PAGES, authority.issue_cert(it)) for it in ("127.0.0.1", "a.test"))
    trusting, wary = client(network=Internet(context)), client(network=Internet())
    assert trusting.get(f"https://127.0.0.1:{right.port}") == ("Grüße", None)
    assert trusting.get(f"https://127.0.0.1:{misnamed.port}") == (None, "Bad certificate")
    assert wary.get(f"https://127.0.0.1:{right.port}") == (None, "Bad certificate")
    assert not misnamed.seen
