"""Starts the studio, and asks it what its page would."""

import contextlib
import http.client
import json
import re
import subprocess
from urllib.parse import urlencode, urlsplit

import pytest
from conftest import PROGRAM


class Studio:
    def __init__(self, address):
        self.address = urlsplit(address)

    def send(self, path, body=None, headers={}, method=None, **query):
        """Gives the reply, with its bytes in `data`."""
        target = f"{path}?{self.address.query}&{urlencode(query)}"
        if body is not None:
            headers = {"Content-Type": "application/json", **headers}
        if isinstance(body, dict):
            body = json.dumps(body)
        with contextlib.closing(http.client.HTTPConnection(self.address.netloc, timeout=120)) as to:
            to.request(method or ("GET" if body is None else "POST"), target, body, headers)
            reply = to.getresponse()
            reply.data = reply.read()
        return reply

    def ask(self, path, body=None, status=200, **query):
        """Gives JSON, the head of a bundle, or else bytes."""
        reply = self.send(path, body, **query)
        assert reply.status == status, reply.data[:1000]
        if reply.headers["Content-Type"] == "application/octet-stream":
            return json.loads(reply.data[4 : 4 + int.from_bytes(reply.data[:4], "little")])
        return json.loads(reply.data) if "json" in reply.headers["Content-Type"] else reply.data


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def open_studio(tmp_path, home):
    """Starts a studio in the folder `home`, from the folder above."""
    with contextlib.ExitStack() as stack:

        def start(*options, place=home, env=None):
            command = [PROGRAM, "studio", place, *options]
            program = subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, cwd=tmp_path, env=env
            )
            stack.enter_context(program)
            stack.callback(program.kill)
            return Studio(re.search(r"http:\S+", program.stdout.readline())[0])

        yield start


@pytest.fixture
def studio(open_studio):
    return open_studio()
