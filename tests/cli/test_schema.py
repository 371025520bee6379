"""The scene reader, its JSON Schema and docs/scene.md, each against the others."""

import copy
import json
import re

import jsonschema
import pytest
import yaml
from PIL import Image

HALL = """v 0 0 0\nv 30 0 0\nv 30 20 0\nv 0 20 0\nv 0 0 4\nv 30 0 4\nv 30 20 4
o Ground\nf 1 2 3 4\no Roof\nf 5 6 7\n"""
BOX = "box: {min: [0, 0, -1], max: [9, 9, 0]}"
PATH = "points: [[1, 1], [8, 1]]"
SCENE = """version: 1
environment: [{{name: floor, {floor}}}, {item}]
pools: {{things: [{asset}]}}
zones: {{bay: {{{floor}}}, other: {zone}}}
populations: [{{name: a, pool: things, zone: bay, {population}}}]
{top}
"""


def scene(**parts):
    plain = {"item": "{builtin: shelf}", "asset": "{builtin: cone}", "zone": f"{{{BOX}}}"}
    return SCENE.format(**{"floor": BOX, "population": "count: 1", "top": "", **plain, **parts})


def item(keys):
    return scene(item=f"{{{keys}}}")


def asset(keys):
    return scene(asset=f"{{{keys}}}")


def zone(keys):
    return scene(zone=f"{{{keys}}}")


def rule(keys):
    return scene(population="count: 1, " + keys)


def count(value):
    return scene(population="count: " + value)


def domain(name, keys):
    return rule(f"domain: {{{name}: {{{keys}}}}}")


def composed(keys, pool="things", top=""):
    """A population b, beside a and a crowd, with pools of people, benches and groups."""
    return f"""version: 1
environment: [{{name: floor, {BOX}}}]
pools: {{things: [{{builtin: crate}}], people: [{{person: {{preset: adults, cast: 2}}}}],
        benches: [{{builtin: bench}}], pairs: [{{group: pair}}]}}
groups: {{pair: [{{pool: things, class: lid}}, {{pool: things, offset: [2, 0]}}]}}
zones: {{bay: {{{BOX}}}}}
populations:
- {{name: a, class: crate, pool: things, zone: bay, count: 1}}
- {{name: crowd, pool: people, zone: bay, count: 1}}
- {{name: benches, pool: benches, zone: bay, count: 1}}
- {{name: b, pool: {pool}, {keys}}}
{top}
"""


def free(keys, **others):
    return composed("zone: bay, count: 1, " + keys, **others)


def at(keys, anchor="a", **others):
    return composed(f"anchor: {anchor}, count: 1, {keys}", **others)


def apart(rules):
    return free("", top=f"distances: [{rules}]")


def groups(text):
    return f"""version: 1
pools: {{p: [{{builtin: bench}}], staff: [{{person: }}], units: [{{group: g}}]}}
groups: {{{text}}}"""


GOOD = [
    "version: 1",
    "{version: 1, $schema: any, environment: , pools: , zones: , populations: []}",
    scene(top="seed: 18446744073709551615"),
    item("mesh: hall.obj, up: +Z, front: -X, hide: Roof, scale: {constant: 2}, solid: false"),
    item("mesh: hall.obj, size: {width: 3}, position: [20, 0, 0], yaw: -720"),
    item("heightmap: {file: hills.png, cell: [1, 2], z_scale: 0.01}, color: '#A0b0c0'"),
    asset("name: 12, box: [1, 1, 1], color: [0, 0.5, 1], weight: 0.5, ref: /Game/Box"),
    asset("builtin: drum, size: {height: {uniform: [1, 2]}}"),
    asset("builtin: pallet, scale: {uniform: [1, 1]}"),
    zone("polygon: [[0, 0], [0, 2], [2, 0], [0, 0]], z: [0, 0]"),
    zone("circle: {center: [1, 1], radius: 1}, z: [-1, 1]"),
    count("{uniform: [0, 3]}"),
    count("2.0"),
    rule("exclude: [], ground: floor, spacing: {distance: 0}, yaw: {constant: 3}"),
    rule("grounding: pivot, sink: 0, collision: disabled, representation: marker"),
    rule("orientation: {face_target: other}, tilt: true, max_slope: 90, attempts: 100000"),
    rule("orientation: {fixed: [0, 90, 0]}, tilt: false"),
    rule("domain: navmesh"),
    rule("domain: {navmesh: }"),
    rule(f"domain: {{spline: {{{PATH}, step: 1, offset: -0.5}}}}, orientation: spline_tangent"),
    domain("surface", ""),
    domain("grid", "cell: 1, jitter: [0.5, 0], angle: 30, order: row"),
    domain("spline", f"{PATH}, sampling: even, gap: 0, smooth: false"),
    asset("builtin: drum, scale: {normal: [1, 0.1]}"),
    asset("builtin: drum, scale: {log_normal: {median: 1, sigma: 3, min: 0.5, max: 2}}"),
    count("{normal: {mean: 2.5, deviation: 0}}"),
    rule("spread: {image: hills.png}"),
    composed("zone: bay, count: fill, collision: disabled, unique: true"),
    apart("{between: [b, crate], min: 2}, {between: [crate, b], max: 1, mode: footprint}"),
    groups("g: [{pool: p}, {pool: staff, on: p, socket: left}, {group: h}], h: [{pool: p}]"),
    domain("navmesh", "radius: 0, sampling: area, reachable_from: [5, 5, 0]"),
]

# » marks where the message must point.
BAD = [
    ("»[]", "populace init"),
    ("»seed: 1", "add it, as in 'version: 1'"),
    ("»verison: 1", "did you mean 'version'?"),
    ("{holograms: [], version: »2}", "made for a newer Populace"),
    ("version: »0", "expected 1, found 0"),
    (scene(top="seed: »-1"), "found -1"),
    (scene(top="seed: »18446744073709551616"), "to 18446744073709551615"),
    ("{version: 1, zones: »[a]}", "a map, such as {bay:"),
    (scene(item="»{name: a}"), "one of: mesh, box, builtin, heightmap"),
    (item("builtin: cone, »mesh: hall.obj"), "keep one"),
    (item("name: »a/b, builtin: cone"), "'a/b' holds a '/'"),
    (item("name: »' ', builtin: cone"), "not blank"),
    (item("builtin: »cnoe"), "did you mean 'cone'?"),
    (item("builtin: cone, »up: z"), "already Z up"),
    (item("builtin: cone, »color: '#ffffff'"), "own materials"),
    (item("builtin: cone, scale: »{uniform: [1, 2]}"), "same in every frame"),
    (item("builtin: cone, position: [0, »1.0e+9, 0]"), "at most 100000000"),
    (item("builtin: cone, solid: »maybe"), "true or false"),
    (item("builtin: cone, tiles: [2, »0]"), "from 1 to 100000"),
    (item("mesh: hall.obj, up: »w"), "found 'w'"),
    (item("box: »[1, 1, 1]"), "{min: [x, y, z], max: [x, y, z]}"),
    (item(f"{BOX}, color: »red"), "#rrggbb"),
    (item(f"{BOX}, color: [»255, 0, 0]"), "at most 1"),
    (item(f"{BOX}, »hide: a"), "no parts"),
    (item("heightmap: »{cell: 1}"), "'file' is missing"),
    ("{version: 1, pools: {a: »[]}}", "the pool is empty"),
    (asset("person: {wear: »hardhat}"), "did you mean 'hard_hat'"),
    (asset("person: {wear: {»vest: 1}}"), "safety_vest"),
    (asset("person: {wear: [hard_hat, »hard_hat]}"), "listed twice"),
    (asset("person: {wear: [»{hard_hat: 1}]}"), "names alone"),
    (asset("person: {wear: {hard_hat: »80}}"), "at most 1"),
    (asset("person: {wear: {hard_hat: {colors: [»yelow]}}}"), "did you mean 'yellow'"),
    (asset("person: {wear: {hard_hat: {colors: »[]}}}"), "colours"),
    (asset("person: {}, »scale: 2"), "a person takes no 'scale'"),
    (asset("person: {»on_conflict: remove}"), "add 'conditions'"),
    (item("builtin: cone, scale: »{normal: [1, 0.1]}"), "same in every frame"),
    (asset("builtin: cone, colliders: »3"), "0 to 64 boxes"),
    (asset("box: [1, »0, 1]"), "found 0"),
    (asset("builtin: cone, scale: 1, »size: [1, 1, 1]"), "keep one"),
    (asset("builtin: cone, scale: »[1, 2, 3]"), "'size: [x, y, z]' stretches"),
    (asset("builtin: cone, scale: »-1"), "found -1"),
    (asset("builtin: cone, size: {width: 1, »height: 1}"), "keep one"),
    (asset("builtin: cone, weight: »-1"), "found -1"),
    (scene(zone="»{circle: {center: [0, 0], radius: 1}}"), "'z: [-1, 3]'"),
    (zone("circle: {»centre: [0, 0], radius: 1}, z: [0, 1]"), "did you mean 'center'?"),
    (zone(f"{BOX}, »z: [0, 1]"), "remove 'z'"),
    (zone("polygon: »[[0, 0], [1, 1]], z: [0, 1]"), "found 2"),
    (count("»1.5"), "whole number"),
    (count("»'3'"), "remove the quotes"),
    (count("»[1, 3]"), "{uniform: [low, high]}"),
    (count("{uniform: [1, »2.5]}"), "found 2.5"),
    (count("{»densty: 3}"), "did you mean 'density'?"),
    (count("{share: »1.5}"), "at most 1"),
    (count("{choice: [1, »1.5]}"), "whole number"),
    (count("{normal: [3, 1], »min: 1}"), "go inside a bell"),
    (count("»1000000000000001"), "to 1000000000000000"),
    (rule("»max_slop: 3"), "did you mean 'max_slope'?"),
    (rule("max_slope: »91"), "at most 90"),
    (rule("attempts: »0"), "from 1 to 100000"),
    (rule("ground: »[]"), "remove the key"),
    (rule("spacing: »1"), "{mode: center, distance: 1}"),
    (rule("spacing: {mode: »edge, distance: 1}"), "center, footprint"),
    (rule("collision: »mesh"), "bounds, disabled"),
    (rule("grounding: pivot, sink: »0.1"), "no meaning"),
    (rule("orientation: »spline_tangent"), "needs a spline"),
    (rule("orientation: »fixed"), "{fixed: [x, y, z]}"),
    (rule("orientation: {fixed: [0, 0, 0], »yaw: 3}"), "beside 'orientation'"),
    (rule("orientation: preserve, tilt: »true"), "no meaning"),
    (rule("orientation: align_surface_normal, tilt: »false"), "always tilts"),
    (rule("clusters: »{}"), "'radius' is missing"),
    (rule("clusters: {shape: stack, »radius: 1}"), "remove 'radius'"),
    (rule("spread: »gaussian"), "{gaussian: {deviation: 3}}"),
    (composed("»anchor: a, count: 1"), "needs a 'domain'"),
    (at("domain: before, »spread: blue_noise"), "no meaning with 'anchor'"),
    (at("domain: »near"), "needs a radius"),
    (at("domain: before, orientation: »spline_tangent"), "use follow_anchor"),
    (at("domain: before", anchor="{class: crate, »yaw: 3}"), "frame of 'parts'"),
    (composed("place: [{at: [1, 1]}], »count: 1"), "cannot go with 'place'"),
    (apart("»{between: [b, crate]}"), "add 'min', 'max' or both"),
    (groups("g: [{name: »a/b, pool: p}]"), "holds a '/'"),
    (groups("g: [{pool: p}, {pool: p, »true: p}]"), "in quotes"),
    (groups("g: [{pool: p, »socket: left}]"), "add 'on: NAME'"),
    (rule("domain: »grid"), "needs options"),
    (rule("domain: »volume"), "surface, grid, spline, navmesh"),
    (domain("surface", "storeys: »some"), "first, all"),
    (domain("grid", "cell: 1, levels: »[1, 0, 1]"), "1 is listed twice"),
    (domain("spline", f"{PATH}, lanes: »2"), "1 to 64 lanes"),
    (domain("spline", f"{PATH}, »queue: true"), "'sampling: queue'"),
    (domain("spline", f"{PATH}, sampling: even, »step: 1"), "no meaning"),
    (rule(f"domain: {{spline: »{{{PATH}, sampling: step}}}}"), "'step' is missing"),
    (domain("navmesh", "sampling: area, »reach: 1"), "no meaning"),
]

BEYOND_A_SCHEMA = [
    (asset("person: {poses: [»run]}"), "stand, walk"),
    (item("name: »floor, builtin: cone"), "already named 'floor'"),
    (item("mesh: »hal.obj"), "did you mean 'hall.obj'?"),
    (item('mesh: »"models\\table.obj"'), "write the path with slashes"),
    (item("mesh: hall.obj, front: »-y"), "set 'up'"),
    (item("box: »{min: [0, 5, 0], max: [1, 1, 1]}"), "along y, min (5) is above max (1)"),
    (item("box: »{min: [0, 0, 0], max: [1, 1, 0]}"), "no thickness"),
    (asset("builtin: cone, weight: »0"), "every weight"),
    (zone("box: »{min: [0, 0, 0], max: [0, 1, 1]}"), "no area"),
    (zone("polygon: »[[0, 0], [2, 2], [2, 0], [0, 2]], z: [0, 1]"), "[0, 0] to [2, 2] crosses"),
    (zone("polygon: »[[0, 0], [0.1, 0.3], [0.3, 0.9]], z: [0, 1]"), "no area"),
    (zone("circle: {center: [0, 0], radius: 1}, z: »[3, 1]"), "3 is above 1"),
    (count("{uniform: »[5, 2]}"), "5 is above 2"),
    (scene().replace("pool: things", "pool: »thing"), "did you mean 'things'?"),
    (scene(population="count: 1}, {name: »a"), "already named 'a'"),
    (re.sub("environment: .*", "environment: »[]", scene()), "nothing to stand on"),
    (rule("exclude: [other, »bay]"), "own zone"),
    (rule("ground: [»flor]"), "did you mean 'floor'?"),
    (rule("orientation: {face_target: »gate}"), "no zone named 'gate'"),
    (domain("grid", "cell: [2, 1], jitter: »0.6"), "at most 0.5"),
    (domain("spline", "points: [[1, 1, 0], »[1, 1, 2]]"), "vertical"),
    (domain("spline", "closed: true, points: »[[1, 1], [2, 2], [1, 1]]"), "found 2"),
    (domain("navmesh", "height: »0.2"), "lower 'step'"),
    (asset("builtin: cone, scale: »{normal: [1, 0.2]}"), "add 'min' beside 'deviation'"),
    (asset("builtin: cone, scale: »{poisson: 2}"), "could be 0"),
    (count("{normal: »{mean: 1, deviation: 1, min: 3.4}}"), "less than 1%"),
    (count("{triangular: »[1, 5, 3]}"), "do not ascend"),
    (count("{choice: {values: [1, 2], weights: »[1]}}"), "one for each value"),
    (count("{choice: {values: [1], weights: »[0]}}"), "every weight is 0"),
    (asset("person: »{preset: adult}"), "did you mean 'adults'?"),
    (rule("spread: {image: »black.png}"), "all black"),
    (rule("spread: {image: »hall.obj}"), "not a PNG"),
    (rule("domain: {grid: {cell: 1, order: row}}, »spread: blue_noise"), "'order: row'"),
    (domain("grid", "cell: 1, levels: »[0, 2]"), "2 is outside the zone"),
    (domain("spline", f"{PATH}, gap: »{{uniform: [0, 1]}}"), "only with 'sampling: queue'"),
    (domain("spline", f"{PATH}, sampling: queue, lanes: [{{reverse: »true}}]"), "faces its head"),
    (count(f"»{{density: 1}}, domain: {{spline: {{{PATH}}}}}"), "needs an area"),
    (count("»{share: 1}"), "needs places"),
    (count("»fill, collision: disabled"), "would never end"),
    (count("»fill, clusters: {shape: ring, radius: 1}"), "no meaning for a ring"),
    (composed("zone: bay, count: 3, unique: »true", pool="people"), "has only 2"),
    (rule("alike: »true"), "add 'anchor' or 'clusters'"),
    (rule("»overhang: 0"), "nothing here rests"),
    (rule("orientation: »face_away"), "needs 'anchor' or 'clusters'"),
    (rule("orientation: »follow_anchor"), "needs 'anchor'"),
    (rule("clusters: {radius: 1, facing: in}, »orientation: preserve"), "keep one"),
    (rule("clusters: {shape: stack}, grounding: »pivot"), "a stack"),
    (rule("domain: »on_top"), "add 'anchor: POPULATION'"),
    (at("domain: »surface"), "cannot go with 'anchor'"),
    (at("domain: before", anchor="»benchs"), "did you mean 'benches'?"),
    (at("domain: before", anchor="»crate"), "write {class: 'crate'}"),
    (at("domain: before", anchor="»floor"), "write {parts: 'floor'}"),
    (at("domain: before", anchor="{population: a, class: »crowd}"), "nothing of 'a'"),
    (at("domain: before, class: crate", anchor="»{class: crate}"), "its own anchor"),
    (at("domain: before, permanent: true", anchor="»a"), "add 'permanent: true' to 'a'"),
    (at("domain: on_top", anchor="»crowd"), "may be a person"),
    (at("domain: rows, »clusters: {radius: 1}"), "cannot go with 'rows'"),
    (at("domain: on_top, »sink: 0.1"), "nothing stands on the ground"),
    (at("domain: rows", pool="»people"), "has people"),
    (at("domain: on_top", pool="»pairs"), "has a group"),
    (at("domain: seats", anchor="benches", pool="»things"), "not all people"),
    (at("domain: »sockets", anchor="benches"), "use 'seats'"),
    (at("domain: »sockets", anchor="{parts: floor}"), "the environment has no sockets"),
    (at("domain: {seats: [»lefft]}", anchor="benches", pool="people"), "did you mean 'left'?"),
    (free("tilt: »true", pool="people"), "stay upright"),
    (free("orientation: »random_euler", pool="pairs"), "only a heading"),
    (composed("place: [{at: [1, 1], asset: »crat}]"), "did you mean 'crate'?"),
    (composed("place: [{at: [1, 1]}], permanent: »false"), "always permanent"),
    (apart("{between: [b, »a], min: 1}"), "a population, not a class; did you mean 'crate'?"),
    (apart("{between: [b, b], »max: 1}"), "within one class"),
    (apart("{between: [b, crate], min: 2, max: »1}"), "min (2) is above max (1)"),
    (apart("{between: [b, crate], min: 2}, »{between: [crate, b], max: 1}"), "distances[0] keeps"),
    (
        at("domain: before", anchor="»a", top="distances: [{between: [crate, b], max: 9}]"),
        "cycle: 'a' needs 'b' needs 'a'",
    ),
    (at("domain: »{near: 1}", top="distances: [{between: [crate, b], min: 2}]"), "within 1"),
    (free("", pool="pairs", top="distances: [»{between: [b, lid], max: 1}]"), "both classes"),
    (groups("g: [{group: h}], h: [{group: »g}]"), "'g' holds 'h' holds 'g'"),
    (groups("g: [{group: h}, {group: »h}], h: [" + "{pool: p}, " * 128 + "]"), "more than 256"),
    (groups("g: [{pool: »units}]"), "use 'group: NAME'"),
    (groups("g: [{pool: p, on: »top}, {name: top, pool: p}]"), "list it first"),
    (groups("g: [{pool: staff}, {pool: p, on: »staff}]"), "may be a person"),
    (groups("g: [{pool: p}, »{pool: p, on: p, socket: lid}]"), "no socket named 'lid'"),
    (groups("g: [{pool: p}, »{pool: p, on: p, socket: left}]"), "is a seat"),
    (groups("g: [{pool: p, chance: 0.5}, {pool: p, on: p}]").replace(": g}", ": »g}"), "be empty"),
]

# With tests/scene/composed.yaml, these hold a map of every kind.
EVERY_MAP = [
    item("heightmap: {file: hills.png}, size: {width: 1}"),
    zone("circle: {center: [1, 1], radius: 1}, z: [-1, 1]"),
    rule("spacing: {distance: 0}, yaw: {constant: 3}, orientation: {fixed: [0, 0, 0]}"),
    domain("grid", "cell: 1"),
    domain("spline", PATH),
    domain("navmesh", ""),
    asset("person: {poses: [{pose: walk}], wear: {hard_hat: {chance: 0.5}}}"),
]


@pytest.fixture
def schema(root):
    return json.loads((root / "schema" / "scene.schema.json").read_text())


@pytest.fixture
def manual(root):
    return (root / "docs" / "scene.md").read_text()


@pytest.fixture
def check(populace, tmp_path):
    (tmp_path / "hall.obj").write_text(HALL)
    (tmp_path / "chair.obj").write_text(HALL)
    Image.new("L", (32, 32), 20).save(tmp_path / "hills.png")
    Image.new("1", (3, 3)).save(tmp_path / "black.png")

    def run(text, status=0, name="scene.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return populace("check", name, status=status).stderr

    return run


@pytest.fixture
def composition(root):
    return (root / "tests" / "scene" / "composed.yaml").read_text()


def load(text):
    """PyYAML follows YAML 1.1, where a bare `on` is true."""
    return yaml.safe_load(text.replace(" on: ", " 'on': "))


def is_valid(schema, text):
    return jsonschema.Draft202012Validator(schema).is_valid(load(text))


def refused_at_mark(check, marked, words):
    """Returns the text without its mark."""
    text = marked.replace("»", "")
    lines = marked[: marked.index("»")].split("\n")
    message = check(text, status=2)
    assert message.startswith(f"scene.yaml:{len(lines)}:{len(lines[-1]) + 1}: "), message
    assert words in message
    return text


def maps_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from maps_in(child)


def test_init_prints_a_valid_schema(populace, schema):
    jsonschema.Draft202012Validator.check_schema(schema)
    assert json.loads(populace("init", "--schema").stdout) == schema


@pytest.mark.parametrize("text", GOOD, ids=range(len(GOOD)))
def test_both_accept(check, schema, text):
    check(text)
    check(json.dumps(load(text)), name="scene.json")
    assert is_valid(schema, text)


@pytest.mark.parametrize("marked, words", BAD + BEYOND_A_SCHEMA, ids=lambda text: text[-30:])
def test_a_mistake_is_shown_with_its_place_and_fix(check, schema, marked, words):
    text = refused_at_mark(check, marked, words)
    assert (marked, words) in BEYOND_A_SCHEMA or not is_valid(schema, text)


@pytest.mark.parametrize("value", ["*Roof", "R??f", "*", '"models\\hall"', '"C:\\Users\\me"'])
def test_text_that_yaml_takes_for_syntax(check, value):
    assert "quotes around text" in check(item(f"mesh: hall.obj, hide: [{value}]"), status=2)


def test_both_accept_every_way_to_compose(check, schema, composition):
    check(composition)
    assert is_valid(schema, composition)


def test_the_default_preset_is_named_once(check):
    assert check(scene(asset="{person: {}}, {person: }")).count("the built-in 'adults'") == 1


def test_an_idle_tolerance_is_a_warning(check):
    assert "has no effect" in check(rule("grounding: pivot, support_tolerance: 0.1"))


def test_reader_schema_and_manual_know_the_same_keys(check, schema, manual, composition, root):
    """The reader lists a map's keys when it meets one that is like none of them."""
    known = set()
    for page in ("cameras", "labels", "poses", "wear"):
        manual += (root / "docs" / f"{page}.md").read_text()
    for text in EVERY_MAP + [composition, (root / "tests/cli/every_view.yaml").read_text()]:
        document = load(text)
        of_names = [document.get(key) for key in ("pools", "zones", "groups")]
        of_names += [entry.get("sockets") for entry in maps_in(document["pools"])]
        of_names += [entry.get("classes") for entry in document["environment"]]
        for index, found in enumerate(maps_in(document)):
            if any(found is names for names in of_names):
                continue
            changed = copy.deepcopy(document)
            list(maps_in(changed))[index]["q" * 20] = 1
            message = check(json.dumps(changed), status=2, name="scene.json")
            known.add(frozenset(message.strip().split("use one of: ")[1].split(", ")))

    closed = [part for part in maps_in(schema) if part.get("additionalProperties") is False]
    stated = {frozenset(part["properties"]) for part in closed}
    counts = frozenset(["density", "share", *schema["$defs"]["distribution"]["properties"]])
    population = frozenset(schema["$defs"]["population"]["properties"])
    (cut_short,) = [keys for keys in known if "..." in keys]
    assert cut_short - {"..."} <= population
    known = known - {cut_short} | {population}
    assert known - {counts} == stated - {frozenset(["constant"])}
    assert all("description" in key for part in closed for key in part["properties"].values())
    quoted = set(re.findall(r"[\w$]+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    assert not set().union(*known) - quoted


def test_reader_schema_and_manual_know_the_same_props(check, schema, manual):
    props = check(asset("builtin: qqqq"), status=2).strip().split("use one of: ")[1].split(", ")
    assert props == schema["$defs"]["builtin"]["enum"]
    assert all(f"`{prop}`" in manual for prop in props)


def test_the_manuals_error(check, manual):
    example = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0]
    assert check(example.replace("mode: footprint", "mode: footprnt"), status=2) in manual
