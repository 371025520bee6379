"""Scenes, presets, rule sets, catalogues, clips and MakeHuman's files, as people save them."""

import gzip
import json
import subprocess
import sys
import unicodedata
import zipfile

import actors
import pytest
from scenes import box_faces, obj
from studio_client import home, open_studio, studio  # noqa: F401

SCENE = """version: 1
environment:
  - name: floor
    box: {min: [0, 0, -0.2], max: [12.5, 10, 0]}
pools:
  goods: [{mesh: props/café drum.obj, up: z, scale: {choice: [0.5, 1.25]}}]
  crew:
    - person:
        preset: props/crew.json
        conditions: props/rules.yaml
        catalog: props/catalog.yaml
        poses: props/act.bvh
zones:
  bay: {box: {min: [0, 0, -1], max: [12, 10, 3]}}
populations:
  - {name: goods, pool: goods, zone: bay, count: 4}
  - {name: crew, pool: crew, zone: bay, count: 2}
"""
PRESET = {
    "version": 7,
    "phenotype": {"attributes": {"age": {"include": True, "neutral": 0.75, "deviation": 0.125}}},
    "assets": {"clothes": {"feet": {"enabled": True, "include_any": "béret,boot"}}},
}
FILES = {
    "scene.yaml": SCENE,
    "props/crew.json": json.dumps(PRESET, indent=2, ensure_ascii=False),
    "props/rules.yaml": "version: 1\naxes:\n  mood: {blasé: 1.5, keen: 0.5}\nmandatory: mood\n",
    "props/catalog.yaml": "version: 1\nclothes:\n  - name: béret\n  - name: boots\n",
    "props/act.bvh": actors.write(),
    "props/café drum.obj": obj(*box_faces([0, 0, 0], [0.5, 0.5, 0.75])),
}
DESCRIPTIONS = [name for name in FILES if not name.endswith(".obj")]

LIBRARY = {
    "clothes/béret/béret.mhclo": "obj_file a.obj\nmaterial data/eyes/a.mhmat\nverts 0\n1\n2\n"
    "3 4 5 0.5 0.25 0.25 0 0.125 0\n",
    "clothes/béret/a.obj": "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n",
    "clothes/béret/béret.mhw": '{"weights": {\n"head": [[0, 0.5]]}}\n',
    "eyes/a.mhmat": "name a\ndiffuseColor 0.125 0.25 0.5\n",
    "proxymeshes/light/light.proxy": "obj_file meshes/a.obj\nx_scale 1 2 1.5\nverts 0\n1\n2\n3\n",
    "proxymeshes/light/meshes/a.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    "targets/nose/a.target": "# Nose\n1 0.5 0 0\n",
    "packs/été.json": '{\n"béret": {}}\n',
}

SAVINGS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "  \n \n\n"),
    "no last line end": str.rstrip,
}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.fixture
def manifest(populace, tmp_path):
    def run(folder, changes={}, scene="scene.yaml"):
        write(tmp_path / folder, {**FILES, **changes})
        populace("run", f"{folder}/{scene}", "-o", f"{folder}/out")
        return json.loads((tmp_path / folder / "out/manifests/000000.json").read_text())

    return run


@pytest.fixture
def error(populace, tmp_path):
    def check(changes):
        write(tmp_path, {**FILES, **changes})
        return populace("check", "scene.yaml", status=2).stderr

    return check


@pytest.fixture
def survey(populace):
    """Names and packs by kind, and the faults."""

    def run(folder):
        found = json.loads(populace("assets", "--json", "--assets", folder).stdout)
        kinds = {kind: entries for kind, entries in found["assets"].items() if entries}
        names = {kind: [(one["name"], one["pack"]) for one in kinds[kind]] for kind in kinds}
        return names, found["broken"] + found["missing_textures"]

    return run


@pytest.mark.parametrize("saving", SAVINGS)
def test_marks_line_ends_and_blank_rows_change_nothing(manifest, saving):
    clean = manifest("clean")
    assert [population["placed"] for population in clean["populations"]] == [4, 2]
    saved = {name: SAVINGS[saving](FILES[name]) for name in DESCRIPTIONS}
    assert manifest(decomposed("my scènes"), saved) == clean


def test_backslashes_tabs_and_capital_extensions_change_nothing(manifest):
    scene = SCENE.replace("props/", "props\\").replace("crew.json", "CREW.JSON")
    changes = {
        "SCENE.YML": scene.replace("rules.yaml", "RULES.JSON").replace("count: ", "count:\t"),
        "props/CREW.JSON": json.dumps(PRESET, indent="\t"),
        "props/RULES.JSON": '{\n\t"version": 1,\n\t"mandatory": "mood",\n'
        '\t"axes": {"mood": {"blas\\u00e9": 1.5, "keen": 0.5}}\n}',
    }
    clean = json.dumps(manifest("clean")).replace("crew.json", "CREW.JSON")
    clean = json.loads(clean.replace("rules.yaml", "RULES.JSON"))
    assert manifest("saved", changes, "SCENE.YML") == clean


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_utf16_and_decimal_commas_are_named(error, name):
    for encoding in ("utf-16", "utf-16-be"):
        message = error({name: FILES[name].encode(encoding)})
        assert f"{name}:1:" in message and "UTF-8" in message
    if "catalog" not in name:
        number = next(text for text in ("12.5", "0.75", "1.5", "0.0") if text in FILES[name])
        message = error({name: FILES[name].replace(number, number.replace(".", ","), 1)})
        assert f"{name}:" in message and " point" in message


@pytest.mark.parametrize(
    "name", ["props", "café drum.obj", "crew.json", "rules.yaml", "catalog.yaml", "act.bvh"]
)
def test_a_path_in_another_letter_case_is_corrected(error, name):
    assert f"did you mean '{name}'?" in error({"scene.yaml": SCENE.replace(name, name.title())})


@pytest.mark.parametrize("name", ["scene.yaml", "props/rules.yaml", "props/catalog.yaml"])
def test_a_later_version_is_refused_before_its_new_keys(error, name):
    message = error({name: "holograms: []\n" + FILES[name].replace("version: 1", "version: 2")})
    assert f"{name}:2:10: version: version 2 was made for a newer Populace" in message


def test_later_settings_of_the_library_are_refused(populace, tmp_path, monkeypatch):
    monkeypatch.delenv("POPULACE_ASSETS")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    write(tmp_path, {"populace/assets.json": '{"version": 2, "mirrors": []}'})
    assert "assets.json:1:13: version: version 2 was" in populace("people", status=2).stderr


def test_a_misspelt_key_of_a_catalogue_is_warned_of_once(populace, tmp_path):
    write(tmp_path, {"a.yaml": "clothes: [{name: boots, pakc: a}, {name: shoes, pakc: a}]"})
    warnings = populace("people", "--catalog", "a.yaml", "--seed", 1).stderr
    assert warnings.count("unknown key 'pakc' is not used; did you mean 'pack'?") == 1


def test_a_host_with_a_decimal_comma_gets_the_same_frame(manifest, tmp_path, python_environment):
    made = subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"])
    if made.returncode != 0:
        pytest.skip("needs Debian's package locales")
    clean = manifest("clean")
    host = """
import json, locale, populace
locale.setlocale(locale.LC_ALL, "de_DE")
assert locale.str(0.5) == "0,5"
print(json.dumps(populace.Scene("clean/scene.yaml").frame(0).manifest))
"""
    environment = {**python_environment, "LOCPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", host], cwd=tmp_path, env=environment)
    assert json.loads(printed) == clean


SOUND = {"clothes": [("béret", "été")], "proxymeshes": [("light", None)], "targets": [("a", None)]}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_librarys_files_are_read_however_their_lines_end(survey, tmp_path, saving):
    files = {name: SAVINGS[saving](text.replace(" ", "\t")) for name, text in LIBRARY.items()}
    files["targets/nose/a.target.gz"] = gzip.compress(files.pop("targets/nose/a.target").encode())
    assert survey(write(tmp_path / "my lib", files)) == (SOUND, [])


def test_a_pack_from_windows_is_read(populace, survey, tmp_path):
    with zipfile.ZipFile(tmp_path / "PACK.ZIP", "w") as archive:
        for name, text in LIBRARY.items():
            folder, rest = name.split("/", 1)
            stem, extension = rest.split(".")
            name = f"My pack/{folder.title()}/{stem}.{extension.upper()}"
            archive.writestr(name.replace("/", "\\"), text.replace("/", "\\"))
    populace("assets", "--assets", "lib", "--add", "PACK.ZIP")
    assert survey("lib") == (SOUND, [])


def test_a_library_from_a_mac_has_the_same_names(survey, tmp_path):
    files = {decomposed(name): text for name, text in LIBRARY.items()}
    assert survey(write(tmp_path / "lib", files)) == (SOUND, [])


@pytest.mark.parametrize("name", [name for name in LIBRARY if "meshes/a" not in name])
def test_utf16_and_decimal_commas_in_a_library_are_named(survey, tmp_path, name):
    [fault] = survey(write(tmp_path, {**LIBRARY, name: LIBRARY[name].encode("utf-16")}))[1]
    assert name in fault and "UTF-8" in fault
    if ".5" in LIBRARY[name]:
        [fault] = survey(write(tmp_path, {name: LIBRARY[name].replace(".5", ",5")}))[1]
        assert name in fault and " point" in fault


def test_the_studio_opens_what_the_commands_do(studio, home):  # noqa: F811
    saved = {name: SAVINGS["windows"](FILES[name]) for name in DESCRIPTIONS}
    write(home, {**FILES, **saved, "wide.yaml": SCENE.encode("utf-16")})
    text = studio.ask("/api/file", name="scene.yaml")["text"]
    frame = studio.ask("/api/scene/frame", {"file": "scene.yaml", "text": text, "frame": 0})
    assert len(frame["content"]["manifest"]["placements"]) == 6
    text = studio.ask("/api/file", name="props/crew.json")["text"]
    opened = studio.ask("/api/people/open", {"name": "props/crew.json", "text": text})
    assert json.loads(opened["text"]) == PRESET
    assert "save it as UTF-8" in studio.ask("/api/file", status=400, name="wide.yaml")["error"]
