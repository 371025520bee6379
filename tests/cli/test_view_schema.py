"""The keys for images: the reader, the JSON Schema and docs/cameras.md, each against the others."""

import re

import pytest
from test_schema import check, is_valid, item, load, refused_at_mark, scene, schema  # noqa: F401

AIMED = "position: [0, -9, 3], look_at: [4, 4, 0]"
WORKER = "{person: {preset: adults, wear: {hard_hat: {class: helmet}}}}"


def camera(keys, **parts):
    return scene(top=f"cameras: [{{{keys}}}]", **parts)


def lights(keys):
    return scene(top=f"lights: {{{keys}}}")


def lamp(keys):
    return lights(f"lamps: [{{{keys}}}]")


def tint(keys):
    return scene(top=f"looks: {{tints: [{{{keys}}}]}}")


GOOD = [
    scene(top="cameras: []\nlights:\nlooks: {}\nrender:\nlabels:\nclasses:"),
    camera(f"name: 12, {AIMED}, size: [1, 16384], fov: 179, clearance: 0"),
    camera(f"name: Gate 2.b, count: 1000, {AIMED}, must_see: [a, {{class: a, share: 1}}]"),
    camera("zone: other, height: 2, look_at: {zone: bay}, distance: {triangular: [1, 2, 3]}"),
    lights("sun: false, sky: {color: '#ffffff'}, lamps: []"),
    lights("sun: {direction: [1, 0, {uniform: [1, 2]}]}, sky: true"),
    scene(top="render: {quality: bounced, samples: 2, format: jpeg, jpeg_quality: 80}"),
    scene(top="classes: [other, a]\nlabels: {min_pixels: 0, boxes: whole, validation: 1}"),
]

# » marks where the message must point.
BAD = [
    (scene(top=f"cameras: »{{{AIMED}}}"), "cameras"),
    (scene(top="cameras: [»top]"), "a camera, such as"),
    (scene(top="cameras: [»{look_at: a}]"), "one of: position, zone"),
    (scene(top="cameras: [»{position: [0, 0, 1]}]"), "'look_at' is missing"),
    (camera(f"{AIMED}, »zone: bay"), "keep one"),
    (camera("position: [0, 0, 1], »lookat: a"), "did you mean 'look_at'?"),
    (camera("position: »[0, 1], yaw: 0"), "3 numbers"),
    (camera("position: [0, 0, 1], look_at: »[0, 1]"), "3 numbers"),
    (camera(f"{AIMED}, name: »../up"), "file's name"),
    (camera(f"{AIMED}, name: »{'a' * 65}"), "at most 64"),
    (camera(f"{AIMED}, size: »640"), "width and height"),
    (camera(f"{AIMED}, size: [640, »0]"), "from 1 to 16384"),
    (camera(f"{AIMED}, size: [»64.5, 48]"), "whole number"),
    (camera(f"{AIMED}, fov: »180"), "at most 179"),
    (camera(f"{AIMED}, fov: »0"), "found 0"),
    (camera(f"{AIMED}, fov: »[40, 60]"), "{uniform: [low, high]}"),
    (camera(f"{AIMED}, size: [9, 9], intrinsics: {{fx: 9}}, »fov: 60"), "keep one"),
    (scene(top=f"cameras: [»{{{AIMED}, intrinsics: {{fx: 9}}}}]"), "'size' is missing"),
    (camera(f"{AIMED}, size: [9, 9], intrinsics: »{{fy: 9}}"), "'fx' is missing"),
    (camera(f"{AIMED}, size: [9, 9], intrinsics: {{fx: »0.5}}"), "found 0.5"),
    (camera(f"{AIMED}, size: [9, 9], intrinsics: »[9, 9, 4, 4]"), "three rows"),
    (camera(f"{AIMED}, »height: 2"), "drawn from a 'zone'"),
    (camera(f"{AIMED}, count: »0"), "from 1 to 1000"),
    (camera(f"{AIMED}, must_see: {{class: a, share: »0}}"), "above 0"),
    (camera(f"{AIMED}, must_see: »{{count: 2}}"), "one of: population, class"),
    (scene(top="lights: »[{sun: true}]"), "'sun', 'sky' or 'lamps'"),
    (lights("sun: »1"), "{strength: 1}"),
    (lights("sun: {elevation: »91}"), "at most 90"),
    (lights("sun: {direction: [0, 0, 1], »azimuth: 3}"), "keep one"),
    (lights("sun: {color: »5600}"), "{temperature: 5600}"),
    (lights("sun: {color: {temperature: »500}}"), "found 500"),
    (lights("sky: {color: [»255, 0, 0]}"), "at most 1"),
    (lights("sky: {color: [1, 1, 1], »ground: [0, 0, 0]}"), "keep one"),
    (lights("sky: {zenith: {between: »['#ffffff']}}"), "2 colours"),
    (lamp("position: [0, 0, 3], strength: »-1"), "found -1"),
    (lamp("position: [0, 0, 3], »direction: [0, 0, -1]"), "add 'cone: 60'"),
    (lamp("position: [0, 0, 3], »count: 2"), "beside 'zone'"),
    (lamp("grid: {from: [0, 0, 3], to: [9, 9, 3], count: »4}"), "[3, 4]"),
    (scene(top="looks: {»sun: false}"), "under 'lights'"),
    (scene(top="looks: {noise: »5}"), "at most 1"),
    (scene(top="looks: {tints: [»{materials: floor}]}"), "changes nothing"),
    (scene(top="render: {quality: »best}"), "fast, bounced"),
    (scene(top="render: {»jpeg_quality: 80}"), "add 'format: jpeg'"),
    (scene(top="labels: {yolo: »segmnt}"), "did you mean 'segment'?"),
    (scene(top="classes: [a, »a]"), "already named 'a'"),
    (item("builtin: shelf, classes: »[rack]"), "write 'class'"),
    (item("builtin: shelf, classes: {rack: »[]}"), "name a part"),
]

BEYOND_A_SCHEMA = [
    (camera("position: [1, 2, 3], look_at: »[1, 2, 3]"), "own position"),
    (camera(f"name: Top, {AIMED}}}, {{name: »top, {AIMED}"), "already named 'Top'"),
    (camera(f"name: b, count: 2, {AIMED}}}, {{name: »b_2, {AIMED}"), "already named 'b_2'"),
    (camera(f"count: 600, {AIMED}}}, {{count: »600, {AIMED}"), "more than 1,000"),
    (camera(f"{AIMED}, size: »[16384, 16384]"), "67,108,864"),
    (camera(f"{AIMED}, fov: »{{normal: [60, 15]}}"), "add 'min'"),
    (
        camera(f"{AIMED}, size: [9, 9], intrinsics: »[[9, 0, 0], [0, 9, 0], [4, 4, 1]]"),
        "transposed",
    ),
    (camera("zone: »bai, yaw: 0"), "did you mean 'bay'?"),
    (camera("zone: bay, look_at: »othr"), "did you mean 'other'?"),
    (camera("zone: bay, look_at: »a").replace("other:", "a:"), "both a zone and a population"),
    (camera(f"{AIMED}, must_see: »bay"), "no population or class"),
    (camera(f"{AIMED}, must_see: {{class: »a}}", population="count: 1, class: b"), "a population"),
    (camera(f"{AIMED}, must_see: »helmet", asset=WORKER), "is worn"),
    (
        scene(
            zone="{box: {min: [0, 0, 20], max: [9, 9, 21]}}",
            top="cameras: [»{zone: other, height: 2, yaw: 0}]",
        ),
        "holds none",
    ),
    (lights("sun: {direction: »[0, 0, 0]}"), "no direction"),
    (lamp("grid: {from: [0, 0, 3], to: »[9, 9, 4], count: [2, 2]}"), "a grid is level"),
    (lights("lamps: [»{grid: {from: [0, 0, 3], to: [9, 9, 3], count: [99, 99]}}]"), "4,096"),
    (tint("materials: »flor, brightness: 2"), "did you mean 'floor'?"),
    (tint("materials: '*', brightness: 2}, {materials: »floor, brightness: 2"), "before them"),
    (item("mesh: hall.obj, classes: {roof: »Rof}"), "did you mean 'Roof'?"),
    (item("mesh: hall.obj, hide: Roof, classes: {roof: »Roof}"), "Roof"),
    (item("mesh: hall.obj, classes: {all: '*', roof: »Roof}"), "earlier patterns"),
    (scene(top="classes: »[b]"), "'a' is not in the list"),
    (scene(top="labels: {ignore: »b}"), "no class named 'b'"),
]

WARNINGS = [
    (camera("position: [4, -9, 3], look_at: [4, -20, 9]"), "the sky alone"),
    (lights("sun: false, sky: false"), "will be black"),
    (lights("sun: {elevation: -20}, sky: false"), "will be black"),
    (
        camera("position: [4, -9, 3], yaw: 0, size: [96, 64], intrinsics: {fx: 900, cx: 640}"),
        "outside its image",
    ),
    (lamp("position: [4, 4, -0.5]"), "inside the environment"),
    (lamp("row: {from: [4, 4, -0.5], to: [4, 4, 9], count: 3}"), "1 of these 3 lamps"),
    (lamp("row: {from: [4, 4, 9], to: [4, 4, -0.5], count: 3}"), r"the one at \[4, 4, -0.5\]"),
]


@pytest.mark.parametrize("text", GOOD, ids=range(len(GOOD)))
def test_both_accept(check, schema, text):  # noqa: F811
    check(text)
    assert is_valid(schema, text)


@pytest.mark.parametrize("marked, words", BAD + BEYOND_A_SCHEMA, ids=lambda text: text[-30:])
def test_a_mistake_is_shown_with_its_place_and_fix(check, schema, marked, words):  # noqa: F811
    text = refused_at_mark(check, marked, words)
    assert (marked, words) in BEYOND_A_SCHEMA or not is_valid(schema, text)


@pytest.mark.parametrize("text, words", WARNINGS, ids=range(len(WARNINGS)))
def test_a_likely_mistake_is_a_warning_with_its_place(check, text, words):  # noqa: F811
    assert re.search(rf"scene.yaml:6:\d+: .*{words}", check(text))
