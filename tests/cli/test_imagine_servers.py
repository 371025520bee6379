"""`populace imagine` against servers that are slow, failing, secure or strange."""

import base64
import gzip
import io
import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from conftest import PROGRAM
from image_server import Exchange, ImageServer, png
from imagining import flags, imagine, names, records, server  # noqa: F401
from PIL import Image

KEY = "sk-0123456789abcdef"
WITH_KEY = dict(key_env="IMAGE_KEY", env={**os.environ, "IMAGE_KEY": KEY + "\r\n"})


def encoded(kind, size=(48, 32), **options):
    file = io.BytesIO()
    Image.radial_gradient("L").resize(size).convert("RGB").save(file, kind, **options)
    return file.getvalue()


def answer(*arguments):
    return lambda exchange: exchange.send(*arguments)


def images(*contents):
    return lambda exchange: exchange.send_images(*contents)


@pytest.mark.parametrize(
    "api, prefix, given",
    [
        ("webui", "", "/"),
        ("webui", "/my%20gpu/sd", "/my%20gpu/sd/"),
        ("webui", "", "/sdapi/v1/txt2img"),
        ("openai", "", "/v1"),
        ("openai", "/proxy", "/proxy/v1/"),
    ],
)
def test_addresses_with_a_path(imagine, server, api, prefix, given):
    server.prefix = prefix
    imagine(api=api, server=server.url + given)
    assert server.requests[0].headers["Host"] == f"127.0.0.1:{server.server_port}"


@pytest.mark.parametrize("name, is_trusted", [("IP:127.0.0.1", True), ("DNS:other.test", False)])
def test_https_checks_the_certificate(imagine, tmp_path, name, is_trusted):
    pem = tmp_path / "server.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout - -addext".split()
    made = subprocess.run([*make, f"subjectAltName={name}"], capture_output=True, check=True)
    pem.write_bytes(made.stdout)
    with ImageServer(certificate=pem) as secure:
        assert "certificate is not trusted" in imagine(server=secure.url, status=1).stderr
        trusting = {**os.environ, "SSL_CERT_FILE": str(pem)}
        imagine(server=secure.url, env=trusting, status=0 if is_trusted else 1)
        assert len(secure.requests) == int(is_trusted)


def test_https_to_a_plain_server_says_so(imagine, server):
    assert "use http://" in imagine(server=server.url.replace("http", "https"), status=1).stderr


def test_the_key_goes_to_the_server_and_nowhere_else(imagine, server, tmp_path, contents):
    server.script = [Exchange.draw, answer(401, {"error": {"message": "x" * 590 + KEY}})]
    result = imagine(runs=2, **WITH_KEY, status=1)
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    assert "x[key]; check the key" in result.stderr
    said = [result, imagine(**WITH_KEY, runs=2, dry_run=True), imagine(key_env=KEY, status=2)]
    said.append(imagine(server=server.url.replace("//", f"//me:{KEY}@"), status=2))
    said.append(imagine(key_env="K", env={**os.environ, "K": KEY + "\nHost: x"}, status=2))
    assert not any(KEY[:8] in one.stdout + one.stderr for one in said)
    assert not any(KEY.encode() in data for data in contents(tmp_path / "out").values())
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(imagine, server, status):
    with ImageServer() as other:
        server.script = [answer(status, b"", {"Location": other.url + "/sdapi/v1/txt2img"})]
        assert f"points to '{other.url}" in imagine(**WITH_KEY, status=1).stderr
        assert not other.requests and len(server.requests) == 1


@pytest.mark.parametrize(
    "status, content, words",
    [
        (400, {"error": "no such sampler"}, "400: no such sampler"),
        (
            500,
            {"error": "OutOfMemoryError", "detail": "", "body": "", "errors": "CUDA is full"},
            "500: OutOfMemoryError: CUDA is full",
        ),
        (503, {"detail": "not ready"}, "503: not ready"),
        (
            422,
            {"detail": [{"loc": ["body", "n"], "msg": "too big"}, {"loc": [0], "msg": "bad"}]},
            "422: body.n: too big; 0: bad",
        ),
        (400, {"error": {"code": 400, "message": "no model"}}, "400: no model"),
        (404, {"detail": "Not Found"}, "404: Not Found; check the address and the dialect"),
        (418, {"reason": "teapot"}, '418: {"reason": "teapot"}'),
        (502, b"<h1>Bad\r\n   Gateway</h1>\n", "502: <h1>Bad Gateway</h1>"),
        (500, b"", "answered 500\n"),
        (400, {"error": "\x1b[2Jwiped\x9b0m\0é"}, "400: [2Jwiped 0m é"),
        (400, b"caf\xe9", "400: caf\ufffd"),
        (400, b"[" * 100_000, "[[[..."),
        (200, {"error": "filtered"}, "no image in 'images': filtered"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_give_the_servers_own_words(imagine, server, tmp_path, status, content, words):
    server.script = [answer(status, content)]
    error = imagine(retries=0, status=1).stderr
    assert error.startswith(f"{server.url}/sdapi/v1/txt2img: image 000000_00: ")
    assert words in error and error[:-1].isprintable() and len(error) < 800
    assert not names(tmp_path)


def raw(data):
    return lambda exchange: (exchange.wfile.write(data), exchange.hang_up())


CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
BAD_REPLIES = {
    "long status": (raw(b"HTTP/1.1 500 " + b"x" * 60_000 + b"\r\n\r\n"), "lines are too long"),
    "endless head": (raw(b"HTTP/1.1 200 OK\r\n" + b"A: b\r\n" * 20_000), "lines are too long"),
    "empty": (answer(200, b""), "the reply is empty"),
    "page": (answer(200, b"<html>Sign in"), "not a JSON object: <html>Sign in"),
    "list": (answer(200, []), "not a JSON object"),
    "nulls": (answer(200, {"images": None, "data": None}), "has no image"),
    "none": (images(), "has no image"),
    "two": (images(encoded("PNG"), encoded("PNG")), "2 images in place of one"),
    "number": (images(7), "64"),
    "blank": (images(""), "the image is empty"),
    "not base64": (images("*not* base64"), "not in base64"),
    "gif": (images(encoded("GIF")), "neither PNG nor JPEG"),
    "cut png": (images(encoded("PNG")[:200]), "damaged or cut short"),
    "cut jpeg": (images(encoded("JPEG")[:-60]), "damaged or cut short"),
    "small png": (images(encoded("PNG", (32, 32))), "size is 32x32, not 48x32"),
    "small jpeg": (images(encoded("JPEG", (48, 8))), "size is 48x8, not 48x32"),
    "huge": (answer(200, b" " * 9 * 2**20), "above 8 MiB"),
    "bomb": (
        answer(200, gzip.compress(b" " * 2**24), {"Content-Encoding": "gzip"}),
        "above 8 MiB",
    ),
}


@pytest.mark.parametrize("api", ["webui", "openai"])
@pytest.mark.parametrize("name", BAD_REPLIES)
def test_a_bad_reply_is_neither_saved_nor_asked_for_again(imagine, server, tmp_path, api, name):
    reply, words = BAD_REPLIES[name]
    server.script = [reply]
    assert words in imagine(api=api, runs=2, status=1).stderr
    assert len(server.requests) == 1 and not names(tmp_path)


@pytest.mark.parametrize("is_chunked", [True, False])
def test_a_reply_needs_no_stated_length(imagine, server, is_chunked):
    body = json.dumps({"images": [base64.b64encode(encoded("PNG")).decode()]}).encode()
    body += b" " * 200_000
    chunks = CHUNKED + b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    server.script = [raw(chunks if is_chunked else b"HTTP/1.0 200 OK\r\n\r\n" + body)]
    imagine(retries=0)


def test_a_link_is_not_followed(imagine, server):
    server.script = [answer(200, {"data": [{"url": server.url + "/requests"}]})]
    assert "links to images are not followed" in imagine(api="openai", status=1).stderr


def test_a_server_that_changes_or_ignores_seeds_is_noticed(imagine, server):
    server.script = [lambda exchange: exchange.send_images(exchange.picture(), seed=42)]
    assert "used the seed 42 in place of 7" in imagine(status=1).stderr
    server.script = [images(encoded("PNG"))] * 3
    assert imagine(api="openai", batch_size=3).stderr.count("may ignore seeds") == 1
    assert "warning" not in imagine(batch_size=3, output="other").stderr


def test_images_are_saved_as_they_come_in_any_usual_wrapping(imagine, server, tmp_path):
    files = [encoded("JPEG"), encoded("JPEG", progressive=True)]
    files += [png(48, 32, "x" * length, 0) for length in range(1, 7)]
    texts = [base64.b64encode(file).decode() for file in files]
    texts[2] = "data:image/png;base64," + texts[2]
    texts[3] = base64.encodebytes(files[3]).decode()
    texts[4:] = [text.rstrip("=") for text in texts[4:]]
    server.script = [images(text) for text in texts]
    imagine(batch_size=8)
    saved = [tmp_path / "out" / record["file"] for record in records(tmp_path / "out")]
    assert [path.read_bytes() for path in saved] == files
    assert [path.suffix for path in saved] == [".jpg"] * 2 + [".png"] * 6
    imagine(batch_size=8)
    assert len(server.requests) == 8


@pytest.mark.parametrize("fault", ["hang", "trickle", "hang_up", "break_off", "busy"])
def test_a_passing_fault_is_tried_again(imagine, server, tmp_path, fault):
    server.script = [getattr(Exchange, fault)]
    assert "trying again" in imagine(timeout=1).stderr
    assert server.bodies()[0] == server.bodies()[-1]
    assert names(tmp_path / "out") == ["000000_00.json", "000000_00.png"]


@pytest.mark.parametrize(
    "status, attempts", [(408, 4), (429, 4), (500, 4), (504, 4), (400, 1), (401, 1), (501, 1)]
)
def test_retries_are_few_and_only_for_what_may_pass(imagine, server, status, attempts):
    server.script = [answer(status, {"error": "no"}, {"Retry-After": 0})] * 9
    imagine(runs=2, status=1)
    assert len(server.requests) == attempts


def test_pauses_double(imagine, server):
    times = []

    def fail(exchange):
        times.append(time.monotonic())
        exchange.send(500, b"")

    server.script = [fail] * 3
    assert "(tried 3 times)" in imagine(retries=2, status=1).stderr
    assert times[1] - times[0] >= 1 and times[2] - times[1] >= 2


def test_a_server_that_is_silent_or_not_running(imagine, server):
    server.script = [Exchange.hang]
    assert "no whole reply in 0.2 s" in imagine(timeout=0.2, retries=0, status=1).stderr
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert "check that the server is running" in imagine(server=url, retries=0, status=1).stderr


def start(tmp_path, words):
    return subprocess.Popen([PROGRAM, *words], cwd=tmp_path, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    "stall", [Exchange.hang, Exchange.trickle, answer(429, b"", {"Retry-After": 60})]
)
def test_ctrl_c_stops_a_request_or_a_pause(imagine, server, tmp_path, stall):
    server.script = [Exchange.draw, stall]
    with start(tmp_path, flags(server, runs=3)) as program:
        while len(server.requests) < 2 and program.poll() is None:
            time.sleep(0.01)
        assert "already being fetched" in imagine(runs=3, status=1).stderr
        program.send_signal(signal.SIGINT)
        assert "Stopped. Finished images are kept" in program.communicate(timeout=30)[1]
    assert program.returncode == -signal.SIGINT
    assert names(tmp_path / "out") == ["000000_00.json", "000000_00.png"]
    imagine(runs=3)
    assert [body["seed"] for body in server.bodies()] == [7, 8, 8, 9]


def test_a_stop_does_not_wait_for_a_handshake(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"https://127.0.0.1:{mute.getsockname()[1]}"
        mute.settimeout(30)
        with start(tmp_path, flags(server, server=url)) as program, mute.accept()[0]:
            program.terminate()
            assert "Stopped." in program.communicate(timeout=10)[1]


def test_a_full_disk_leaves_no_half_image(populace, server, tmp_path):
    result = populace(*flags(server, size="512x512"), through=["prlimit", "--fsize=1000"], status=1)
    assert "000000_00.png: cannot write the file" in result.stderr
    assert names(tmp_path / "out") == ["000000_00.json"]
    populace(*flags(server, size="512x512"))
    assert Image.open(tmp_path / "out/000000_00.png").size == (512, 512)


def test_the_stand_in_as_a_script(imagine, root):
    command = [sys.executable, root / "tests/cli/image_server.py", "--script", "draw", "refuse"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as script:
        try:
            url = script.stdout.readline().strip()
            assert "sampler" in imagine(server=url, runs=2, status=1).stderr
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert [body["seed"] for body in json.load(direct.open(url + "/requests"))] == [7, 8]
        finally:
            script.terminate()
