"""A web server on this machine's loopback, made of Python's own."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Server(ThreadingHTTPServer):
    def __init__(self, pages, certificate=None):
        """`pages` maps a path to its body. A list is sent in chunks, and a str is a redirect."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.port, self.seen = pages, self.server_address[1], []
        self._tls = certificate and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        if certificate:
            certificate.configure_cert(self._tls)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def finish_request(self, request, address):
        if not self._tls:
            return super().finish_request(request, address)
        with self._tls.wrap_socket(request, server_side=True) as secure:
            return super().finish_request(secure, address)

    def handle_error(self, request, address):
        """Clients that hang up or refuse a certificate are what the tests are about."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.seen.append((self.path, dict(self.headers)))
        page = self.server.pages.get(self.path.partition("?")[0])
        if page is None:
            self.send_error(404)
        elif callable(page):
            page(self)
        elif isinstance(page, str):
            self.send_head(302, Location=page)
        elif isinstance(page, list):
            self.send_head(200, Transfer_Encoding="chunked")
            for chunk in [*page, b""]:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        else:
            self.send_head(200, Content_Length=len(page))
            self.wfile.write(page)

    def send_head(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def log_message(self, *message):
        pass


def cut_off(handler):
    handler.send_head(200, Content_Length=100)
    handler.wfile.write(b'{"t":12')
