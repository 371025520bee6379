"""What the studio's Conditions tab asks of the program."""

import json
import os
import re
import shlex
import time

import pytest
from image_server import Exchange, ImageServer
from imagining import PROMPT, imagine, lines, names, records, server  # noqa: F401
from studio_client import home, open_studio  # noqa: F401

KEY = "sk-0123456789abcdef"
FORM = dict(automatic=True, dynamic=True, rules="character", seed=7, condition="", prompt=PROMPT)
FORM.update(runs=2, batch_size=2, width=48, height=32, steps=8, guidance=1)


class Tab:
    def __init__(self, studio):
        self.studio = studio

    def ask(self, route, body=None, status=200, **query):
        answer = self.studio.ask(f"/api/conditions{route}", body, status, **query)
        assert KEY not in str(answer)
        return answer

    def wait(self, until=lambda progress: progress["state"] != "running"):
        deadline = time.monotonic() + 60
        while not until(progress := self.ask("/progress")):
            assert time.monotonic() < deadline, progress
            time.sleep(0.01)
        return progress

    def make(self, **changes):
        self.ask("/start", {**FORM, **changes})
        return self.wait()


@pytest.fixture
def open_tab(open_studio):
    return lambda *options: Tab(open_studio(*options, env={**os.environ, "IMAGE_KEY": KEY}))


@pytest.fixture
def tab(open_tab, server):
    return open_tab("--server", server.url, "--api", "webui", "--key-env", "IMAGE_KEY")


def test_it_makes_the_files_that_imagine_makes(tab, imagine, populace, tmp_path, contents):
    drawn = lines(populace("conditions", "--seed", 7, "--json"))[0]["prompt"]
    assert tab.ask("/draw", dict(rules="character", seed=7)) == dict(seed="7", condition=drawn)
    for number, (form, options) in enumerate(
        [
            (dict(), dict(unique=True)),
            (dict(dynamic=False, condition=drawn), dict()),
            (dict(dynamic=False, condition="edited"), dict(condition="edited")),
            (dict(automatic=False, condition="mine"), dict(condition="mine")),
        ]
    ):
        imagine(runs=2, batch_size=2, output=number, **options)
        folder = tmp_path / "home" / tab.make(**form)["folder"]
        assert contents(folder) == contents(tmp_path / str(number))


def test_other_settings_get_another_folder_and_more_runs_the_same(tab, server):
    changes = dict(seed=8, prompt="{condition}", rules="worker", batch_size=1, dynamic=False)
    changes.update(width=40, height=40, steps=9, guidance=2)
    first = tab.make()
    jobs = [first] + [tab.make(**{name: value}) for name, value in changes.items()]
    assert {job["state"] for job in jobs} == {"done"}
    assert len({job["folder"] for job in jobs}) == len(jobs)
    server.requests.clear()
    longer = tab.make(runs=3)
    assert longer["images"][:4] == first["images"] and longer["done"] == 6
    assert [body["seed"] for body in server.bodies()] == [11, 12]


def test_long_lists_are_cut_short(tab):
    preview = tab.ask("/preview", dict(FORM, runs=150))
    assert (preview["images"], len(set(preview["prompts"])), preview["unlisted"]) == (300, 100, 50)
    job = tab.make(runs=101, seed=0)
    assert [image["seed"] for image in job["images"]] == [str(seed) for seed in range(2, 202)]


@pytest.mark.parametrize("is_pause", [False, True])
def test_one_job_runs_at_a_time_until_it_is_cancelled(tab, server, is_pause):
    def defer(exchange):
        exchange.send(429, {"error": "later"}, {"Retry-After": 3600})

    server.script = [Exchange.draw, defer if is_pause else Exchange.hang]
    tab.ask("/start", FORM)
    tab.wait(lambda job: "again in 60 s" in job["trouble"] if is_pause else server.requests[1:])
    tab.ask("/start", FORM, status=409)
    tab.ask("/cancel", {})
    job = tab.wait()
    assert (job["state"], job["done"], job["trouble"]) == ("cancelled", 1, "")
    assert tab.make()["state"] == "done" and len(server.requests) == 5


def test_the_page_neither_names_the_server_nor_sees_the_key(tab, server):
    assert tab.ask("")["server"] == server.url
    server.script = [lambda exchange: exchange.send(401, {"error": f"{KEY} has expired"})]
    with ImageServer() as other:
        job = tab.make(server=other.url, api="openai", model="other", folder="elsewhere")
        assert not other.requests
    assert job["state"] == "failed" and "[key] has expired" in job["trouble"]
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "other" not in json.dumps(server.bodies()) and job["folder"].startswith("gallery/")


def test_files_stay_inside_the_studios_folder(tab, server, tmp_path):
    home, outside = tmp_path / "home", tmp_path / "outside"
    outside.mkdir()
    (home / "gallery").symlink_to(outside)
    assert "is outside" in tab.make()["trouble"]
    assert not names(outside) and not server.requests

    (home / "gallery").unlink()
    file = tab.make()["images"][0]["file"]
    assert tab.ask("/image", file=file) == (home / file).read_bytes()
    for place in outside, home:
        (place / "photo.png").write_bytes(b"private")
    (home / "gallery/link.png").symlink_to(outside / "photo.png")
    for name in "../outside/photo.png", outside / "photo.png", "gallery/link.png":
        assert "is outside" in tab.ask("/image", status=400, file=name)["error"]
    for name in "photo.png", "gallery/../photo.png", file.replace(".png", ".json"):
        tab.ask("/image", status=404, file=name)
    assert "is outside" in tab.ask("/draw", dict(rules="../rules.yaml"), status=400)["error"]


def test_a_bad_form_is_refused_before_any_request(tab, server):
    for change, words in [
        (dict(runs=0), "runs: expected a whole number from 1"),
        (dict(batch_size=1.5), "batch_size"),
        (dict(runs=100_000), "100,000 images"),
        (dict(seed=2**63 - 1), "too large"),
        (dict(width=10**6), "width"),
        (dict(guidance=-1), "guidance"),
        (dict(prompt="goblin"), "has no {condition}"),
        (dict(prompt="goblin", dynamic=False, condition="old"), "has no {condition}"),
        (dict(rules="wroker"), "did you mean 'worker'"),
    ]:
        for route in "/preview", "/start":
            assert words in tab.ask(route, {**FORM, **change}, status=400)["error"]
    assert tab.ask("/progress") is None and not server.requests


def test_without_a_server_it_makes_prompts_alone(open_tab, populace):
    tab = open_tab()
    assert len(tab.ask("/preview", FORM)["prompts"]) == 2
    assert "--server" in tab.ask("/start", FORM, status=400)["error"]
    assert "name one with --server" in populace("studio", "--steps", 4, status=2).stderr


def test_the_manuals_examples_and_the_other_dialect(open_studio, open_tab, server, root, tmp_path):
    first, line = re.findall(r"```sh\n(.*?)```", (root / "docs/studio.md").read_text(), re.S)
    assert open_studio(place=tmp_path / "home" / first.split()[2]).ask("/api/about")
    words = shlex.split(line.replace("http://127.0.0.1:1234", server.url))[2:]
    assert open_tab(*words).make()["state"] == "done"
    tab = open_tab("--server", server.url, "--api", "openai", "--model", "z", "--size", "64x32")
    assert tab.ask("")["sampling"] == dict(width=64, height=32, steps=9, guidance=0)
    record = records(tmp_path / "home" / tab.make()["folder"])[0]
    assert (record["api"], record["model"]) == ("openai", "z")
