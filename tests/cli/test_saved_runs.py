"""Runs' folders as people treat them: saved anew, cluttered, moved, and with any name."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml
from pictures import ALL, small
from scenes import ramp

WRITE = f"usd,{ALL}"
MARK = b"\xef\xbb\xbf"


def make(populace, folder, *options, out="out", **changes):
    """The tint puts the floor's mesh into a shared USD file."""
    folder.mkdir(exist_ok=True)
    (folder / "floor.obj").write_text(ramp(0))
    more = {"environment": [{"mesh": "floor.obj", "up": "z"}], **changes}
    scene = small(looks={"tints": [{"materials": "*", "brightness": 0.5}]}, **more)
    (folder / "s.json").write_text(json.dumps(scene))
    populace("run", "s.json", "-o", out, "--frames", 2, "--write", WRITE, *options, cwd=folder)
    return folder / out


@pytest.fixture
def run(populace, tmp_path):
    return make(populace, tmp_path)


@pytest.fixture
def figures(populace, tmp_path):
    def read(folder="out"):
        populace("report", folder, "-o", "page")
        return json.loads((tmp_path / "page/report.json").read_text())

    return read


def resume(populace):
    return populace("run", "s.json", "-o", "out", "--resume").stdout


def with_returns(text):
    return text.replace(b"\n", b"\r\n")


@pytest.mark.parametrize(
    "patterns, save",
    [
        ("**/*.json **/*.txt **/*.usda *.yaml", with_returns),
        ("run.json */*.json *.yaml", lambda text: MARK + with_returns(text)),
        ("run.json */*.json", lambda text: json.dumps(json.loads(text), indent="\t").encode()),
    ],
    ids=["CRLF", "BOM", "tabs"],
)
def test_text_that_was_saved_anew_is_the_same_run(populace, run, figures, patterns, save):
    verdict, before = populace("verify", "out").stdout, figures()
    shutil.copytree(run, run.with_name("clean"))
    for path in [path for pattern in patterns.split() for path in run.glob(pattern)]:
        path.write_bytes(save(path.read_bytes()))
    assert populace("verify", "out").stdout == verdict
    assert figures() == before
    assert populace("merge", "out", "-o", "joined").stderr == ""
    assert (run / "../joined/coco.json").read_bytes() == (run / "../clean/coco.json").read_bytes()
    if b"\r" in save(b"{\n}"):
        populace("merge", "clean", "out", "-o", "both")
    assert "made none" in resume(populace)
    # The labels are still held against the manifest.
    shutil.copy(run / "masks/000000_a.png", run / "normals/000001_a.png")
    assert "normals/000001_a.png" in populace("verify", "out", status=1).stdout


@pytest.mark.parametrize(
    "file", ["coco.json", "train.txt", "labels/000001_a.txt", "scenes/000001.usda"]
)
def test_a_mark_that_others_cannot_read_is_named_and_mended(populace, run, file):
    clean = (run / file).read_bytes()
    (run / file).write_bytes(MARK + clean)
    assert f"{file} starts with a byte-order mark" in populace("verify", "out", status=1).stdout
    resume(populace)
    assert (run / file).read_bytes() == clean


def test_an_asset_with_other_line_endings_is_the_same(populace, run, tmp_path):
    mesh = tmp_path / "floor.obj"
    mesh.write_bytes(with_returns(mesh.read_bytes()))
    populace("verify", "out")
    populace("run", "s.json", "-o", "windows")
    mesh.write_text(ramp(0))
    populace("verify", "windows")
    mesh.write_bytes(with_returns(ramp(0.001).encode()))
    assert "floor.obj: this asset has changed" in populace("verify", "out", status=2).stderr


def test_stray_files_are_passed_over(populace, run, figures, contents):
    clean, before = contents(run), figures()
    other = shutil.copytree(run, run.with_name("other"))
    for top in (run, other):
        for path in [path for path in top.glob("*/**/*") if path.is_file()]:
            copies = [f"{path.stem} (copy){path.suffix}", f"._{path.name}", f"0{path.name}"]
            for name in [".DS_Store", "Thumbs.db", "desktop.ini", *copies]:
                path.with_name(name).write_text(top.name)
    populace("verify", "out")
    assert figures() == before
    assert "made none" in resume(populace)
    populace("merge", "out", "other", "-o", "joined")
    assert contents(run.with_name("joined")) == clean


@pytest.mark.parametrize("name", ["train.txt", "val.txt"])
def test_an_emptied_list_is_made_again(populace, run, name):
    images = (run / name).read_text()
    (run / name).write_text("")
    resume(populace)
    assert (run / name).read_text() == images != ""


def test_a_manifest_that_ends_in_zeros_is_made_again(populace, run):
    path = run / "manifests/000001.json"
    clean = path.read_bytes()
    path.write_bytes(clean + bytes(99))
    assert "frame 1: format" in populace("verify", "out", status=1).stdout
    resume(populace)
    assert path.read_bytes() == clean


def test_a_list_that_is_rightly_empty_is_left_alone(populace, tmp_path):
    path = make(populace, tmp_path, labels={"validation": 0}) / "val.txt"
    before = path.stat()
    resume(populace)
    assert (path.stat().st_ino, path.stat().st_size) == (before.st_ino, 0)


def test_a_contact_sheet_from_another_build_is_no_fault(populace, run):
    shutil.copy(run / "previews/000000_a.png", run / "contact_sheet.png")
    populace("verify", "out")
    os.truncate(run / "contact_sheet.png", 99)
    assert "contact_sheet.png is not whole" in populace("verify", "out", status=1).stdout


def test_the_report_names_lost_files(run, figures):
    lost = ["annotations/000000.json", "images/000001_b.png", "scenes/000001.usda"]
    for name in lost:
        (run / name).unlink()
    found = figures()
    assert [one["file"] for one in found["run"]["first_damaged"]] == lost
    assert found["findings"][0]["text"].startswith("3 files are missing or unreadable")


def test_a_run_finds_its_scene_wherever_they_go(populace, tmp_path, figures):
    make(populace, tmp_path / "project", out="runs/first")
    shutil.copytree(tmp_path / "project", tmp_path / "copy")
    # Alone, it finds the scene where that was, even from inside another project.
    make(populace, tmp_path / "other")
    (tmp_path / "other/floor.obj").write_text(ramp(0.001))
    shutil.copytree(tmp_path / "project/runs", tmp_path / "other/runs")
    populace("verify", "other/runs/first")

    (tmp_path / "project/floor.obj").write_text(ramp(0.001))
    populace("verify", "copy/runs/first")
    shutil.rmtree(tmp_path / "project")
    (tmp_path / "link").symlink_to("copy/runs/first")
    assert figures("link")["run"]["replayed"] == [0, 1]
    assert "has changed" in populace("verify", "other/runs/first", status=2).stderr


def test_a_library_inside_the_project_moves_with_it(populace, tmp_path, data):
    project = tmp_path / "project"
    project.mkdir()
    (project / "library").symlink_to(data / "makehuman")
    scene = small()
    scene["pools"]["door"] = [{"person": {"preset": "adults", "body": "makehuman", "cast": 1}}]
    (project / "s.json").write_text(json.dumps(scene))
    populace("run", "s.json", "-o", "out", "--assets", "library", cwd=project)
    project.rename(tmp_path / "moved")
    populace("verify", "moved/out")


def test_names_stay_as_they_were_written(populace, tmp_path, figures):
    name = 'l\'été #1 @2 "b" [x] $y: 50%'
    folder, camera = tmp_path / name, "gate 1.b"
    folder.mkdir()
    (folder / f"{name}.obj").write_text(ramp(0))
    scene = small(environment=[{"mesh": f"{name}.obj", "up": "z"}])
    scene["pools"]["door"][0]["name"] = scene["populations"][0]["class"] = name
    scene["cameras"][0]["name"] = camera
    (folder / "s.json").write_text(json.dumps(scene))
    populace("run", folder / "s.json", "-o", folder / name, "--write", f"plan,glb,{WRITE}")
    populace("merge", folder / name, "-o", folder / "joined")
    run = folder.rename(tmp_path / f"{name} 2") / "joined"
    populace("verify", run)
    assert figures(run)["populations"][0]["assets"][0]["name"] == name
    coco = json.loads((run / "coco.json").read_text())
    assert coco["categories"][0]["name"] == name
    assert yaml.safe_load((run / "data.yaml").read_text())["names"] == {0: name}
    listed = (run / "train.txt").read_text().splitlines()
    assert listed[0] == f"./images/000000_{camera}.png" and (run / listed[0]).exists()
    scene["cameras"][0]["name"] = name
    (tmp_path / "s.json").write_text(json.dumps({**scene, "environment": small()["environment"]}))
    assert "cameras[0].name" in populace("check", "s.json", status=2).stderr


IN_A_GERMAN_HOST = """
import locale, sys, populace
locale.setlocale(locale.LC_ALL, "de_DE")
assert locale.str(0.5) == "0,5"
populace.run("s.json", "german", frames=2, write=sys.argv[1])
assert populace.verify("german")["faults"] == []
populace.report("german")
"""


def test_a_host_with_a_decimal_comma_gets_the_same_files(
    populace, tmp_path, python_environment, contents
):
    command = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("needs the package locales")
    write = f"plan,glb,{WRITE}"
    make(populace, tmp_path, out="spare")
    populace("run", "s.json", "-o", "out", "--frames", 2, "--write", write)
    populace("report", "out")
    environment = {**python_environment, "LOCPATH": str(tmp_path)}
    command = [sys.executable, "-c", IN_A_GERMAN_HOST, write]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert contents(tmp_path / "german") == contents(tmp_path / "out")
