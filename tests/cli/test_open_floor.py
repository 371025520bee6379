"""Things on open floor are set down without a search, which must overlook nothing small."""

import json

import pytest


def block(low, high, **more):
    return {"box": {"min": low, "max": high}, **more}


FLOOR = block([0, 0, -1], [6, 6, 0], name="floor")


def scene_with(*environment, top=2, **rules):
    """Unturned cubes of 0.5 m, many of them over the frames."""
    cubes = {
        "name": "cubes",
        "pool": "cubes",
        "zone": "all",
        "count": 30,
        "orientation": "preserve",
    }
    return {
        "version": 1,
        "environment": list(environment),
        "pools": {"cubes": [{"box": [0.5, 0.5, 0.5]}]},
        "zones": {"all": block([0, 0, -0.5], [6, 6, top])},
        "populations": [cubes | rules],
    }


def positions(manifests):
    return [placement["position"] for frame in manifests for placement in frame["placements"]]


@pytest.mark.parametrize(
    "obstacle, top",
    [
        (block([3, 0, 0], [3.004, 6, 0.3]), 2),  # A thin fence.
        (block([3, 0, 0.45], [3.004, 6, 0.46]), 0.1),  # A wire above the zone.
        (block([3, 0, 0], [3.004, 6, 0.003]), 2),  # Just too thick for paint.
    ],
)
def test_nothing_stands_across_a_thin_obstacle(fill, obstacle, top):
    placed = positions(fill(scene_with(FLOOR, obstacle, top=top, ground="floor"), frames=20))
    gaps = [abs(x - 3.002) - 0.252 for x, _, _ in placed]
    assert len(placed) == 600 and -0.001 <= min(gaps) < 0.02


def test_nothing_stands_across_a_narrow_slit(fill):
    halves = [block([0, 0, -1], [3, 6, 0]), block([3.004, 0, -1], [6, 6, 0])]
    assert min(abs(x - 3.002) for x, _, _ in positions(fill(scene_with(*halves), frames=20))) > 0.25


def test_nothing_stands_inside_a_solid_that_has_no_face_nearby(fill):
    fog = block([3, -9, -9], [19, 19, 9])
    assert max(x for x, _, _ in positions(fill(scene_with(FLOOR, fog, count=9), frames=9))) < 2.751


@pytest.mark.parametrize("thickness", [0.0001, 0.0005, 0.003])
def test_things_rest_on_paint(fill, thickness):
    line = block([3, 0, 0], [3.05, 6, thickness])
    placed = positions(fill(scene_with(FLOOR, line), frames=10))
    expected = [thickness if abs(x - 3.025) < 0.275 else 0 for x, _, _ in placed]
    assert [z for _, _, z in placed] == pytest.approx(expected, abs=1e-9) and any(expected)


def test_things_rest_on_the_high_edge_of_a_gentle_slope(fill):
    ramp = "v -9 -9 -0.0009\nv 99 -9 0.0099\nv -9 99 -0.0009\nf 1 2 3\n"
    placed = positions(fill(scene_with({"mesh": "ramp.obj", "up": "z"}), ramp=ramp))
    assert [z for _, _, z in placed] == pytest.approx(
        [(x + 0.25) / 1e4 for x, _, _ in placed], abs=1e-9
    )


def test_a_frame_is_the_same_whether_its_permanent_things_are_placed_or_kept(populace, tmp_path):
    scene = scene_with(FLOOR, count=12, permanent=True)
    cubes = {"pool": "cubes", "zone": "all", "count": 12}
    tops = {"name": "tops", "pool": "cubes", "anchor": "cubes", "count": 1, "domain": "rows"}
    scene["populations"] += [{"name": "loose", **cubes}, tops]
    scene["distances"] = [{"between": ["loose", "cubes"], "min": 0.9}]
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    populace("run", "scene.json", "-o", "all", "--frames", 5, "--threads", 1)
    populace("run", "scene.json", "-o", "one", "--frames", "4:5")
    kept, placed = (tmp_path / run / "manifests/000004.json" for run in ("all", "one"))
    assert kept.read_text() == placed.read_text()
    populace("verify", "all")
