"""Files of each released format, which every later Populace must open as a user would."""

import json
import shutil

import pytest
from conftest import ROOT


@pytest.fixture(autouse=True)
def project(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/version-1", tmp_path, dirs_exist_ok=True)


def load(path):
    return json.loads(path.read_text())


def change(path, **members):
    path.write_text(json.dumps({**load(path), **members}))


def manifests(folder):
    return [load(path) for path in sorted(folder.glob("manifests/*.json"))]


def holds(new, old):
    """Whether `new` is `old`, perhaps with more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_scene_runs_and_means_what_it_did(populace, tmp_path):
    populace("check", "scene.yaml")
    stored = load(tmp_path / "run/run.json")
    write = ",".join(["plan", "glb", "usd", *stored["outputs"]])
    populace("run", "scene.yaml", "-o", "new", "--frames", 2, "--write", write)
    assert "2 frames: no faults" in populace("verify", "new").stdout
    assert holds(load(tmp_path / "new/run.json")["scene"], stored["scene"])
    assert holds(*(load(tmp_path / name / "coco.json")["categories"] for name in ("new", "run")))
    for new, old in zip(manifests(tmp_path / "new"), manifests(tmp_path / "run"), strict=True):
        assert new.keys() >= old.keys()
        assert new["placements"][0].keys() >= old["placements"][0].keys()


def test_the_scene_in_the_record_is_still_a_scene(populace, tmp_path):
    (tmp_path / "resolved.json").write_text(json.dumps(load(tmp_path / "run/run.json")["scene"]))
    populace("check", "resolved.json")


def test_the_preset_catalogue_and_rules_draw_the_stored_people(populace, tmp_path):
    frames = manifests(tmp_path / "run")
    people = [one["person"] for frame in frames for one in frame["placements"] if "person" in one]
    assert len(people) == 4
    files = "--preset preset.json --catalog catalog.yaml --conditions rules.yaml".split()
    for person in people:
        drawn = json.loads(populace("people", *files, "--seed", person["seed"], "--json").stdout)
        for key in ("macro", "skin", "bodyparts", "clothes", "traits"):
            assert drawn[key] == person[key]


def test_the_rules_keep_their_exclusion(populace):
    lines = populace("conditions", "--rules", "rules.yaml", "--seed", 1, "--count", 200, "--json")
    drawn = [json.loads(line)["condition"] for line in lines.stdout.splitlines()]
    assert {(one["shift"], one.get("mood")) for one in drawn} == {
        *(("day", mood) for mood in (None, "cheerful", "tired")),
        *(("night", mood) for mood in (None, "tired")),
    }


@pytest.mark.parametrize("name", ["run", "exports"])
def test_a_stored_run_verifies_reports_and_merges(populace, tmp_path, contents, name):
    before, frames = contents(tmp_path / name), manifests(tmp_path / name)
    placements = sum(len(frame["placements"]) for frame in frames)
    assert populace("verify", name).stdout.startswith(f"Checked {placements} placements")

    populace("report", name, "-o", "page")
    figures = load(tmp_path / "page/report.json")
    assert figures["totals"]["placements"] == placements
    assert figures["run"]["program_version"] == "0.1.0"
    assert {one["level"] for one in figures["findings"] if one["section"] == "run"} <= {"note"}

    populace("merge", name, "-o", "deep/joined")
    populace("verify", "deep/joined")
    joined = contents(tmp_path / "deep/joined")
    assert joined.keys() == before.keys()
    assert all(joined[path] == before[path] for path in before if "/" in path)
    assert contents(tmp_path / name) == before


def test_stored_shards_merge_into_the_stored_labels(populace, tmp_path):
    for frame in (0, 1):
        others = shutil.ignore_patterns(f"00000{1 - frame}*", "coco.json", "val.txt")
        shutil.copytree(tmp_path / "run", tmp_path / f"part{frame}", ignore=others)
    populace("merge", "part0", "part1", "-o", "joined")
    new, old = (load(tmp_path / name / "coco.json") for name in ("joined", "run"))
    assert holds(new["annotations"], old["annotations"]) and holds(new["images"], old["images"])
    assert (tmp_path / "joined/val.txt").read_text() == (tmp_path / "run/val.txt").read_text()


def test_a_stored_run_is_not_resumed(populace):
    error = populace("run", "scene.yaml", "-o", "run", "--resume", status=2).stderr
    assert "the version of Populace has changed from 0.1.0" in error


def test_what_another_version_may_write_otherwise_is_no_fault(populace, tmp_path):
    change(tmp_path / "run/coco.json", licenses=[{"id": 1}])
    (tmp_path / "run/data.yaml").write_text("train: train.txt\n")
    rows = tmp_path / "run/labels/000000_eye.txt"
    outlines = [line.split() for line in rows.read_text().splitlines()]
    rows.write_text("".join(" ".join([one[0], *one[3:], *one[1:3]]) + "\n" for one in outlines))
    populace("verify", "run")
    rows.write_text("9" + rows.read_text())
    assert "000000_eye.txt: row 1 is not" in populace("verify", "run", status=1).stdout

    # As if this version gave up sooner than the one that made the frames.
    record = load(tmp_path / "run/run.json")
    record["scene"]["populations"][-1]["attempts"] = 1
    change(tmp_path / "run/run.json", **record)
    populace("report", "run")
    findings = load(tmp_path / "run/report.json")["findings"]
    (finding,) = [one for one in findings if one["section"] == "run"]
    assert finding["level"] == "note" and "made by Populace 0.1.0" in finding["text"]


@pytest.mark.parametrize("pattern", ["run/coco.json", "exports/scenes/shared/*.usda"])
def test_a_stored_file_that_is_cut_short_is_a_fault(populace, tmp_path, pattern):
    (path,) = tmp_path.glob(pattern)
    path.write_bytes(path.read_bytes()[:-9])
    assert f"{path.name} is not whole" in populace("verify", pattern.split("/")[0], status=1).stdout


def test_a_damaged_manifest_is_one_fault_though_a_camera_was_refused(populace, tmp_path):
    (tmp_path / "run/manifests/000001.json").write_text("{")
    assert populace("verify", "run", status=1).stdout.endswith(": 1 fault.\n")


def test_each_format_says_its_version(populace, tmp_path):
    populace("report", "run")
    names = {"run": "run", "manifest": "manifests/000000", "labels": "annotations/000000"}
    for name, path in {**names, "report": "report"}.items():
        assert holds(load(tmp_path / f"run/{path}.json"), {"format": f"populace.{name}"})
        assert load(tmp_path / f"run/{path}.json")["version"] >= 1
    populace("merge", "run", "-o", "joined")
    assert load(tmp_path / "joined/coco.json")["info"]["format_version"] >= 1
    for suffix, text in {"glb": '"populace.export", "version": ', "usda": ":version = "}.items():
        populace("people", "--body", "mannequin", "--seed", 1, "-o", f"one.{suffix}")
        assert text.encode() in (tmp_path / f"one.{suffix}").read_bytes()


@pytest.mark.parametrize("command", ["verify run", "report run", "merge run -o joined"])
def test_a_later_record_is_refused(populace, tmp_path, command):
    change(tmp_path / "run/run.json", version=1000, frames="another form")
    error = populace(*command.split(), status=2).stderr
    assert "run.json:1:" in error and "newer Populace" in error


@pytest.mark.parametrize("file", ["manifests/000001.json", "annotations/000001.json"])
def test_a_later_frame_is_named(populace, tmp_path, file):
    change(tmp_path / "run" / file, version=1000, placements=[{}], images=[{}])
    (fault, _) = populace("verify", "run", status=1).stdout.splitlines()
    assert fault.startswith("frame 1: ") and "newer Populace" in fault
    populace("report", "run")
    (damaged,) = load(tmp_path / "run/report.json")["run"]["first_damaged"]
    assert damaged["file"] == file and "newer Populace" in damaged["problem"]
