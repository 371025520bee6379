"""Meshes, materials and images as people save them: the same result, or the cause named."""

import io
import json
import shutil
import struct
import subprocess
import sys
import unicodedata

import pytest
from PIL import Image

from meshes import (
    FILES,
    OBJ,
    SHEET,
    TEXT_FILES,
    Gltf,
    collada,
    ply,
    png,
    shape,
    text_stl,
)
from scenes import scene

PICTURE = png(2, 2, [(0, 50), (100, 250)])
PAINTED = "mtllib a.mtl\nusemtl paint\n" + OBJ
MTL = "newmtl paint\nKd 0.5 0.25 0.125\nd 0.75\n"
PAINT = [0.5, 0.25, 0.125, 0.75]


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def export(populace, save, tmp_path):
    """A mesh's one material and its images, as they reach a GLB export, and the warnings."""

    def run(name, content):
        place = {"version": 1, "environment": [{"mesh": save(name, content)}]}
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        told = populace("run", save("s.json", json.dumps(place)), "-o", "out", "--write", "glb")
        glb = (tmp_path / "out/scenes/000000.glb").read_bytes()
        (size,) = struct.unpack_from("<I", glb, 12)
        gltf, binary = json.loads(glb[20 : 20 + size]), glb[28 + size :]
        views = [gltf["bufferViews"][image["bufferView"]] for image in gltf.get("images", [])]
        (material,) = gltf["materials"]
        return {
            "color": material["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4),
            "images": [binary[view.get("byteOffset", 0) :][: view["byteLength"]] for view in views],
            "samplers": gltf.get("samplers"),
            "warnings": [line for line in told.stderr.splitlines() if "warning" in line],
        }

    return run


def picture(form, mode="L"):
    saved = io.BytesIO()
    Image.open(io.BytesIO(PICTURE)).convert(mode).save(saved, form)
    return saved.getvalue()


@pytest.mark.parametrize("name", TEXT_FILES)
def test_lone_carriage_returns_tabs_and_indents_change_nothing(populace, save, name):
    text = TEXT_FILES[name]
    for saved in (
        text.replace(b"\n", b"\r"),
        text.replace(b" ", b"\t"),
        text.replace(b"\n", b"\n "),
    ):
        assert shape(json.loads(populace("inspect", save(name, saved), "--json").stdout)) == SHEET


def test_text_fbx_with_comments_and_lone_carriage_returns(populace, save):
    saved = (b"; FBX 7.4.0 project file\n" + TEXT_FILES["text.fbx"]).replace(b"\n", b"\r")
    assert shape(json.loads(populace("inspect", save("a.fbx", saved), "--json").stdout)) == SHEET


@pytest.mark.parametrize("mark, coding", [("\ufeff", "utf-16-le"), ("", "utf-16-be")])
@pytest.mark.parametrize("name", TEXT_FILES)
def test_utf_16_is_named(populace, save, name, mark, coding):
    save(name, (mark + TEXT_FILES[name].decode()).encode(coding))
    assert "UTF-16" in populace("inspect", name, status=2).stderr


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.obj", OBJ.replace("2 3 0", "2,5 3 0")),
        ("a.ply", ply().replace(b"2 3 0", b"2,5 3 0")),
        ("a.stl", text_stl().replace(b"2 3 0", b"2,5 3 0")),
    ],
    ids=["obj", "ply", "stl"],
)
def test_a_decimal_comma_is_named(populace, save, name, content):
    error = populace("inspect", save(name, content), status=2).stderr
    assert "'2,5'" in error and "decimal point" in error


def test_collada_takes_a_decimal_comma_for_a_point(populace, save):
    save("a.dae", collada().replace(b"2 3 0", b"2,5 3 0"))
    assert json.loads(populace("inspect", "a.dae", "--json").stdout)["max"] == [
        2.5,
        3,
        1,
    ]


def test_text_fbx_with_decimal_commas_has_more_numbers_than_it_states(populace, save):
    save("a.fbx", TEXT_FILES["text.fbx"].replace(b".0", b",0"))
    assert "decimal point" in populace("inspect", "a.fbx", status=2).stderr


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + MTL.replace("\n", "\r\n"),
        MTL.replace("\n", "\r"),
        MTL.replace(" ", "\t").replace("\n", "\n\t").rstrip(),
        MTL.replace("Kd", "KD").replace("newmtl", "NewMtl").replace("\nd", "\nD"),
        MTL.replace("0.125", "0.125 # brown"),
    ],
    ids=["windows", "returns", "tabs", "letter case", "comment"],
)
def test_mtl_as_editors_save_it(export, save, saved):
    save("A.MTL", saved)
    found = export("a.obj", PAINTED)
    assert (found["color"], found["warnings"]) == (PAINT, [])


@pytest.mark.parametrize("line, grey", [("Kd 0.5", 0.5), ("Ns 10", 0.8)])
def test_mtl_colour_may_be_one_number_or_missing(export, save, line, grey):
    save("a.mtl", f"newmtl paint\n{line}\n")
    assert export("a.obj", PAINTED)["color"] == pytest.approx([grey, grey, grey, 1])


@pytest.mark.parametrize(
    "saved, words",
    [
        (MTL.replace(".", ","), ["a.mtl:2:", "decimal point"]),
        (MTL.encode("utf-16"), ["UTF-16"]),
    ],
    ids=["commas", "utf-16"],
)
def test_mtl_that_cannot_be_read_gives_grey_and_the_cause(export, save, saved, words):
    save("a.mtl", saved)
    found = export("a.obj", PAINTED)
    (warning,) = found["warnings"]
    assert found["color"] == pytest.approx([0.8, 0.8, 0.8, 1])
    assert all(word in warning for word in words)


@pytest.mark.parametrize(
    "line",
    [
        "map_Kd Maps\\Vieux Chêne.png",
        "MAP_KD maps/VIEUX CHÊNE.PNG",
        'map_kd "Maps/Vieux Chêne.png"',
        "map_Kd -bm 1 -clamp off .\\Maps\\\\Vieux Chêne.png \t",
        unicodedata.normalize("NFD", "map_Kd Maps/Vieux Chêne.png"),
    ],
)
def test_mtl_finds_its_texture(export, save, line):
    save("Maps/Vieux Chêne.png", PICTURE)
    save("a.mtl", MTL + line)
    found = export("a.obj", PAINTED)
    assert (found["images"], found["warnings"]) == ([PICTURE], [])


@pytest.mark.parametrize(
    "line, words",
    [
        ("map_Kd chêne.png".encode("cp1252"), "UTF-8"),
        (b"map_Kd -s 4 4 1", "no file's name"),
    ],
)
def test_mtl_texture_that_is_lost_is_a_warning(export, save, line, words):
    save("chêne.png", PICTURE)
    save("a.mtl", MTL.encode() + line)
    (warning,) = export("a.obj", PAINTED)["warnings"]
    assert words in warning


def textured_gltf(uri):
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    gltf = Gltf(materials=[material], images=[{"uri": uri}], samplers=[{"wrapS": 33071}])
    gltf["textures"] = [{"source": 0, "sampler": 0}]
    gltf.primitive.update(material=0)
    return gltf


def textured_collada(uri):
    library = f"""<library_images><image id="i"><init_from>{uri}</init_from></image>
</library_images><library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><texture texture="i" texcoord="uv"/></diffuse></lambert></technique></profile_COMMON>
</effect></library_effects><library_materials><material id="m" name="paint">
<instance_effect url="#e"/></material></library_materials><library_geometries>"""
    node = """<instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="m" target="#m"/></technique_common></bind_material>
</instance_geometry>"""
    text = (
        collada("Y_UP", node)
        .decode()
        .replace('meter="0.01"', 'meter="1"')
        .replace("<library_geometries>", library)
    )
    return text.replace("<triangles ", '<triangles material="m" ')


@pytest.mark.parametrize(
    "uri",
    [
        "textures/Ch%C3%AAne%20100%25.png",
        "TEXTURES\\chêne 100%25.PNG",
        "file:///C:/My%20Art/Ch%c3%aane%20100%25.png",
    ],
)
def test_gltf_and_collada_find_their_textures(export, save, uri):
    save("textures/Chêne 100%.png", PICTURE)
    for found in export("a.glb", textured_gltf(uri).glb()), export("a.dae", textured_collada(uri)):
        assert (found["images"], found["warnings"]) == ([PICTURE], [])


def test_gltf_may_write_whole_numbers_with_a_point(export, save):
    save("a.png", PICTURE)
    text = textured_gltf("a.png").text()
    found = export("a.gltf", json.dumps(json.loads(text, parse_int=float)))
    assert found == export("a.gltf", text)
    assert found["images"] == [PICTURE] and found["samplers"][0]["wrapS"] == 33071


@pytest.mark.parametrize("form, mode", [("BMP", "RGB"), ("TGA", "RGBA"), ("GIF", "L")])
def test_a_texture_goes_by_its_content_and_keeps_its_pixels(export, save, form, mode):
    save("a.jpg", picture(form, mode))
    (image,) = export("a.glb", textured_gltf("a.jpg").glb())["images"]
    assert list(Image.open(io.BytesIO(image)).convert("L").getdata()) == [
        0,
        50,
        100,
        250,
    ]


@pytest.mark.parametrize(
    "content, words",
    [
        (picture("TIFF"), "save it as PNG or JPEG"),
        (PICTURE[:-20], "cut short"),
        (picture("JPEG")[:30], "cut short"),
        (picture("TGA")[:20], "cut short"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=["tiff", "cut png", "cut jpeg", "cut tga", "pointer"],
)
def test_a_texture_that_cannot_be_read_is_left_out_with_the_cause(export, save, content, words):
    save("a.png", content)
    found = export("a.glb", textured_gltf("a.png").glb())
    (warning,) = found["warnings"]
    assert words in warning and "a.png" in warning and not found["images"]


def hills(file):
    ground = {"heightmap": {"file": file, "cell": [10, 10], "z_scale": 0.01}}
    return json.dumps(scene([ground], count=3, grounding="pivot"))


def test_height_map_in_each_kind_of_png(populace, save, contents, tmp_path):
    for mode in "L", "LA", "P", "RGB", "RGBA":
        name = save(f"Hügel {mode}.PNG", picture("PNG", mode))
        populace("run", save("s.json", hills(name)), "-o", mode)
        assert contents(tmp_path / mode / "manifests") == contents(tmp_path / "L/manifests")
    assert json.loads((tmp_path / "L/manifests/000000.json").read_text())["placements"]


@pytest.mark.parametrize(
    "content, words",
    [
        (picture("TIFF"), "grey PNG"),
        (b"version https://git-lfs.github.com/", "git lfs pull"),
    ],
    ids=["tiff", "pointer"],
)
def test_height_map_that_is_no_png(populace, save, content, words):
    assert (
        words in populace("check", save("s.json", hills(save("a.png", content))), status=2).stderr
    )


HOST = """
import locale, sys, populace
locale.setlocale(locale.LC_ALL, sys.argv[1])
print(locale.localeconv()["decimal_point"])
for scene in "s.json", "s.yaml":
    populace.run(scene, f"{sys.argv[1]}/{scene}", write=["glb", "usd"])
"""


def test_a_host_with_a_decimal_comma_gets_the_same_files(
    save, contents, python_environment, tmp_path
):
    (tmp_path / "locales").mkdir()
    make = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "locales/de_DE"]
    if not shutil.which("localedef") or subprocess.run(make, capture_output=True).returncode:
        pytest.skip("needs Debian's package locales")
    files = {**FILES, "a.obj": PAINTED.replace("2 3 0", "2.5 3.25 0"), "a.mtl": MTL}
    files["a.gltf"] = Gltf(nodes=[{"mesh": 0, "translation": [0.5, 0.25, 1234.5]}]).text()
    meshes = [{"name": name, "mesh": save(name, files[name]), "scale": 1.5} for name in FILES]
    save("a.mtl", MTL)
    for name in "s.json", "s.yaml":
        save(name, json.dumps(scene(pool=meshes, sink=0.125, grounding="bounds_bottom")))
    environment = {**python_environment, "LOCPATH": str(tmp_path / "locales")}
    for name, point in ("C", "."), ("de_DE", ","):
        command = [sys.executable, "-c", HOST, name]
        told = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        assert told.strip() == point
    assert contents(tmp_path / "de_DE") == contents(tmp_path / "C")
