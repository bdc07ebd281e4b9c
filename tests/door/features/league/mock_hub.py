"""A server on loopback that stands where a member's hub should, and says what a test tells it."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from door.features.league import envelope
from door.features.league.packets import Request


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.server.path = self.path
        self.wfile.write(b"HTTP/1.1 403 No\r\n\r\n")

    def do_POST(self):
        hub = self.server
        hub.path, hub.headers = self.path, self.headers
        body = self.rfile.read(int(self.headers["Content-Length"]))
        hub.sender = envelope.read_header(self.headers[envelope.HEADER])
        hub.requests.append(envelope.unpack(Request, body))
        with suppress(OSError):
            for piece in hub.behaviour():
                self.wfile.write(piece)
                hub.bytes_sent += len(piece)


class MockHub(ThreadingHTTPServer):
    """`behaviour` gives the pieces of each reply, from its status line on."""

    def __init__(self, secret, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_address[1]}/"
        self.secret, self.requests, self.bytes_sent = secret, [], 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def reply(self, body, status=200, signature=None):
        """`body` is a packet or its bytes. It is rightly signed unless a signature is given."""
        body = body if isinstance(body, bytes) else envelope.pack(body)
        if signature is None:
            signature = envelope.sign_reply(self.secret, self.sender, status, body)
        head = f"HTTP/1.1 {status} Fine\r\n{envelope.HEADER}: {signature}\r\n"
        return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body

    def says(self, *arguments, **options):
        self.behaviour = lambda: [self.reply(*arguments, **options)]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
