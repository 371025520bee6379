"""Following the first advice for a failing scene's commonest refusal makes it fail less."""

import json

import pytest
from scenes import FLOOR, block, box_faces, box_zone, obj, placed, ramp, scene

SMALL = {"name": "small", "box": [0.4, 0.4, 0.4]}
HILL = {"name": "hill", "mesh": "hill.obj", "up": "z"}
ROOM = {"name": "room", "mesh": "room.obj", "up": "z"}
LINE = {"points": [[0, 5], [10, 5]]}
TALL_ZONE = box_zone([0, 0, -20], [10, 10, 20])
PAIR = [{"name": "a", "pool": "cubes"}, {"name": "b", "pool": "cubes", "offset": [0.6, 0]}]


def with_pair():
    result = scene(pool=[{"group": "pair"}], count=3, orientation="preserve")
    result["pools"]["cubes"] = [{"box": [1, 1, 1]}]
    return {**result, "groups": {"pair": PAIR}}


def with_distance(**rule):
    result = scene(pool=[SMALL], before=[{"name": "posts", "count": 3}])
    return {**result, "distances": [{"between": ["things", "posts"], **rule}]}


def on_table(**rules):
    result = scene(
        before=[{"name": "tables", "pool": "tables", "count": 2}], anchor="tables", **rules
    )
    result["pools"]["tables"] = [{"box": [0.8, 0.8, 0.7]}]
    return result


# The reason, the key that the advice should name, and the scene.
FAILING = {
    "spacing": ("spacing", "spacing.distance", scene(count=30, spacing={"distance": 3})),
    "footprints": (
        "spacing",
        "spacing.distance",
        scene(spacing={"mode": "footprint", "distance": 2}),
    ),
    "gap": (
        "spacing",
        "spline.gap",
        scene(pool=[SMALL], count=8, domain={"spline": {**LINE, "gap": 2}}),
    ),
    "crowd": ("collision_placement", "count", scene(count={"uniform": [80, 100]})),
    "density": ("collision_placement", "count.density", scene(count={"density": 0.9})),
    "crowded out": (
        "collision_placement",
        "populations[0].count",
        scene(before=[{"name": "first", "count": 40}], count=15),
    ),
    "small cells": (
        "collision_placement",
        "grid.cell",
        scene(count={"share": 1}, domain={"grid": {"cell": 0.9}}),
    ),
    "tight blob": (
        "collision_placement",
        "clusters.radius",
        scene(count=8, clusters={"radius": 1.2}),
    ),
    "too near": ("collision_placement", "domain.near", on_table(count=3, domain={"near": 0.9})),
    "few cells": ("domain_full", "count", scene(count=40, domain={"grid": {"cell": 2}})),
    "few steps": (
        "domain_full",
        "spline.step",
        scene(pool=[SMALL], count=8, domain={"spline": {**LINE, "step": 3}}),
    ),
    "unique": ("domain_full", "unique", scene(unique=True, count={"uniform": [1, 20]})),
    "absurd": ("domain_full", "count", scene(count=10**6)),
    "zone in the air": ("no_ground", "box.min", scene(zone=box_zone([0, 0, 1], [10, 10, 3]))),
    "zone astray": (
        "no_ground",
        "circle.center",
        scene(zone={"circle": {"center": [200, 0], "radius": 5}, "z": [-1, 1]}),
    ),
    "zone too wide": (
        "no_ground",
        "box.min",
        scene(
            [block("floor", [0, 0, -1], [9, 9, 0])], [SMALL], box_zone([-99, -99, -1], [99, 99, 1])
        ),
    ),
    "roof": (
        "wrong_ground",
        "box.max",
        scene([FLOOR, block("roof", [-5, -5, 2.5], [15, 15, 2.7])], ground="floor"),
    ),
    "steep": ("slope", "max_slope", scene([HILL], [SMALL], TALL_ZONE, max_slope=10)),
    "upright on a slope": ("unsupported", "tilt", scene([HILL], zone=TALL_ZONE)),
    "trees on a slope": ("unsupported", "sink", scene([HILL], [{"box": [0.6, 0.6, 4]}], TALL_ZONE)),
    "centimetres": ("unsupported", "scale", scene(pool=[{"box": [120, 80, 70]}], count=5)),
    "wide load": ("unsupported", "overhang", on_table(count=1, domain="on_top")),
    "closed room": (
        "collision_environment",
        "solid",
        scene([FLOOR, ROOM], zone=box_zone([0, 0, -1], [10, 10, 2])),
    ),
    "room of one box": (
        "no_ground",
        "solid",
        scene([ROOM], zone=box_zone([0, 0, -3], [10, 10, 2])),
    ),
    "excluded": (
        "excluded",
        "exclude",
        scene(zones={"all": box_zone([-1, -1, -1], [11, 11, 3])}, exclude=["all"]),
    ),
    "few attempts": (
        "excluded",
        "attempts",
        scene(
            pool=[SMALL],
            zones={"most": box_zone([0, 0, -1], [7, 10, 3])},
            exclude="most",
            attempts=2,
        ),
    ),
    "excluded cells": (
        "excluded",
        "count.share",
        scene(
            pool=[SMALL],
            zones={"side": box_zone([0, 0, -1], [4, 10, 3])},
            exclude="side",
            domain={"grid": {"cell": 2}},
            count={"share": 0.9},
        ),
    ),
    "wide blobs": (
        "outside_zone",
        "clusters.radius",
        scene(pool=[SMALL], count=4, clusters={"count": 3, "radius": 60}),
    ),
    "long path": (
        "outside_zone",
        "box.min",
        scene(count=9, domain={"spline": {"points": [[0, 5], [30, 5]], "sampling": "even"}}),
    ),
    "shut out": (
        "navmesh_projection",
        "reachable_from",
        scene(
            [block("yard", [0, 0, -1], [10, 10, 0]), block("isle", [14, 0, -1], [20, 9, 0])],
            domain={"navmesh": {"reachable_from": [17, 5, 0]}},
        ),
    ),
    "kept apart": ("class_distance", "distances[0].min", with_distance(min=8)),
    "kept near": ("class_distance", "distances[0].max", with_distance(max=0.7)),
    "clusters apart": (
        "no_anchor",
        "clusters.apart",
        scene(pool=[SMALL], count=2, clusters={"count": 5, "radius": 1, "apart": 9}),
    ),
    "clusters on a roof": (
        "no_anchor",
        "box.max",
        scene(
            [FLOOR, block("roof", [-5, -5, 2.5], [15, 15, 2.7])],
            [SMALL],
            ground="floor",
            count=2,
            clusters={"count": 2, "radius": 1, "apart": 3},
        ),
    ),
    "members overlap": ("group_member", "offset", with_pair()),
}


def follow(resolved, advice):
    for change in advice["changes"]:
        parent = resolved
        for step in change["path"][:-1]:
            parent = parent[step]
        last = change["path"][-1]
        if isinstance(parent, list) or last in parent:
            assert parent[last] == change["present"]
        if change["proposed"] is None:
            del parent[last]
        else:
            parent[last] = change["proposed"]
    return resolved


@pytest.fixture
def attempt(populace, tmp_path):
    """Runs a scene, and returns its summary, manifests, resolved form and report."""
    (tmp_path / "hill.obj").write_text(ramp(0.4))
    (tmp_path / "room.obj").write_text(obj(*box_faces([-2, -2, -2], [12, 12, 4])))

    def run(name, description, *options):
        (tmp_path / "scene.json").write_text(json.dumps(description))
        summary = populace("run", "scene.json", "-o", name, "--frames", 4, *options).stdout
        folder = tmp_path / name
        frames = [json.loads(path.read_text()) for path in folder.glob("manifests/*")]
        return summary, frames, json.loads((folder / "run.json").read_text())["scene"]

    return run


def figures_of(populace, tmp_path, *options):
    populace("report", "before", *options)
    return json.loads((tmp_path / "before/report.json").read_text())


def books(frames):
    return {
        key: sum(frame["populations"][-1][key] for frame in frames)
        for key in ("requested", "placed", "refused")
    }


@pytest.mark.parametrize("name", FAILING)
def test_the_first_advice_helps(name, attempt, populace, tmp_path):
    reason, key, description = FAILING[name]
    summary, frames, resolved = attempt("before", description)
    before = books(frames)
    cases = figures_of(populace, tmp_path, "--replay", 0)["refusals"]
    case = next(case for case in cases if case["population"] == "things")
    advice = case["advice"][0]
    assert case["reason"] == reason
    assert advice["changes"][0]["key"].endswith(key)
    assert f"{advice['aim']}: " in summary and advice["changes"][0]["key"] in summary

    after = books(attempt("after", follow(resolved, advice))[1])
    assert before["refused"] / before["requested"] > 0.15
    assert after["refused"] / after["requested"] < before["refused"] / before["requested"] / 2
    # Asking for next to nothing would be no help.
    assert after["placed"] > 0.7 * before["placed"]


def test_a_trial_says_what_a_real_run_does(attempt, populace, tmp_path):
    _, frames, resolved = attempt("before", FAILING["spacing"][2])
    advice = figures_of(populace, tmp_path)["refusals"][0]["advice"]
    assert len(advice) == 3 and advice[0]["trial"]["helped"]
    for number, one in enumerate(advice):
        changed = follow(json.loads(json.dumps(resolved)), one)
        after = attempt(f"after{number}", changed)[1]
        assert one["trial"]["before"] == {**books(frames), "others_placed": 0}
        assert one["trial"]["after"] == {**books(after), "others_placed": 0}


def test_what_was_of_no_use_when_tried_is_not_advised(attempt, populace, tmp_path):
    attempt("before", FAILING["members overlap"][2])
    untried = figures_of(populace, tmp_path, "--replay", 0)["refusals"][0]["advice"]
    figures = figures_of(populace, tmp_path)
    (kept,) = figures["refusals"][0]["advice"]
    assert len(untried) > 1 and kept["changes"] == untried[0]["changes"]
    assert figures["findings"][0]["advice"].startswith(kept["aim"])


def test_what_places_more_goes_before_asking_for_fewer(attempt, populace, tmp_path):
    attempt("before", FAILING["crowd"][2])
    advice = figures_of(populace, tmp_path)["refusals"][0]["advice"]
    gains = {
        one["aim"]: one["trial"]["after"]["placed"] for one in advice if one["trial"]["helped"]
    }
    assert list(gains)[0] == "Widen the zone" and gains["Widen the zone"] > gains["Ask for fewer"]


def test_a_trial_counts_what_other_populations_lose(attempt, populace, tmp_path):
    _, frames, resolved = attempt("before", FAILING["crowded out"][2])
    case = next(
        c for c in figures_of(populace, tmp_path)["refusals"] if c["population"] == "things"
    )
    advice = next(one for one in case["advice"] if "'first'" in one["aim"])
    after = attempt("after", follow(resolved, advice))[1]
    assert advice["trial"]["before"]["others_placed"] == len(placed(frames, "first"))
    assert advice["trial"]["after"]["others_placed"] == len(placed(after, "first")) == 4 * 20
    assert "The other populations placed" in (tmp_path / "before/report.html").read_text()


def seeing(**sight):
    return [{"population": "things", **sight}]


OVER = {"position": [5, -6, 6], "look_at": [5, 5, 0]}
# The key that the advice should name, and the camera.
REFUSED_CAMERAS = {
    "buried": ("position[2]", {**OVER, "position": [5, 5, -0.1]}),
    "shy": ("clearance", {**OVER, "clearance": 8}),
    "turned away": ("look_at", {**OVER, "look_at": [5, -20, 0], "must_see": seeing()}),
    "aimless": ("look_at", {"position": [5, 20, 2], "yaw": 10, "must_see": seeing()}),
    "greedy": ("must_see[0].count", {**OVER, "must_see": seeing(count=24)}),
    "hasty": (
        "attempts",
        {**OVER, "yaw": {"uniform": [0, 360]}, "must_see": seeing(), "attempts": 1},
    ),
    "far": (
        "distance",
        {"zone": "area", "height": 2, "look_at": {"population": "things"}, "distance": 40},
    ),
}


@pytest.mark.parametrize("name", REFUSED_CAMERAS)
def test_the_first_advice_helps_a_camera(name, attempt, populace, tmp_path):
    key, camera = REFUSED_CAMERAS[name]
    description = {**scene(pool=[SMALL]), "cameras": [{"name": "eye", **camera}]}
    _, frames, resolved = attempt("before", description)
    advice = figures_of(populace, tmp_path)["cameras"][0]["advice"][0]
    assert advice["changes"][0]["key"] == f"cameras[0].{key}" and advice["trial"]["helped"]
    after = attempt("after", follow(resolved, advice))[1]
    counts = [sum(len(frame["cameras"]) for frame in run) for run in (frames, after)]
    assert counts == [advice["trial"][when]["placed"] for when in ("before", "after")]
    assert counts[0] <= 2 and counts[1] == 4


def test_the_summary_gives_the_key_and_both_values(attempt):
    summary = attempt("before", FAILING["roof"][2])[0]
    assert "change zones.area.box.max from [10, 10, 3] to [10, 10, 0.5]." in summary
