"""Balanced books, repeatable frames, local edits, open refusals and the limits."""

import copy
import hashlib
import json
import platform
import shutil
from collections import Counter
from pathlib import Path

import pytest
from conftest import SANITIZED
from pytest import approx
from scenes import CUBE, FLOOR, block, box_zone, column, placed, scene

# Frames may change only with the program's version. A failure shows the new value.
PINNED = {
    "every_view": "ddc9182f85fc157f5056e696130db0b9bdbf2559c65ac87d7edbbce482523f9e",
    "every_rule": "ea1d00b80877497e05097298a234bc897c2d17ce2303b03cc4fc0010ce4b11ed",
    "every_composition": "2999288da0ae9b84b660148a8cbfbf43da8ace318f66e0215b167e4bb4af8a60",
}


@pytest.fixture(params=PINNED)
def pinned(request):
    """A scene file, and the hash of its first 12 manifests."""
    return Path(__file__).parent / f"{request.param}.yaml", PINNED[request.param]


def digest(folder):
    files = sorted(folder.glob("manifests/*.json"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@pytest.mark.parametrize("threads, write", [(1, "manifest"), (2, "plan,glb"), (8, "manifest")])
def test_manifests_keep_their_hash(populace, pinned, tmp_path, threads, write):
    file, expected = pinned
    populace("run", file, "-o", "out", "--frames", 12, "--threads", threads, "--write", write)
    populace("verify", "out")
    assert digest(tmp_path / "out") == expected


def test_a_frame_made_alone_is_the_same(populace, pinned, tmp_path):
    file, expected = pinned
    (tmp_path / "all/manifests").mkdir(parents=True)
    for frame in range(12):
        populace("run", file, "-o", frame, "--frames", f"{frame}:{frame + 1}")
        shutil.copy(tmp_path / f"{frame}/manifests/{frame:06}.json", tmp_path / "all/manifests")
    assert digest(tmp_path / "all") == expected


@pytest.mark.skipif(platform.machine() != "x86_64", reason="emulates an older x86 processor")
@pytest.mark.skipif(SANITIZED, reason="the emulator cannot give a sanitizer its addresses")
def test_an_older_processor_gives_the_same_manifests(populace, pinned, tmp_path):
    file, expected = pinned
    emulator = ["qemu-x86_64", "-cpu", "Nehalem"]
    populace("run", file, "-o", "out", "--frames", 12, through=emulator)
    assert digest(tmp_path / "out") == expected


def test_the_seed_option_replaces_the_scenes(populace, tmp_path, fill):
    (expected,) = fill({**scene(), "seed": 2**64 - 1}, frames=1)
    assert fill(scene(), frames=1)[0]["placements"] != expected["placements"]
    populace("run", "scene.json", "-o", "out", "--seed", 2**64 - 1)
    assert json.loads((tmp_path / "out/manifests/000000.json").read_text()) == expected


def identities(frames):
    return {
        (frame["frame"], thing["index"]): {**thing, "id": None}
        for frame in frames
        for thing in placed([frame])
    }


DOMAINS = [
    "surface",
    {"grid": {"cell": 1.5}},
    {"spline": {"points": [[1, 1], [29, 1], [29, 29], [1, 29]], "smooth": False}},
    {"navmesh": {"sampling": "area"}},
]


@pytest.mark.parametrize("domain", DOMAINS)
def test_edits_stay_local(fill, domain):
    zones = {"yard": box_zone([-30, -30, -1], [-5, -5, 1])}
    original = scene(zone=box_zone([0, 0, -1], [30, 30, 1]), zones=zones, domain=domain)
    before = identities(fill(original, frames=10))

    edited = copy.deepcopy(original)
    edited["populations"][0]["count"] = 25
    edited["populations"].insert(0, {"name": "far", "pool": "things", "zone": "yard", "count": 9})
    after = identities(fill(edited, frames=10))
    assert {key: after[key] for key in before} == before

    edited["populations"][0].update(zone="area")
    after = identities(fill(edited, frames=10))
    moved = sum(after.get(key) != thing for key, thing in before.items())
    assert 0 < moved < 30


def test_large_things_are_refused_in_the_open(populace, fill):
    pool = [{"name": "small", "box": [0.1, 0.1, 0.1]}, {"name": "huge", "box": [30, 30, 1]}]
    frames = fill(scene([block("floor", [0, 0, -1], [10, 10, 0])], pool, count=100), frames=10)
    refusals = [refusal for frame in frames for refusal in frame["refusals"]]
    assert Counter(column(frames, "asset")) == {"small": 1000 - len(refusals)}
    assert {(r["asset"], r["attempts"]) for r in refusals} == {("huge", 100)}
    assert len(refusals) == approx(500, abs=50)
    summary = populace("run", "scene.json", "--frames", 10, "--write", "none").stdout
    rows = [line.split() for line in summary.splitlines()]
    assert ["huge", str(len(refusals)), "0", str(len(refusals))] in rows


EVEN = {"spline": {"points": [[1, 1], [9, 9]], "sampling": "even"}}


@pytest.mark.parametrize("domain", [*DOMAINS, EVEN])
def test_an_absurd_request_in_a_small_zone_ends_with_one_record(fill, domain):
    (frame,) = fill(scene(count=10**12, domain=domain), frames=1)
    (books,) = frame["populations"]
    *tried, rest = frame["refusals"]
    assert books["requested"] == 10**12 == len(frame["placements"]) + len(tried) + rest["count"]
    assert rest["reason"] == "domain_full" and "asset" not in rest
    assert books["placed"] > 0 and len(tried) < 20_000


@pytest.mark.parametrize("collision", ["bounds", "disabled"])
def test_a_frame_above_the_limit_fails_and_leaves_no_run(populace, tmp_path, collision):
    crowd = scene([FLOOR], [{**CUBE, "scale": 0.001}], count=10_000_001, collision=collision)
    (tmp_path / "s.json").write_text(json.dumps(crowd))
    error = populace("run", "s.json", "-o", "out", status=1).stderr
    assert "limit of 10,000,000 placements" in error
    assert not list((tmp_path / "out").iterdir())
