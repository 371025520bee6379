"""Small files that ask for far too much, and paths that are no files: each is refused at once."""

import json
import os
import struct
import zlib

import pytest

from meshes import OBJ, Gltf, collada, draco, ply, png, varint
from scenes import block, box_zone, obj, scene

MEBIBYTE = 1 << 20


@pytest.fixture
def save(tmp_path):
    def write(name, content, size=None):
        with open(tmp_path / name, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.truncate(size)
        return name

    return write


@pytest.fixture
def check(refused, save):
    return lambda place, **more: refused("check", save("s.json", json.dumps(place)), **more)


def height_map(file):
    return scene([{"heightmap": {"file": file, "cell": [1, 1], "z_scale": 1}}])


def levels(count, line):
    return "".join(line.format(level + 1, level) for level in range(count))


@pytest.mark.parametrize(
    "name, text, words",
    [
        (
            "s.yaml",
            "a0: &a0 {k: 1}\n" + levels(40, "a{0}: &a{0} {{<<: *a{1}, k{0}: *a{1}}}\n"),
            "alias",
        ),
        ("s.yaml", f"a: &a {'x' * MEBIBYTE}\nb: [{'*a, ' * 9999}]", "128 MiB of text"),
        ("s.yaml", "a: &a [*a]", "its own anchor"),
        ("s.yaml", "- " * 100_000, "64 levels"),
        ("s.yaml", "? " * 100_000, "a key must be a name"),
        ("s.yaml", "[" * (20 * MEBIBYTE), "2,000,000 values"),
        ("s.yaml", "[" + "0," * (20 * MEBIBYTE) + "0]", "2,000,000 values"),
        ("s.json", '{"a":' * 100_000, "64 levels"),
        ("s.json", "[" + "0," * 2_000_000 + "0]", "2,000,000 values"),
    ],
    ids=range(9),
)
def test_documents(refused, save, name, text, words):
    assert words in refused("check", save(name, text))


def test_sizes_of_files(refused, check, save):
    assert "limit of 64 MiB" in refused("check", save("s.yaml", "", 64 * MEBIBYTE + 1))
    assert "limit of 2047 MiB" in refused("inspect", save("a.stl", "", 2047 * MEBIBYTE + 1))
    assert "limit of 256 MiB" in check(height_map(save("a.png", "", 256 * MEBIBYTE + 1)))
    save("a.gltf", Gltf().text(save("a.bin", "", 2047 * MEBIBYTE + 1)))
    assert "limit of 2047 MiB" in refused("inspect", "a.gltf")
    save("a.obj", f"mtllib {save('a.mtl', '', 16 * MEBIBYTE + 1)}\nusemtl a\n" + OBJ)
    assert "limit of 16 MiB" in refused("inspect", "a.obj", status=0)


@pytest.mark.parametrize(
    "make, words",
    [
        (os.mkfifo, "pipe"),
        (os.mkdir, "folder"),
        (lambda path: os.symlink("/dev/zero", path), "device"),
    ],
    ids=["pipe", "folder", "device"],
)
def test_what_is_no_file(refused, check, save, tmp_path, make, words):
    for name in "s.yaml", "a.obj", "a.png", "a.bin":
        make(tmp_path / name)
    assert f"is a {words}" in refused("check", "s.yaml")
    assert f"is a {words}" in refused("inspect", "a.obj")
    assert "name a file" in check(height_map("a.png"))
    assert "'a.bin' was not found" in refused("inspect", save("a.gltf", Gltf().text("a.bin")))


def test_a_scene_may_come_through_a_pipe_that_is_written(populace):
    populace("check", "/dev/stdin", input=json.dumps(scene()))


def test_height_maps(check, save):
    for size in (4474, 4474), (2**31 - 1, 2):
        assert "limit of 40,000,000" in check(height_map(save("a.png", png(*size, []))))


def test_a_height_map_with_text_that_unpacks_to_gigabytes(check, save):
    text = b"zTXtComment\0\0" + zlib.compress(bytes(16 * MEBIBYTE))
    save("a.png", png(2, 2, [(0, 0), (0, 0)], *[text] * 200))
    assert "metadata is above the limit" in check(height_map("a.png"))


@pytest.mark.parametrize(
    "image",
    [
        png(8193, 8192, []),
        b"\0\0\2" + bytes(9) + struct.pack("<2H2B", 65535, 65535, 24, 0),
    ],
    ids=["png", "tga"],
)
def test_a_huge_texture_is_a_warning(refused, save, image):
    save("a.mtl", f"newmtl a\nmap_Kd {save('image', image)}")
    save("a.obj", "mtllib a.mtl\nusemtl a\n" + OBJ)
    assert "8,192 x 8,192" in refused("inspect", "a.obj", status=0)


def test_an_mtl_file_costs_only_what_is_used(refused, save):
    save("a.mtl", "newmtl b\n" * 1_500_000 + "newmtl a\n")
    save("a.obj", "mtllib" + " a.mtl" * 500 + "\nusemtl a\n" + OBJ)
    assert refused("inspect", "a.obj", status=0) == ""


def with_nodes(gltf, nodes):
    gltf.update(nodes=nodes, scenes=[{"nodes": list(range(len(nodes)))}])
    return gltf


def long_strip():
    gltf = Gltf()
    gltf.primitive.update(mode=5, indices=gltf.accessor("B", [(0,), (1,), (2,), (3,)] * 25_000))
    return gltf


def many_parts():
    gltf = Gltf()
    gltf["meshes"][0]["primitives"] *= 1001
    return with_nodes(gltf, [{"mesh": 0}] * 1000)


def long_names():
    chain = [{"children": [index + 1]} for index in range(998)]
    return Gltf(nodes=[*chain, {"children": list(range(999, 18_000))}] + [{"mesh": 0}] * 17_001)


def many_morphs():
    gltf = Gltf()
    gltf.primitive["attributes"]["POSITION"] = gltf.accessor("3f", [(0, 0, 0)] * 30_000)
    del gltf.primitive["indices"]
    gltf.primitive["targets"] = [{"POSITION": 2}] * 10_000
    gltf["meshes"][0]["weights"] = [1] * 10_000
    return with_nodes(gltf, [{"mesh": 0}] * 1000)


def shared_sparse_values():
    gltf = Gltf()
    sparse = {
        "count": 65_000,
        "indices": {
            "bufferView": gltf.accessor("H", list(zip(range(65_000)))),
            "componentType": 5123,
        },
        "values": {"bufferView": gltf.accessor("3f", [(0, 0, 0)] * 65_000)},
    }
    shifts = {"componentType": 5126, "type": "VEC3", "count": 65_000, "sparse": sparse}
    gltf["accessors"] += [shifts] * 3000
    gltf.primitive["targets"] = [{"POSITION": 4 + index} for index in range(3000)]
    gltf["meshes"][0]["weights"] = [1] * 3000
    return gltf


def shared_image():
    gltf = Gltf()
    image = png(1, 1, [(0,)]).ljust(MEBIBYTE, b"\0")
    gltf["bufferViews"].append(
        {"buffer": 0, "byteOffset": len(gltf.binary), "byteLength": MEBIBYTE}
    )
    gltf.binary += image
    copies = range(3000)
    gltf.update(images=[{"bufferView": 2}] * 3000, textures=[{"source": i} for i in copies])
    gltf["materials"] = [{"emissiveTexture": {"index": i}} for i in copies]
    gltf["meshes"][0]["primitives"] = [{**gltf.primitive, "material": i} for i in copies]
    return gltf


def draco_faces():
    counts = varint(500_000_000) + varint(10**9) + b"\0" + varint(10**9) + b"\0"
    return draco(b"DRACO\2\2\1\1\0\0\0" + counts + bytes(40))


GLTF_FILES = {
    "triangles": (
        lambda: with_nodes(long_strip(), [{"mesh": 0}] * 401),
        "40,000,000 triangles",
    ),
    "parts": (many_parts, "1,000,000 parts"),
    "names": (long_names, "512 MiB"),
    "morphs": (many_morphs, "morph targets"),
    "sparse": (shared_sparse_values, "sparse"),
    "images": (shared_image, "images"),
    "ring": (lambda: Gltf(nodes=[{}, {"children": [2]}, {"children": [1]}]), "cycle"),
    "draco faces": (draco_faces, "Draco data"),
    "draco points": (lambda: draco(points=2**31 - 1), "Draco data"),
}


@pytest.mark.parametrize("name", GLTF_FILES)
def test_gltf(refused, save, name):
    make, words = GLTF_FILES[name]
    assert words in refused("inspect", save("a.glb", make().glb()))


def test_faces_and_coordinates(refused, save):
    save("a.obj", OBJ + "f" + " 1" * 20_001)
    assert "20,000 corners" in refused("inspect", "a.obj")
    wide = ply().replace(b"list uchar", b"list int").replace(b"3 0 1 2", b"20001" + b" 0" * 20_001)
    assert "20,000 corners" in refused("inspect", save("a.ply", wide))
    assert "at most 1e+12" in refused("inspect", save("a.obj", OBJ.replace("2 3 0", "2e12 3 0")))


def test_imported_files(refused, save):
    stl = bytes(80) + struct.pack("<I", 2**32 - 1)
    assert "cut short" in refused("inspect", save("a.stl", stl))
    deep = collada(node="<node>" * 1001 + "</node>" * 1001)
    assert "limit of 1000" in refused("inspect", save("a.dae", deep))
    twice = '<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>'
    doubling = collada(
        node='<instance_node url="#n40"/>',
        library='<node id="n0"/>' + levels(40, twice),
    )
    assert "limit of memory" in refused("inspect", save("a.dae", doubling), gibibytes=1)


PLAIN = block("plain", [-9000, -9000, -1], [9000, 9000, 0])
COMB = [[x + dx, y] for x in range(0, 4000, 2) for dx, y in ((0, 1), (1, 9000))]


@pytest.mark.parametrize(
    "zone, domain, words",
    [
        (
            box_zone([0, 0, -1], [1, 9000, 1]),
            {"grid": {"cell": [1, 0.001]}},
            "1,000,000 rows",
        ),
        (
            {"polygon": [*COMB, [4000, 0], [0, 0]], "z": [-1, 1]},
            {"grid": {"cell": [1, 0.01]}},
            "rows",
        ),
        (
            box_zone([0, 0, -1], [9000, 9000, 9]),
            {"grid": {"cell": 1, "levels": [0, 2]}},
            "100,000,000 places",
        ),
        (
            None,
            {
                "spline": {
                    "points": [[0, 0, 0], [1e5, 0, 0]],
                    "step": 1e-4,
                }
            },
            "100,000,000 places",
        ),
        (None, {"navmesh": {"radius": 3, "cell": 0.02}}, "too fine"),
    ],
    ids=["rows", "comb", "levels", "steps", "radius"],
)
def test_domains(check, zone, domain, words):
    assert words in check(scene([PLAIN], zone=zone, domain=domain))


def test_a_spline_of_the_most_points_far_apart_fits_in_memory(refused, save):
    points = [[9000 * (i % 2), i, 0] for i in range(100_000)]
    place = scene([PLAIN], domain={"spline": {"points": points, "smooth": True}})
    refused("check", save("s.json", json.dumps(place)), status=0)


def test_a_navmesh_over_too_many_storeys(check, save):
    def tower(storeys):
        square = [(0, 0), (3, 0), (3, 3), (0, 3)]
        save("a.obj", obj(*[[(x, y, 3 * z) for x, y in square] for z in range(storeys)]))
        zone = box_zone([0, 0, -1], [3, 3, 999])
        return scene([{"mesh": "a.obj", "up": "z"}], zone=zone, domain={"navmesh": {}})

    assert check(tower(63), status=0) == ""
    assert "limit of 63 storeys" in check(tower(64))


def test_an_agent_of_absurd_height_has_no_room_under_a_roof(check):
    hall = [
        block("floor", [0, 0, -1], [9, 9, 0]),
        block("roof", [0, 0, 4], [9, 9, 4.1]),
    ]
    domain = {"navmesh": {"height": 1e8, "sampling": "area"}}
    assert "nothing in the zone is navigable" in check(scene(hall, domain=domain), status=0)


def test_the_clusters_of_all_populations_are_counted_together(refused, save):
    first = {"name": "first", "count": 1, "clusters": {"count": 1, "radius": 1}}
    save(
        "s.json",
        json.dumps(scene(before=[first], clusters={"count": 10**7, "radius": 1})),
    )
    assert "limit of 10,000,000" in refused("run", "s.json", "--write", "none", status=1)
