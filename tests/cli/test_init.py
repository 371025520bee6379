"""populace init"""

import json
import shlex

import pytest
import yaml

WAREHOUSE_FLOOR = "aws_robomaker_warehouse_GroundB_01"


def hall(size=20, up="y", name="Floor"):
    """An OBJ file: a square floor under a larger roof."""
    text = ""
    for part, height, margin in [(name, 0, 0), ("Roof", size / 8, size / 20)]:
        low, high = -margin, size + margin
        text += f"o {part}\n"
        for x, y in [(low, low), (high, low), (high, high), (low, high)]:
            text += f"v {x} {y} {height}\n" if up == "z" else f"v {x} {height} {-y}\n"
        text += "f -4 -3 -2 -1\n"
    return text


@pytest.fixture
def contacts(populace, tmp_path):
    """Runs init and the command that it prints. Nearly all must be placed, and some be seen."""

    def run(*arguments, in_full=False):
        next_command = populace("init", *arguments).stdout.split("Next: populace ")[1]
        if not in_full:
            next_command = next_command.split("--frames")[0] + "--frames 1 --write coco"
        populace(*shlex.split(next_command))
        populace("verify", "out")
        manifest = json.loads((tmp_path / "out" / "manifests" / "000000.json").read_text())
        for population in manifest["populations"]:
            assert population["placed"] >= 0.9 * population["requested"] > 0
        coco = json.loads((tmp_path / "out" / "coco.json").read_text())
        assert len(manifest["cameras"]) == 2
        assert {label["image_id"] for label in coco["annotations"]} == {
            image["id"] for image in coco["images"]
        }
        return [placement["contact"] for placement in manifest["placements"]]

    return run


def test_the_starter_runs(contacts, tmp_path):
    assert len(contacts(in_full=True)) >= 28
    assert len(list(tmp_path.glob("out/images/*.png"))) == 8


def test_nothing_is_overwritten(populace, tmp_path):
    (tmp_path / "scene.yaml").write_text("mine")
    assert "exists already" in populace("init", status=2).stderr
    assert "version: 1" in populace("init", "-o", "-").stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["-o", "scene.json"], "writes YAML"),
        (["-o", "folder/"], "a file's name"),
        (["wal.obj"], "did you mean 'wall.obj'?"),
        (["wall.obj"], "level enough"),
        (["wall.obj", "--schema"], "takes no mesh"),
    ],
)
def test_bad_input_writes_nothing(populace, tmp_path, arguments, words):
    (tmp_path / "wall.obj").write_text("v 0 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n")
    assert words in populace("init", *arguments, status=2).stderr
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("size, up", [(20, "y"), (20, "z"), (1, "y"), (2000, "y")])
def test_things_stand_on_the_floor_under_a_roof(contacts, tmp_path, size, up):
    (tmp_path / "hall.obj").write_text(hall(size, up))
    points = contacts("hall.obj")
    assert len(points) >= 5
    assert all(0 <= x <= size and 0 <= y <= size and z == 0 for x, y, z in points)


def test_a_hall_in_centimetres_is_warned_of(populace, tmp_path):
    for size in (20, 2000):
        (tmp_path / "hall.obj").write_text(hall(size))
        warning = populace("init", "hall.obj", "-o", "-").stderr
        assert ("--scale" in warning) == (size == 2000)


def test_odd_names_stay_text(contacts, tmp_path):
    mesh = 'it\'s: #1 {é} "x".obj'
    (tmp_path / mesh).write_text(hall(name='[a],{b}:"c"'), encoding="utf-8")
    contacts(mesh, "-o", "my scenes/it's.yaml")
    scene = yaml.safe_load((tmp_path / "my scenes/it's.yaml").read_text(encoding="utf-8"))
    assert scene["environment"][0]["mesh"] == "../" + mesh
    assert scene["populations"][0]["ground"] == ['place/[a],{b}:"c"']


@pytest.mark.parametrize(
    "mesh",
    [
        "warehouse_env.glb",
        "warehouse_full.glb",
        f"original/models/{WAREHOUSE_FLOOR}/meshes/{WAREHOUSE_FLOOR}_visual.DAE",
    ],
)
def test_the_warehouse_is_filled_on_its_floor(contacts, data, mesh):
    points = contacts(data / "scenes" / "warehouse" / mesh)
    assert len(points) >= 15
    assert all(abs(x) < 7.1 and abs(y) < 10.5 and abs(z) < 0.15 for x, y, z in points)


@pytest.mark.parametrize("mesh", ["nav_test.obj", "undulating.obj"])
def test_uneven_levels_are_filled(contacts, data, mesh):
    assert len(contacts(data / "scenes" / "recast" / mesh)) >= 100


@pytest.mark.parametrize("up", ["y", "z"])
def test_a_given_axis_and_unit_fit_the_scene_as_the_mesh_in_metres_would(populace, tmp_path, up):
    (tmp_path / "metres.obj").write_text(hall(20))
    (tmp_path / "centimetres.obj").write_text(hall(2000, up))
    expected = yaml.safe_load(populace("init", "metres.obj", "-o", "-").stdout)
    result = populace("init", "centimetres.obj", "--up", up, "--scale", "0.01", "-o", "-")
    expected["environment"][0].update(mesh="centimetres.obj", up=up, scale=0.01)
    assert yaml.safe_load(result.stdout) == expected and result.stderr == ""
    assert "--scale 0.01" in populace("init", "centimetres.obj", "-o", "-").stderr


@pytest.mark.parametrize(
    "options, message",
    [
        ("a.obj --scale 0,01", "--scale: expected a number"),
        ("a.obj --scale nan", "--scale: expected a number"),
        ("a.obj --up north", "--up: expected an axis"),
        ("--scale 2", "need a mesh"),
    ],
)
def test_a_bad_axis_or_unit_is_refused(populace, options, message):
    assert message in populace("init", *options.split(), status=2).stderr


@pytest.mark.parametrize("height, is_warned", [(1.6, True), (2.5, False)])
def test_a_floor_that_may_be_a_crawl_space_is_warned_of(populace, tmp_path, height, is_warned):
    (tmp_path / "hall.obj").write_text(hall(8 * height))
    warning = populace("init", "hall.obj").stderr
    assert (f"the floor at z = 0 has only {height} m free" in warning) == is_warned


def test_inspect_gives_metres_for_a_unit(populace, tmp_path):
    (tmp_path / "hall.obj").write_text(hall(2000))
    summary = json.loads(populace("inspect", "hall.obj", "--scale", 0.01, "--json").stdout)
    assert summary["max"] == pytest.approx([21, 2.5, 1])
