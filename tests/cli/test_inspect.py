"""`populace inspect` on every mesh format, whole and damaged."""

import json
import random
import shutil
import struct

import pytest

from meshes import (
    CORNERS,
    FILES,
    OBJ,
    SHEET,
    TEXT_FILES,
    Gltf,
    binary_fbx,
    binary_stl,
    collada,
)
from meshes import draco, lines, ply, shape, text_stl


@pytest.fixture
def inspect(populace, tmp_path):
    """Writes a file and inspects it."""

    def run(name, content, *options, status=0):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return populace("inspect", name, *options, status=status)

    return run


@pytest.fixture
def report(inspect):
    return lambda name, content: json.loads(inspect(name, content, "--json").stdout)


@pytest.fixture
def refusal(inspect):
    def run(name, content):
        result = inspect(name, content, status=2)
        assert result.stderr.startswith(name + ":") and not result.stdout
        return result.stderr

    return run


def test_agrees_with_other_tools_on_real_files(populace, data):
    entries = json.loads((data / "scenes/bounds.json").read_text("utf-8"))["files"]
    assert len(entries) > 100
    for name, expected in entries.items():
        found = json.loads(populace("inspect", data / "scenes" / name, "--json").stdout)
        longest = max(high - low for low, high in zip(expected["min"], expected["max"]))
        assert found["triangles"] == expected["triangles"], name
        for key in ("min", "max"):
            assert found[key] == pytest.approx(expected[key], abs=1e-5 * max(1, longest)), name


@pytest.mark.parametrize("name", FILES)
def test_reads_each_format_in_its_own_axes_and_units(report, name):
    found = report("Größe 1 " + name.upper(), FILES[name])
    assert shape(found) == SHEET
    assert list(found) == ["triangles", "min", "max", "parts", "materials"]
    assert len(found["parts"]) == 1 and found["materials"] == ["default"]


@pytest.mark.parametrize("name", TEXT_FILES)
def test_reads_text_as_editors_save_it(report, name):
    text = TEXT_FILES[name]
    windows = b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")
    for variant in (windows, text.rstrip(), text.replace(b"\n", b" \n\n")):
        assert report(name, variant) == report(name, text)


@pytest.mark.parametrize("name", sorted(set(FILES) - {"a.obj"}))
def test_refuses_a_file_that_is_cut_short(refusal, name):
    whole = FILES[name].removesuffix(b"plate\n").rstrip()
    for size in [0, len(whole) - 1, *random.Random(1).sample(range(len(whole)), 12)]:
        refusal(name, whole[:size])


@pytest.mark.parametrize("extension", ["gltf", "glb", "obj", "ply", "stl", "dae", "fbx", "blend"])
def test_refuses_what_is_no_mesh(refusal, extension):
    refusal(f"prose.{extension}", "Dear reader,\nthis is no mesh.\n" * 9)
    refusal(f"noise.{extension}", random.Random(2).randbytes(3000))


def test_names_a_missing_file_and_a_large_file_pointer(populace, refusal):
    assert populace("inspect", "gone.glb", status=2).stderr.startswith("gone.glb: cannot read")
    assert "git lfs pull" in refusal("a.glb", "version https://git-lfs.github.com/spec/v1\n")


@pytest.mark.parametrize(
    "name, content, up, unit",
    [
        ("a.dae", collada(), "z", "0.01 m"),
        ("a.dae", collada("X_UP"), "x", "0.01 m"),
        ("a.dae", collada("Y_UP"), "y", "0.01 m"),
        ("a.fbx", binary_fbx(), "z", "0.0254 m"),
        ("a.obj", "o Floor\n" + OBJ, "not stated", "not stated"),
    ],
    ids=range(5),
)
def test_plain_form_gives_axes_units_and_parts(inspect, name, content, up, unit):
    rows = [" ".join(line.split()) for line in inspect(name, content).stdout.splitlines()]
    assert {f"up {up}", f"unit {unit}", "Floor 2 [0, 0, 0] to [2, 3, 1]"} <= set(rows)


def rows_of(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def deck(height, width, order="-4 -3 -2 -1"):
    """A level rectangle of depth 2 with Y up, by default facing up."""
    corners = [(0, height, 0), (0, height, 2), (width, height, 2), (width, height, 0)]
    return lines("v {} {} {}", corners) + f"f {order}\n"


RACK = "o Rack\nusemtl steel\n" + deck(1, 3, "-1 -2 -3 -4") + deck(1.25, 3)
RACK += "usemtl wood\n" + deck(2.5, 1) + deck(2.5, 0.5) + deck(2.75, 0.01)


def test_lists_upward_surfaces_without_undersides_or_specks(inspect):
    for options in ([], ["--up", "y"], ["--front", "x"]):
        rows = rows_of(inspect("a.obj", RACK, *options))
        assert rows[-3:] == [
            "height above base area part",
            "1.25 0.25 6 Rack",
            "2.5 1.5 3 Rack",
        ]
    assert rows_of(inspect("a.obj", RACK, "--up", "-y"))[-1] == "-1 1.75 6 Rack"
    assert rows_of(inspect("a.obj", RACK, "--up", "z"))[-1].endswith("z as up: none")


def test_lists_the_surfaces_of_copies_once(inspect):
    text = "".join(f"o {name}\n" + deck(1, width) for name, width in zip("abcd", (3, 3, 3, 4)))
    assert rows_of(inspect("a.obj", text))[-2:] == ["1 0 6 a and 2 alike", "1 0 8 d"]


def test_lists_only_the_largest_of_many_surfaces(inspect):
    rows = rows_of(inspect("a.obj", "".join(f"o p{n:03}\n" + deck(0, n) for n in range(1, 204))))
    assert (rows[-201], rows[-2:]) == ("0 0 8 p004", ["0 0 406 p203", "and 3 smaller"])


def test_up_shows_bounds_in_scene_axes(inspect):
    assert "wood [0, 2.5, 0] to [1, 2.75, 2]" in rows_of(inspect("a.obj", RACK))
    turned = rows_of(inspect("a.obj", RACK, "--up", "Y"))
    assert {
        "wood [0, -2, 2.5] to [1, 0, 2.75]",
        "bounds [0, -2, 1] to [3, 0, 2.75]",
    } <= set(turned)
    found = json.loads(inspect("a.obj", RACK, "--json", "--front", "-z").stdout)
    assert (found["min"], found["max"]) == ([-3, 0, 1], [0, 2, 2.75])
    assert "--up: expected an axis" in inspect("a.obj", RACK, "--up", "top", status=2).stderr
    assert "along the up axis" in inspect("a.obj", RACK, "--front", "-y", status=2).stderr


def test_a_scene_is_warned_when_up_tips_a_gltf_over(populace, tmp_path):
    def warnings(offset):
        (tmp_path / "a.glb").write_bytes(Gltf(nodes=[{"mesh": 0, "translation": offset}]).glb())
        (tmp_path / "s.yaml").write_text("version: 1\nenvironment: [{mesh: a.glb, up: z}]")
        return populace("check", "s.yaml").stderr

    assert "write 'up: y'" in warnings([-1, 0, -0.5])
    # Exports with Z up: centred in plan, and with the origin at a corner.
    assert warnings([-1, -1.5, 0]) == warnings([0, 0, 0]) == ""


def test_gltf_parts_go_by_node_ancestor_mesh_and_material(inspect, report):
    nodes = [
        {"name": "Hall", "children": [1, 2]},
        {"name": 'Flo"or', "mesh": 0},
        {"mesh": 0},
    ]
    gltf = Gltf(nodes=nodes, materials=[{"name": "unused"}, {}])
    gltf.primitive["material"] = 1
    found = report("a.glb", gltf.glb())
    assert (found["parts"], found["materials"]) == (['Flo"or', "node2"], ["material1"])
    gltf["meshes"][0]["name"] = "Slab"
    assert "also selected by: Hall, Slab" in inspect("a.glb", gltf.glb()).stdout


def test_gltf_instances_move_before_their_node(report):
    gltf = Gltf()
    attributes = {
        "TRANSLATION": gltf.accessor("3f", [(0, 0, 0), (10, 0, 0)]),
        "ROTATION": gltf.accessor("4f", [(0, 0, 0, 1), (0, 0, 1, 0)]),
    }
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    gltf["nodes"][0].update(scale=[2, 1, 1], extensions=instancing)
    assert shape(report("a.glb", gltf.glb())) == dict(triangles=4, min=[0, -3, 0], max=[20, 3, 1])


def test_gltf_sparse_morph_target_takes_the_default_weight(report):
    gltf = Gltf()
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.accessor("B", [(3,)]), "componentType": 5121},
        "values": {"bufferView": gltf.accessor("3f", [(0, 0, 8)])},
    }
    gltf["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse})
    gltf.primitive["targets"] = [{"POSITION": 4}]
    gltf["meshes"][0]["weights"] = [0.5]
    assert report("a.glb", gltf.glb())["max"] == [2, 3, 5]
    gltf["nodes"][0]["weights"] = [1]
    assert report("a.glb", gltf.glb())["max"] == [2, 3, 9]


def test_gltf_skin_follows_its_joints_and_not_its_node(report):
    gltf = Gltf(nodes=[{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 0, 7]}])
    inverse = gltf.accessor("16f", [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1)])
    gltf["skins"] = [{"joints": [1], "inverseBindMatrices": inverse}]
    gltf.primitive["attributes"].update(
        JOINTS_0=gltf.accessor("4B", [(0, 0, 0, 0)] * 4),
        WEIGHTS_0=gltf.accessor("4f", [(1, 0, 0, 0)] * 4),
    )
    assert shape(report("a.glb", gltf.glb())) == dict(triangles=2, min=[0, 0, 5], max=[2, 3, 6])


def test_gltf_skin_needs_no_inverse_bind_matrices(report):
    gltf = Gltf(
        nodes=[{"mesh": 0, "skin": 0}, {"translation": [0, 0, 7]}],
        skins=[{"joints": [1]}],
    )
    gltf.primitive["attributes"].update(
        JOINTS_0=gltf.accessor("4B", [(0, 0, 0, 0)] * 4),
        WEIGHTS_0=gltf.accessor("4B", [(255, 0, 0, 0)] * 4),
    )
    gltf["accessors"][-1]["normalized"] = True
    assert shape(report("a.glb", gltf.glb())) == dict(triangles=2, min=[0, 0, 7], max=[2, 3, 8])


def test_gltf_quantised_positions_are_padded_signed_and_normalised(report):
    gltf = Gltf(extensionsRequired=["KHR_mesh_quantization"])
    rows = [(128, 0, 0, 9), (127, 0, 0, 9), (127, 127, 0, 9), (129, 127, 127, 9)]
    index = gltf.primitive["attributes"]["POSITION"] = gltf.accessor("4B", rows)
    gltf["accessors"][index].update(type="VEC3", componentType=5120)
    gltf["bufferViews"][index]["byteStride"] = 4
    assert shape(report("a.glb", gltf.glb())) == dict(triangles=2, min=[-128, 0, 0], max=[127] * 3)
    gltf["accessors"][index]["normalized"] = True
    assert shape(report("a.glb", gltf.glb())) == dict(triangles=2, min=[-1, 0, 0], max=[1, 1, 1])


def test_gltf_default_scene_alone_is_read(report):
    nodes = [{"mesh": 0, "name": "first"}, {"mesh": 0, "name": "second"}]
    gltf = Gltf(nodes=nodes, scenes=[{"nodes": [0]}, {"nodes": [1]}, {}])
    for scene, parts in (None, ["first"]), (1, ["second"]), (2, []):
        gltf.update({} if scene is None else {"scene": scene})
        assert report("a.glb", gltf.glb())["parts"] == parts


def test_glb_may_end_with_a_chunk_of_an_unknown_kind(report, refusal):
    whole = Gltf().glb() + struct.pack("<I4sI", 4, b"MORE", 0)
    whole = whole[:8] + struct.pack("<I", len(whole)) + whole[12:]
    assert shape(report("a.glb", whole)) == SHEET
    assert "first chunk" in refusal("a.glb", whole.replace(b"JSON", b"MORE"))


@pytest.mark.parametrize("metadata", [b"", b"\0\1\4name\5sheet\0"])
def test_gltf_with_draco(report, metadata):
    assert shape(report("a.glb", draco(metadata=metadata).glb())) == SHEET


def test_gltf_buffer_beside_the_file(report, refusal, tmp_path):
    gltf = Gltf()
    text = gltf.text("d%C3%A9j%C3%A0%20a+b.bin")
    assert "was not found" in refusal("a.gltf", text)
    (tmp_path / "déjà a+b.bin").write_bytes(gltf.binary[:-8])
    assert "cut short" in refusal("a.gltf", text)
    (tmp_path / "déjà a+b.bin").write_bytes(gltf.binary)
    assert shape(report("a.gltf", text)) == SHEET


def test_gltf_extension_of_the_look_alone_is_a_warning(inspect):
    gltf = Gltf(extensionsRequired=["KHR_texture_basisu"])
    assert "KHR_texture_basisu" in inspect("a.glb", gltf.glb()).stderr


def test_a_file_without_triangles_has_no_bounds(report):
    empty = {"triangles": 0, "min": None, "max": None, "parts": [], "materials": []}
    assert report("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n") == empty


CHAIN = [{"children": [index + 1]} for index in range(5000)] + [{"mesh": 0}]
DRACO = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}


@pytest.mark.parametrize(
    "path, value, message",
    [
        ("asset/version", "1.0", "export it as 2.0"),
        ("asset/version", "20.0", "export it as 2.0"),
        ("asset/minVersion", "2.1", "export it as 2.0"),
        ("extensionsRequired", ["EXT_meshopt_compression"], "EXT_meshopt_compression"),
        ("scene", 3, "scene 3"),
        ("nodes/0/mesh", 7, "mesh 7"),
        ("nodes/0/mesh", "0", "/nodes/0/mesh"),
        ("nodes/0/skin", 0, "skin 0"),
        ("skins", [{"joints": [0, "1"]}], "/skins/0/joints/1"),
        ("accessors/0/normalized", 1, "true or false"),
        ("meshes/0/primitives/0/attributes/POSITION", 9, "accessor 9"),
        ("meshes/0/primitives/0/targets", [{"POSITION": 2**31 - 1}, 7], "an object"),
        ("nodes/0/children", [0], "cycle"),
        ("nodes/0/children", [4], "node 4"),
        ("nodes/0/translation", [1, 2], "3 numbers"),
        ("nodes/0/scale", [1e308, 1, 1], "finite"),
        ("nodes", [{"children": [1, 1]}, {"mesh": 0}], "child twice"),
        ("nodes", CHAIN, "limit of 1000"),
        ("nodes/0/extras", json.loads("[" * 300 + "]" * 300), "limit of 200"),
        ("accessors/0/count", 3, "index 3, but only 3 vertices"),
        ("accessors/0/count", 5, "does not fit"),
        ("accessors/0/count", 2**31 - 1, "limit"),
        ("accessors/0/byteOffset", -4, "/accessors/0/byteOffset"),
        ("accessors/0/type", "VEC2", "POSITION needs"),
        ("bufferViews/0/byteLength", 2**63, "buffer view 0"),
        ("bufferViews/0/byteStride", 4, "does not fit"),
        ("meshes/0/primitives/0/material", 0, "material 0"),
        ("meshes/0/primitives/0/attributes", [0], "an object"),
        ("meshes/0/primitives/0/extensions", DRACO, "Draco data is damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_gltf_faults_are_named(refusal, path, value, message):
    gltf = target = Gltf()
    *steps, last = path.split("/")
    for step in steps:
        target = target[int(step) if step.isdigit() else step]
    target[last] = value
    assert message in refusal("a.glb", gltf.glb())


def test_gltf_instances_are_counted_before_they_are_made(refusal):
    gltf = Gltf()
    gltf["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 100_000_000})
    gltf["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 2}}}
    assert "limit of 40,000,000 triangles" in refusal("a.glb", gltf.glb())


def test_obj_parts_negative_indices_and_doubles(report):
    text = b"o Hall\nv 4000000.125 0 0 # far\nv 1 0 0\nv 0 1 \\\n 0\nusemtl Material #2\n"
    text += b"f -3 -2 -1\ng B\xe9ton\nf 1 2 3\no Roof\nusemtl tin\nf 1/ 2/ 3/\n"
    found = report("a.obj", text)
    assert shape(found) == dict(triangles=3, min=[0, 0, 0], max=[4000000.125, 1, 0])
    assert found["parts"] == ["Hall", "B\ufffdton", "Roof"]
    assert found["materials"] == ["Material #2", "tin"]


@pytest.mark.parametrize(
    "line, message",
    [
        ("f 1 2 5", "vertex 5, but there are 4"),
        ("f 0 1 2", "vertex 0"),
        ("f 1 2 -5", "vertex -5"),
        ("f 1 2 4294967297", "vertex 4294967297"),
        ("f 1/1 2/1 3/1", "texture coordinate 1"),
        ("f 1//2 2//2 3//2", "normal 2"),
        ("f 1 2 x", "'x'"),
        ("f 1 2", "found 2"),
        ("v 1 2", "expected 3 numbers"),
        ("v 1 nan 2", "'nan'"),
        ("v 1 1e999 2", "'1e999'"),
        ("v 1,5 0 0", "'1,5'"),
    ],
)
def test_obj_faults_give_their_line(refusal, line, message):
    error = refusal("a.obj", OBJ + line)
    assert error.startswith("a.obj:6:1:") and message in error


def test_obj_missing_material_file_is_a_warning(inspect):
    assert "gone.mtl" in inspect("a.obj", "mtllib gone.mtl\nusemtl a\n" + OBJ).stderr


def test_binary_ply_may_start_with_the_byte_of_a_line_break(report):
    for first in (b"\n\n\0\0", b"\r\n\0\0", b" \0\0\0"):
        corners = [(*struct.unpack("<f", first), 0, 0), *CORNERS[1:]]
        assert shape(report("a.ply", ply("binary_little_endian", corners))) == SHEET


def test_ply_keeps_doubles_and_passes_over_unknown_elements(report):
    text = ply(corners=[(4000000.125, 0, 0), *CORNERS[1:]])
    text = text.replace(b"element vertex", b"element camera 1\nproperty float zoom\nelement vertex")
    found = report("a.ply", text.replace(b"end_header\n", b"end_header\n7\n"))
    assert shape(found) == dict(triangles=2, min=[0, 0, 0], max=[4000000.125, 3, 1])


def test_text_stl_keeps_a_name_of_several_words(report):
    assert report("a.stl", text_stl().replace(b"plate", b"Main floor"))["parts"] == ["Main_floor"]


def test_imported_meshes_are_checked(refusal):
    assert "'propery'" in refusal("a.ply", ply().replace(b"property float z", b"propery float z"))
    assert "vertex that it does not have" in refusal("a.ply", ply(faces=[(0, 1, 9)]))
    assert "finite" in refusal("a.stl", text_stl().replace(b"2 3 0", b"2 nan 0"))
    assert "line 6" in refusal("a.stl", text_stl().replace(b"2 3 0", b"2 3,5 0"))
    assert "lacks a number" in refusal("a.ply", ply().replace(b"vertex 4", b"vertex 4000000000"))


def test_survives_a_file_that_crashes_the_importer(refusal):
    circle = '<node id="loop"><instance_node url="#loop"/></node>'
    refusal("a.dae", collada(node='<instance_node url="#loop"/>', library=circle))


def test_says_when_the_importer_is_missing(populace, tmp_path):
    alone = tmp_path / "populace"
    shutil.copy(populace("--help").args[0], alone)
    (tmp_path / "a.stl").write_bytes(binary_stl())
    result = populace("inspect", "a.stl", executable=alone, status=1)
    assert "populace-import, which was not found" in result.stderr
