"""A stand-in for an image server, on loopback. It speaks both dialects, and misbehaves on request.

As a script it prints its address and serves until it is stopped. `GET /requests` lists the bodies
that it was sent.
"""

import argparse
import base64
import colorsys
import json
import ssl
import struct
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ROUTES = {"/sdapi/v1/txt2img": "webui", "/v1/images/generations": "openai"}


def png(width, height, prompt, seed):
    """Bands of colour that depend on the prompt and the seed, which the file also holds as text."""

    def chunk(kind, data):
        check = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)

    hue = zlib.crc32(prompt.encode()) / 2**32
    horizon = 0.35 + seed * 37 % 100 / 250
    rows = []
    for row in range(height):
        down = row / height
        shade = (hue, 0.85 - down / 3, 0.4) if down < horizon else (hue + 0.1, 0.7 - down / 2, 0.25)
        rows.append(b"\0" + bytes(int(255 * part) for part in colorsys.hls_to_rgb(*shade)) * width)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"tEXt", b"parameters\0" + json.dumps([prompt, seed]).encode())
        + chunk(b"IDAT", zlib.compress(b"".join(rows)))
        + chunk(b"IEND", b"")
    )


class Exchange(BaseHTTPRequestHandler):
    """One request, with `api`, `body` and `size`, and the ways to answer it."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.send(200, self.server.bodies())

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self)
        self.api = ROUTES.get(self.path[len(self.server.prefix) :])
        if self.api is None or not self.path.startswith(self.server.prefix):
            return self.send(404, {"detail": "Not Found"})
        if self.api == "webui":
            self.size = self.body["width"], self.body["height"]
        else:
            self.size = tuple(map(int, self.body["size"].split("x")))
        answer = self.server.script.pop(0) if self.server.script else Exchange.draw
        self.server.closing.wait(self.server.delay)
        try:
            answer(self)
        except OSError:
            pass  # The client has given up.

    def send(self, status, content, headers=(), length=None):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": length or len(data), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def picture(self):
        return png(*self.size, self.body["prompt"], self.body["seed"])

    def send_images(self, *images, seed=None):
        """Bytes are put in base64, and anything else is sent as it is."""
        texts = [base64.b64encode(one).decode() if type(one) is bytes else one for one in images]
        if self.api == "openai":
            return self.send(200, {"created": 0, "data": [{"b64_json": text} for text in texts]})
        info = json.dumps({"all_seeds": [self.body["seed"] if seed is None else seed]})
        self.send(200, {"images": texts, "parameters": self.body, "info": info})

    def draw(self):
        self.send_images(self.picture())

    def hang(self):
        self.server.closing.wait()

    def hang_up(self):
        self.close_connection = True

    def break_off(self):
        self.send(200, b'{"images": ["iVBOR', length=5000)
        self.hang_up()

    def trickle(self):
        self.send(200, b"", length=10**6)
        while not self.server.closing.wait(0.02):
            self.wfile.write(b" ")

    def busy(self):
        self.send(503, {"detail": "the model is loading"}, {"Retry-After": 0})

    def refuse(self):
        self.send(400, {"error": "the <b>sampler</b> is unknown"})


class ImageServer(ThreadingHTTPServer):
    """Answers with each function of `script` in turn, and from then on with pictures."""

    def __init__(self, port=0, certificate=None):
        super().__init__(("127.0.0.1", port), Exchange)
        self.script, self.requests = [], []
        self.prefix, self.delay = "", 0
        self.closing = threading.Event()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def bodies(self):
        return [request.body for request in self.requests]


def main():
    answers = ["draw", "hang", "hang_up", "break_off", "trickle", "busy", "refuse"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="by default, any that is free")
    parser.add_argument("--delay", type=float, default=0, help="seconds before each answer")
    parser.add_argument("--script", nargs="+", default=[], choices=answers, help="first answers")
    options = parser.parse_args()
    server = ImageServer(options.port)
    server.delay = options.delay
    server.script = [getattr(Exchange, name) for name in options.script]
    print(server.url, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
