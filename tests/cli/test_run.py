"""The commands run, check and verify: their options, folders and messages."""

import hashlib
import json
import resource
import shlex
import shutil
import signal

import pytest
from scenes import box_zone, ramp, scene


@pytest.fixture(autouse=True)
def small_scene(tmp_path):
    (tmp_path / "ma scène").mkdir()
    (tmp_path / "ma scène/sol.obj").write_text(ramp(0))
    (tmp_path / "s.json").write_text(json.dumps(scene([{"mesh": "ma scène/sol.obj", "up": "z"}])))


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_a_run_writes_its_folder(populace, tmp_path):
    result = populace("run", "s.json", "-o", "a b/é", "--frames", "3:5", "--write", "GLB, plan")
    folder = tmp_path / "a b/é"
    assert files(folder) == [
        "manifests/000003.json",
        "manifests/000004.json",
        "plans/000003.png",
        "plans/000004.png",
        "run.json",
        "scenes/000003.glb",
        "scenes/000004.glb",
    ]
    assert not (folder / ".tmp").exists()
    assert ["things", "40", "40", "0"] in [line.split() for line in result.stdout.splitlines()]
    record = json.loads((folder / "run.json").read_text())
    assert record["inputs"] == {"ma scène/sol.obj": hashlib.sha256(ramp(0).encode()).hexdigest()}
    assert record["scene"]["populations"][0]["attempts"] == 100
    assert populace("--version").stdout == f"populace {record['program_version']}\n"


def test_a_dry_run_writes_nothing(populace, tmp_path):
    assert "dry run" in populace("run", "s.json", "-o", "out", "--write", "none").stdout
    assert not (tmp_path / "out").exists()


def test_a_folder_that_holds_a_run_is_left_alone(populace, tmp_path):
    populace("run", "s.json", "-o", "out")
    before = (tmp_path / "out/manifests/000000.json").read_bytes()
    assert "already holds a run" in populace("run", "s.json", "-o", "out", status=2).stderr
    (tmp_path / "out/run.json").unlink()
    populace("run", "s.json", "-o", "out", "--seed", 5, status=2)
    assert (tmp_path / "out/manifests/000000.json").read_bytes() == before


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("run s.json", "'-o DIR'"),
        ("run s.json -o s.json", "this is a file"),
        ("run missing.yaml -o out", "missing.yaml: cannot read"),
        ("run s.json -o out --frames 0", "--frames"),
        ("run s.json -o out --frames 4:4", "try 4:5"),
        ("run s.json -o out --frames 1-5", "A:B"),
        ("run s.json -o out --frames 1.5", "'1.5'"),
        ("run s.json -o out --seed -1", "'-1'"),
        ("run s.json -o out --seed 18446744073709551616", "--seed"),
        ("run s.json -o out --threads 0", "--threads"),
        ("run s.json -o out --write plans", "did you mean 'plan'"),
        ("run s.json -o out --write none,plan", "cannot be joined"),
        ("run s.json -o out --write ''", "--write"),
        ("run s.json -o out --colour", "--colour"),
        ("rnu s.json", "did you mean 'run'"),
        ("verify .", "no run.json"),
    ],
)
def test_bad_arguments(populace, tmp_path, arguments, message):
    result = populace(*shlex.split(arguments), status=2)
    assert message in result.stderr and not result.stdout
    assert not (tmp_path / "out").exists()


def test_a_failing_write_fails_the_run_and_leaves_no_half_file(populace, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    result = populace("run", "s.json", "-o", "out", status=1, preexec_fn=limit_file_size)
    assert "000000.json: cannot write the file" in result.stderr
    assert files(tmp_path / "out") == []


def test_check_warns_of_a_zone_with_no_ground(populace, tmp_path):
    (tmp_path / "s.json").write_text(json.dumps(scene(zone=box_zone([60, 0, -1], [70, 9, 1]))))
    assert "populations[0].zone: the zone holds no ground" in populace("check", "s.json").stderr


def test_verify_names_the_frame_the_ids_and_the_rule(populace, tmp_path):
    populace("run", "s.json", "-o", "out", "--frames", 3)
    path = tmp_path / "out/manifests/000001.json"
    frame = json.loads(path.read_text())
    frame["placements"][4] = {**frame["placements"][1], "id": 5, "index": 4}
    path.write_text(json.dumps(frame))
    (tmp_path / "out/manifests/000002.json").unlink()
    report = populace("verify", "out", status=1).stdout
    assert "frame 1, ids 2 and 5: collision_placement" in report
    assert "frame 2: files: manifests/000002.json is missing" in report


def test_verify_follows_moved_assets_and_refuses_changed_ones(populace, tmp_path):
    populace("run", "s.json", "-o", "out")
    shutil.move(tmp_path / "ma scène", tmp_path / "moved/ma scène")
    populace("verify", "out", status=2)
    populace("verify", "out", "--scene-folder", "moved")
    (tmp_path / "moved/ma scène/sol.obj").write_text(ramp(0.001))
    assert "has changed" in populace("verify", "out", "--scene-folder", "moved", status=2).stderr


def test_the_examples_run_and_keep_their_rules(populace, root):
    examples = sorted(root.glob("examples/*.yaml"))
    assert examples
    for example in examples:
        assert populace("check", example).stderr == ""
        populace("run", example, "-o", example.stem, "--frames", 8)
        populace("verify", example.stem)
