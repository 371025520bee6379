"""Composition: what the checker cannot see in a single frame."""

from collections import Counter

import numpy as np
import pytest
import yaml
from pytest import approx
from scenes import FLOOR, block, box_zone, column, placed, scene, turned

STAGE = {
    "version": 1,
    "environment": [
        {"name": "yard", **box_zone([0, 0, -0.2], [10, 10, 0]), "tiles": [4, 4]},
        {"name": "deck", **box_zone([30, 30, 2.8], [40, 40, 3])},
        {"name": "rack", "builtin": "shelf", "position": [5, 38, 0]},
        {
            "name": "stall",
            "builtin": "counter",
            "position": [14, 38, 0],
            "tiles": {"count": [3, 1], "step": [4, 0]},
        },
    ],
    "pools": {
        "cones": [{"builtin": "cone"}],
        "cartons": [{"builtin": "carton"}],
        "pallets": [{"builtin": "pallet"}],
        "benches": [{"builtin": "bench"}],
        "cars": [{"builtin": "car"}],
        "people": [{"person": {"preset": "adults", "poses": ["stand", "walk"]}}],
    },
    "zones": {
        "yard": box_zone([2, 2, -1], [30, 30, 2]),
        "corner": box_zone([30, 30, -1], [40, 40, 4]),
        "rack": box_zone([3.8, 37.5, 0], [6.2, 38.5, 3]),
    },
}
WIDE = box_zone([-40, -40, -1], [40, 40, 3])


def staged(*populations, **more):
    pools = {**STAGE["pools"], **more.pop("pools", {})}
    return {**STAGE, "populations": list(populations), "pools": pools, **more}


def in_yard(name, pool=None, **rules):
    return {"name": name, "pool": pool or name, "zone": "yard", **rules}


def test_a_pallet_takes_three_by_two_in_layers(fill):
    pallet = {"name": "pallets", "pool": "pallets", "place": [{"at": [10, 10], "yaw": 90}]}
    load = {"name": "things", "pool": "cartons", "anchor": "pallets", "count": 14}
    (frame,) = fill(staged(pallet, {**load, "domain": {"rows": {"layers": 2}}}), frames=1)
    expected = {(x, y, z) for x in (9.8, 10.2) for y in (9.6, 10, 10.4) for z in (0.144, 0.444)}
    assert set(map(tuple, column([frame], "contact").round(3).tolist())) == expected
    assert column([frame], "supported_by").tolist() == [1] * 6 + [2, 3, 4, 5, 6, 7]
    assert [(r["reason"], r["count"], r["anchor"]) for r in frame["refusals"]] == [
        ("domain_full", 2, 1)
    ]


@pytest.mark.parametrize(
    "side, expected",
    [("before", [2.5, 0.2]), ("behind", [-2.5, 0.2]), ("left", [-0.2, 2]), ("right", [-0.2, -2])],
)
def test_sides_are_in_the_anchors_own_frame(fill, side, expected):
    pools = {"block": [{"box": [2, 3, 1]}], "cube": [{"box": [1, 1, 1]}]}
    anchor = {"name": "block", "pool": "block", "place": [{"at": [10, 10], "yaw": 90}]}
    rules = {"domain": {side: {"gap": 0.5, "shift": 0.2}}, "orientation": "face_anchor"}
    cube = {"name": "things", "pool": "cube", "anchor": "block", "count": 1, **rules}
    (thing,) = placed(fill(staged(anchor, cube, pools=pools), frames=1))
    assert np.subtract(thing["contact"][:2], 10) == approx(expected)
    assert turned(thing, [0, -1, 0])[:2] == approx(-np.trunc(np.divide(expected, 2)))


def test_a_queue_is_packed_from_its_head_and_faces_it(fill):
    queue = {"spline": {"points": [[1, 5], [9, 5]], "sampling": "queue", "gap": 0.5}}
    (frame,) = fill(scene(domain=queue, orientation="spline_tangent"), frames=1)
    assert column([frame], "contact")[:, 0] == approx([1, 2.5, 4, 5.5, 7, 8.5])
    assert [turned(thing, [0, -1, 0])[0] for thing in placed([frame])] == approx([-1] * 6)
    assert {refusal["reason"] for refusal in frame["refusals"]} == {"domain_full"}


def test_lanes_run_both_ways(fill):
    lanes = [{"offset": -2}, {"offset": 2, "reverse": True}]
    road = {"spline": {"points": [[1, 5], [9, 5]], "sampling": "even", "lanes": lanes}}
    things = placed(fill(scene(domain=road, orientation="spline_tangent", count=5), frames=1))
    seen = [(*thing["contact"][:2], turned(thing, [0, -1, 0])[0]) for thing in things]
    assert np.array(seen) == approx(
        np.array([(1, 3, 1), (1, 7, -1), (5, 3, 1), (9, 7, -1), (9, 3, 1)])
    )


@pytest.mark.parametrize(
    "count, domain, expected",
    [
        ({"density": 0.125}, "surface", 13),
        ({"share": 0.5}, {"grid": {"cell": 2}}, 13),
        ("fill", {"grid": {"cell": 2}}, 25),
        ({"normal": {"mean": 0, "deviation": 0.05}}, "surface", 0),
    ],
)
def test_kinds_of_count(fill, count, domain, expected):
    (frame,) = fill(scene(count=count, domain=domain), frames=1)
    assert [frame["populations"][0][key] for key in ("requested", "placed")] == [expected] * 2


def test_fill_comes_near_the_jamming_limit(fill):
    """Discs thrown at random jam at 0.547 of the area."""
    rules = {"count": "fill", "spacing": {"distance": 2}, "collision": "disabled"}
    (frame,) = fill(scene(zone=WIDE, **rules), frames=1)
    assert len(frame["placements"]) * np.pi / 81**2 == approx(0.54, abs=0.015)
    assert not frame["refusals"]


def test_blue_noise_has_no_clumps(fill):
    def least_gap(spread):
        rules = {"count": 400, "collision": "disabled", "spread": spread}
        points = column(fill(scene(zone=WIDE, **rules), frames=1), "contact")
        return np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1].min()

    assert least_gap("uniform") < 0.5 and least_gap("blue_noise") > 1.8


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("offset", [0, 4e6])
def test_class_distances_hold_in_any_order_and_far_away(fill, order, offset):
    ground = block("floor", [offset - 50, offset - 50, -1], [offset + 50, offset + 50, 0])
    zone = box_zone([offset, offset, -1], [offset + 40, offset + 40, 1])
    both = scene([ground], zone=zone, before=[{"name": "posts", "count": 5}], count=30)
    both["populations"] = both["populations"][::order]
    both["distances"] = [{"between": ["things", "posts"], "min": 3, "max": 6}]
    for frame in fill(both):
        apart = column([frame], "contact")[:, None] - column([frame], "contact", "posts")
        nearest = np.linalg.norm(apart, axis=2).min(axis=1)
        assert len(nearest) == 30 and 3 <= nearest.min() and nearest.max() <= 6


def test_permanent_things_go_first_and_stay(fill):
    frames = fill(scene(before=[{"name": "loose"}], permanent=True, count=10))
    assert placed(frames[:1]) == placed(frames[1:2]) == placed(frames[2:])
    assert column(frames[:1], "id").tolist() == list(range(1, 11))
    assert placed(frames[:1], "loose") != placed(frames[1:2], "loose")


def test_an_item_placed_by_hand_against_a_rule_is_an_error(populace, tmp_path):
    cones = {"name": "cones", "pool": "cones", "place": [{"at": [3, 3]}, {"at": [3.1, 3]}]}
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(staged(cones)))
    error = populace("check", "s.yaml", status=2).stderr
    assert "place[1]" in error and "collision_placement" in error


def test_without_replacement_heavier_entries_come_first(fill):
    pool = [{"name": name, "box": [1, 1, 1], "weight": w} for name, w in zip("abc", [8, 1, 1])]
    frames = fill(scene(pool=pool, unique=True, count={"uniform": [3, 5]}), frames=200)
    assert {tuple(sorted(column([frame], "asset"))) for frame in frames} == {("a", "b", "c")}
    assert sum(frame["placements"][0]["asset"] == "a" for frame in frames) == approx(160, abs=20)


def test_a_group_is_whole_or_absent(fill):
    pair = [{"name": "a", "pool": "cubes"}, {"name": "b", "pool": "cubes", "offset": [4, 0]}]
    pairs = scene(
        [block("floor", [0, 0, -1], [10, 10, 0])], [{"group": "pair"}], count=30, attempts=5
    )
    pairs["pools"]["cubes"] = [{"box": [1, 1, 1]}]
    for frame in fill({**pairs, "groups": {"pair": pair}}):
        books = frame["populations"][0]
        assert set(Counter(column([frame], "index")).values()) == {2}
        assert len(frame["placements"]) == 2 * books["placed"] > 0
        assert {refusal["reason"] for refusal in frame["refusals"]} == {"group_member"}
        first, second = column([frame], "contact").reshape(-1, 2, 3).transpose(1, 0, 2)
        assert np.linalg.norm(first - second, axis=1) == approx(4)


def test_colliders_let_a_bush_under_a_tree(fill):
    def bushes(**colliders):
        pools = {"trees": [{"box": [4, 4, 6], **colliders}]}
        under = {"name": "things", "pool": "cones", "anchor": "trees", "count": 2}
        trees = in_yard("trees", count=3)
        return placed(fill(staged(trees, {**under, "domain": {"near": 1.5}}, pools=pools)))

    trunk = {"min": [-0.2, -0.2, 0], "max": [0.2, 0.2, 2]}
    assert len(bushes(colliders=[trunk, {"min": [-2, -2, 2], "max": [2, 2, 6]}])) == 18
    assert not bushes()


def test_things_at_one_anchor_stay_when_another_anchor_goes(fill):
    def chain(environment):
        posts = {"name": "posts", "count": 16, "attempts": 1, "domain": {"grid": {"cell": 20}}}
        guards = {"name": "guards", "anchor": "posts", "count": 2, "domain": {"near": 3}}
        rules = {"anchor": "guards", "count": 1, "domain": {"near": 2}}
        frames = fill(scene(environment, zone=WIDE, before=[posts, guards], **rules), frames=1)
        return set(map(tuple, column(frames, "contact").tolist()))

    before, after = chain([FLOOR]), chain([FLOOR, block("hut", [-45, -45, 0], [0, 0, 9])])
    assert after < before and len(after) == len(before) * 3 // 4


def test_absurd_clusters_end_quickly(fill):
    clusters = {"shape": "blob", "count": 1_000_000, "radius": 1}
    (frame,) = fill(scene(clusters=clusters, count=3, attempts=10), frames=1)
    assert frame["populations"][0]["requested"] == 3_000_000
    assert frame["refusals"][-1]["count"] > 2_900_000


def test_a_gap_on_the_path_of_clusters_is_not_ignored(populace, tmp_path):
    path = {"spline": {"points": [[1, 1], [9, 9]], "gap": 1}}
    (tmp_path / "s.yaml").write_text(
        yaml.safe_dump(scene(domain=path, clusters={"shape": "stack"}))
    )
    assert "use their 'apart'" in populace("check", "s.yaml", status=2).stderr


@pytest.mark.parametrize("prop", ["chair", "crate"])
def test_a_level_with_no_shelf_holds_nothing_and_fill_says_why(populace, fill, prop):
    pools = {"props": [{"builtin": prop}], "small": [{"box": [0.15, 0.1, 0.05]}]}
    shelf = {"on_top": {"levels": [0.2]}}
    things = {
        "name": "things",
        "pool": "small",
        "anchor": "props",
        "count": "fill",
        "domain": shelf,
    }
    assert not placed(fill(staged(in_yard("props", count=3), things, pools=pools)))
    warnings = populace("run", "scene.json", "--write", "none").stderr
    assert "'levels' has 0.2, where no anchor has an upward surface" in warnings


def test_a_stack_of_thousands_is_exactly_as_tall_as_its_members(fill):
    rules = {"count": 20_000, "clusters": {"shape": "stack"}, "orientation": "preserve"}
    zone = box_zone([0, 0, -1], [9, 9, 3000])
    frames = fill(scene(pool=[{"box": [0.3, 0.3, 0.1]}], zone=zone, **rules), frames=1)
    assert column(frames, "contact")[:, 2] == approx(np.arange(20_000) * 0.1)


@pytest.mark.parametrize(
    "pallets",
    [
        {"anchor": "shelves", "domain": {"sockets": ["bottom_left"]}},
        {"anchor": {"parts": "rack"}, "domain": {"rows": {"levels": [0.2]}}},
    ],
)
def test_a_load_on_a_shelved_pallet_stops_at_the_next_deck(fill, pallets):
    shelf = {"name": "shelves", "pool": "shelves", "place": [{"at": [15, 15]}]}
    pallet = {"name": "pallets", "pool": "pallets", "count": 1, **pallets}
    load = {"name": "things", "pool": "cartons", "anchor": "pallets", "count": "fill"}
    load["domain"] = {"rows": {"layers": 8}}
    frames = fill(staged(shelf, pallet, load, pools={"shelves": [{"builtin": "shelf"}]}), frames=1)
    # The pallet's top is at 0.344 and the next deck's at 1.3, so a fourth layer cannot fit.
    assert len(placed(frames)) >= 12 and column(frames, "contact")[:, 2].max() + 0.3 < 1.3


@pytest.mark.parametrize("y, expected", [(20, 1), (39.6, 0)])
def test_a_clerk_needs_floor_behind_the_counter(fill, y, expected):
    counter = {"name": "counter", "pool": "counters", "place": [{"at": [26, y]}]}
    clerk = {"name": "things", "pool": "people", "anchor": "counter", "count": 1}
    clerk["domain"] = {"sockets": ["clerk"]}
    frames = fill(staged(counter, clerk, pools={"counters": [{"builtin": "counter"}]}), frames=1)
    assert len(placed(frames)) == expected


def test_a_sunk_drum_stops_at_its_flat_bottom(fill):
    frames = fill(scene(pool=[{"builtin": "drum"}], sink=0.05), frames=1)
    assert column(frames, "position")[:, 2] == approx([0] * 20, abs=1e-6)


def test_a_carriers_colliders_stand_in_for_it_at_a_socket(fill):
    shelf = {"min": [-0.8, -0.4, 0.6], "max": [0.8, 0.4, 0.7]}
    desks = [{"name": "desks", "pool": "desks", "count": 1}]
    description = scene(pool=[{"box": [0.4] * 3}], before=desks, anchor="desks", domain="sockets")
    desk = {"box": [1.6, 0.8, 1], "sockets": {"tray": [0.4, 0, 0.7]}, "colliders": [shelf]}
    description["pools"]["desks"] = [desk]
    assert len(placed(fill(description, frames=1))) == 1
