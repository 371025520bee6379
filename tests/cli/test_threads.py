"""Every command that uses threads, on several. `./dev sanitize threads` watches these for races."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import SANITIZED
from studio_client import home, open_studio  # noqa: F401

EVERYTHING = "plan,glb,usd,rgb,depth,normals,masks,coco,yolo,preview"
THREADS = 4


@pytest.fixture
def body(body):
    if body[0] == "makehuman" and not SANITIZED:
        pytest.skip("slow, and of use under a sanitizer alone")
    return body


def yard(body):
    """Small, but with something of each kind that frames share or fill in on first use."""
    person = {"preset": "adults", "body": body, "conditions": "worker", "wear": ["hard_hat"]}
    staff = {"class": "person", "zone": "all", "count": 1, "domain": "navmesh"}
    return {
        "version": 1,
        "environment": [{"name": "floor", "box": {"min": [-3, -3, -0.2], "max": [3, 3, 0]}}],
        "pools": {
            "pallets": [{"builtin": "pallet"}],
            "cartons": [{"builtin": "carton"}],
            "staff": [{"person": {**person, "poses": ["walk"], "cast": 2, "variants": 2}}],
        },
        "zones": {"all": {"box": {"min": [-3, -3, -1], "max": [3, 3, 3]}}},
        "populations": [
            {"name": "pallets", "pool": "pallets", "zone": "all", "count": 1, "permanent": True},
            {
                "name": "loads",
                "pool": "cartons",
                "anchor": "pallets",
                "count": 1,
                "domain": "on_top",
            },
            {"name": "litter", "pool": "cartons", "zone": "all", "count": 30, "attempts": 2},
            {"name": "actors", "pool": "staff", **staff},
            {"name": "extras", "pool": "staff", "representation": "instanced", **staff},
        ],
        "cameras": [{"name": "eye", "position": [0, -7, 4], "look_at": "all", "size": [96, 72]}],
        "render": {"samples": 1, "quality": "bounced" if body == "mannequin" else "fast"},
    }


def test_shards_at_once_merge_into_the_run_of_one_process(populace, tmp_path, contents, body):
    kind, assets = body
    (tmp_path / "yard.json").write_text(json.dumps(yard(kind)))
    run = ["run", "yard.json", "--frames", 4, "--write", EVERYTHING, "--threads", THREADS, *assets]
    populace(*run, "-o", "whole")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda i: populace(*run, "-o", f"part{i}", "--shard", f"{i}/2"), (0, 1)))
    populace("merge", "part0", "part1", "-o", "merged", "--threads", THREADS)
    assert contents(tmp_path / "merged") == contents(tmp_path / "whole")

    (tmp_path / "merged" / "images" / "000002_eye.png").unlink()
    populace(*run, "-o", "merged", "--resume")
    assert contents(tmp_path / "merged") == contents(tmp_path / "whole")
    populace("verify", "merged", "--threads", THREADS)
    replay = 2 if kind == "mannequin" else 0  # Else it takes minutes under the sanitizer.
    populace("report", "merged", "--replay", replay, "--threads", THREADS)


def test_people_are_exported_alike_on_any_threads(populace, tmp_path, contents, body):
    kind, assets = body
    for threads in (1, THREADS):
        people = ["people", "--seed", 1, "--count", 4, "--body", kind, "--threads", threads]
        populace(*people, *assets, "-o", f"on{threads}/")
    assert len(contents(tmp_path / "on1")) >= 4
    assert contents(tmp_path / "on1") == contents(tmp_path / f"on{THREADS}")


def test_the_studio_answers_requests_at_once_as_it_does_in_turn(open_studio, body):  # noqa: F811
    kind, assets = body
    studio = open_studio(*assets)
    scene = {"text": json.dumps(yard(kind)), "file": "yard.json"}
    preset = studio.ask("/api/people/open", {"name": "adults"})["text"]
    person = {"text": preset, "batch": False, "body": kind, "pose": "stand", "wear": []}

    def ask(request):
        reply = studio.send(*request)
        assert reply.status == 200, reply.data[:1000]
        return reply.data

    # The second time, the requests share the scene and the people that the first has loaded.
    for first in (0, 2):
        requests = []
        for number in (first, first + 1):
            requests += [
                ("/api/scene/frame", {**scene, "frame": number}),
                ("/api/scene/picture", {**scene, "frame": number, "camera": "eye", "labels": True}),
                ("/api/people/preview", {**person, "seed": str(number)}),
                ("/api/conditions/draw", {"rules": "worker", "seed": number}),
            ]
        with ThreadPoolExecutor(len(requests)) as pool:
            at_once = list(pool.map(ask, requests))
    assert at_once == [ask(request) for request in requests]
