"""What the tests of `populace imagine` share."""

import json

import pytest
from image_server import ImageServer

PROMPT = "{condition}, goblin in a tavern"


@pytest.fixture
def server():
    with ImageServer() as running:
        yield running


def flags(server, /, **changes):
    """A whole command. A flag is left out for None, and has no value for True."""
    usual = dict(server=server.url, api="webui", prompt=PROMPT, seed=7, size="48x32", output="out")
    words = ["imagine"]
    for name, value in {**usual, **changes}.items():
        if value is not None:
            words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
    return words


@pytest.fixture
def imagine(populace, server):
    def run(status=0, env=None, **changes):
        return populace(*flags(server, **changes), status=status, env=env)

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def records(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))]


def names(folder):
    return sorted(path.name for path in folder.glob("*"))
