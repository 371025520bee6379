"""Resuming, extending, sharding and merging runs, under real kills and failing writes."""

import itertools
import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM, SANITIZED
from scenes import box_zone, ramp, scene

ALL = "plan,glb,usd,rgb,depth,normals,masks,coco,yolo,preview"
LABELLED = "rgb,coco,yolo"
CAMERA = {"name": "top", "position": [5, -6, 9], "look_at": [5, 5, 0], "size": [48, 32]}


def write_scene(folder, **changes):
    folder.mkdir(exist_ok=True)
    (folder / "floor.obj").write_text(ramp(0))
    description = scene([{"mesh": "floor.obj", "up": "z"}], **{"count": 5, **changes})
    (folder / "s.json").write_text(json.dumps({**description, "cameras": [CAMERA]}))


@pytest.fixture(autouse=True)
def small_scene(tmp_path):
    write_scene(tmp_path)


@pytest.fixture
def run(populace):
    return lambda line, **options: populace("run", "s.json", *shlex.split(line), **options)


def contents(folder):
    """The bytes of each file by its path, and None for each folder."""
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def stamps(folder):
    """What any rewriting of a frame's file would change."""
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns)
        for path in folder.glob("[!.]*/**/*")
        if path.is_file()
    }


def assert_resumes(run, tmp_path, line, through=()):
    """`out` holds nothing half-written, and resuming makes it the same as `whole`."""
    out, whole = tmp_path / "out", contents(tmp_path / "whole")
    for name, content in contents(out).items():
        assert name.startswith(".tmp") or content == whole[name], name
    before = stamps(out)
    run(f"{line} -o out --resume", through=through)
    assert contents(out) == whole
    assert before.items() <= stamps(out).items()


def start(tmp_path, line):
    """Returns once the run has finished a frame."""
    process = subprocess.Popen(
        [PROGRAM, "run", "s.json", "-o", "out", *shlex.split(line)],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not any(tmp_path.glob("out/manifests/*")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.001)
    return process


def can_run(*command):
    return shutil.which(command[0]) and not subprocess.run(command, capture_output=True).returncode


@pytest.mark.parametrize(
    "call, fault, status",
    [
        ("rename", "signal=KILL", -signal.SIGKILL),
        ("mkdir", "signal=KILL", -signal.SIGKILL),
        ("unlink", "signal=KILL", -signal.SIGKILL),
        ("write", "signal=KILL", -signal.SIGKILL),
        ("rename", "error=ENOSPC", 1),
        ("fsync", "error=EIO", 1),
    ],
)
@pytest.mark.skipif(SANITIZED, reason="the sanitizer cannot look for leaks under strace")
def test_a_run_broken_at_each_of_its_steps_resumes(run, tmp_path, call, fault, status):
    if not can_run("strace", "true"):
        pytest.skip("needs strace, and leave to trace")
    line = f"--frames 2 --threads 1 --write {LABELLED}"
    run(f"{line} -o whole")
    for step in itertools.count(1):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        # The pattern takes in renameat and its kin.
        tracer = ["strace", "-o", "trace", "-e", f"inject=/^{call}:{fault}:when={step}"]
        command = [*tracer, PROGRAM, "run", "s.json", "-o", "out", *line.split()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True)
        if result.returncode == 0:
            break
        assert result.returncode == status, result.stderr
        assert_resumes(run, tmp_path, line)
    assert step > 2


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_run_on_several_threads_resumes_after_a_signal(run, tmp_path, stop):
    line = f"--frames 150 --threads 3 --write glb,{LABELLED}"
    run(f"{line} -o whole")
    process = start(tmp_path, line)
    process.send_signal(stop)
    errors = process.communicate()[1]
    assert process.returncode == -stop
    assert not (tmp_path / "out/coco.json").exists()
    if stop != signal.SIGKILL:
        assert "--resume" in errors and not (tmp_path / "out/.tmp").exists()
    assert_resumes(run, tmp_path, line)


def test_a_run_resumes_after_the_disk_was_full(run, tmp_path):
    (tmp_path / "disk").mkdir()
    if not can_run("unshare", "-rm", "mount", "-t", "tmpfs", "none", tmp_path / "disk"):
        pytest.skip("needs leave to mount a small file system of its own")
    line = f"--frames 40 --write {LABELLED}"
    run(f"{line} -o whole")
    script = 'mount -t tmpfs -o size=200k none disk; "$@"; status=$?; cp -a disk out; exit $status'
    small_disk = ["unshare", "-rm", "sh", "-c", script, "sh"]
    warning, error, advice = run(f"{line} -o disk", through=small_disk, status=1).stderr.split(
        "\n", 2
    )
    assert "the 39 frames left will take about" in warning
    assert "No space left on device" in error and "--resume" in advice
    assert len(list(tmp_path.glob("out/manifests/*"))) > 3
    assert_resumes(run, tmp_path, line)


def test_a_run_resumes_after_coco_could_not_be_written(run, tmp_path):
    line = f"--frames 30 --write {LABELLED}"
    run(f"{line} -o whole")
    limit = (tmp_path / "whole/coco.json").stat().st_size - 1
    limited = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))  # noqa: E731
    assert "coco.json: cannot write" in run(f"{line} -o out", status=1, preexec_fn=limited).stderr
    assert_resumes(run, tmp_path, line)


@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_files_cut_short_are_found_and_made_again(run, populace, tmp_path, share):
    run(f"--frames 12 --write {ALL} -o whole")
    shutil.copytree(tmp_path / "whole", tmp_path / "out")
    paths = [
        path
        for frame, pattern in enumerate(
            "manifests/* plans/* scenes/*.glb scenes/*.usda images/* depth/* normals/* masks/* "
            "annotations/* previews/*".split()
        )
        for path in sorted((tmp_path / "out").glob(pattern))[frame : frame + 1]
    ]
    assert len(paths) == 10
    for path in [*paths, tmp_path / "out/coco.json"]:
        os.truncate(path, int((path.stat().st_size - 2) * share))
    faults = populace("verify", "out", status=1).stdout
    assert {line.split(":")[0] for line in faults.splitlines()[:-1]} == {
        f"frame {frame}" for frame in range(10)
    }
    assert "Kept 2 finished frames" in run("-o out --resume").stdout
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")
    populace("verify", "out")


def test_resuming_a_finished_run_touches_nothing(run, tmp_path):
    run(f"--frames 3 --write {ALL} -o out --resume")
    times = lambda: [(p, p.stat().st_mtime_ns) for p in tmp_path.glob("out/**/*.*")]  # noqa: E731
    before = times()
    for line in [f"--frames 3 --write {ALL}", "", "--frames 2", "--shard 1/2"]:
        assert "made none" in run(f"{line} -o out --resume").stdout
        assert times() == before


@pytest.mark.parametrize(
    "first",
    [
        f"--frames 2 --write {LABELLED}",
        f"--frames 3:5 --write {LABELLED}",
        "--frames 6 --write rgb",
    ],
)
def test_more_frames_or_outputs_extend_a_run(run, tmp_path, first):
    run(f"--frames 6 --write {LABELLED} -o whole")
    run(f"{first} -o out")
    before = stamps(tmp_path / "out")
    run(f"--frames 6 --write {LABELLED} -o out --resume")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")
    assert before.items() <= stamps(tmp_path / "out").items()


def test_a_run_with_a_gap_has_no_coco_file_until_it_is_filled(run, tmp_path):
    run(f"--frames 6 --write {LABELLED} -o whole")
    run(f"--frames 2 --write {LABELLED} -o out")
    assert "still lacks 3 frames" in run("--frames 5:6 -o out --resume").stdout
    assert not (tmp_path / "out/coco.json").exists()
    assert_resumes(run, tmp_path, "")


def test_a_run_can_be_cut_short(run, tmp_path):
    process = start(tmp_path, f"--frames 1000000 --write {LABELLED}")
    process.kill()
    process.communicate()
    count = int(max(tmp_path.glob("out/manifests/*")).stem) + 20
    run(f"--frames {count} --write {LABELLED} -o whole")
    assert f"from frames 0:1000000 to 0:{count}" in run(f"--frames {count} -o out --resume").stderr
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_a_run_far_too_large_for_the_disk_says_so_after_its_first_frame(tmp_path):
    process = start(tmp_path, "--frames 1000000000000")
    warning = process.stderr.readline()
    process.kill()
    process.communicate()
    assert "the 999,999,999,999 frames left will take about 4.1 PB, and the disk has" in warning


def change_version(folder):
    record = json.loads((folder / "out/run.json").read_text())
    (folder / "out/run.json").write_text(json.dumps({**record, "program_version": "0.0.1"}))


@pytest.mark.parametrize("way", ["--resume", "--shard 0/2"])
@pytest.mark.parametrize(
    "change, options, message",
    [
        (lambda folder: None, "--seed 9", "the seed has changed from 0 to 9"),
        (lambda folder: None, "--seed 9", "given by --seed 0"),
        (
            lambda folder: write_scene(folder, count=6),
            "",
            "populations[0].count has changed from 5",
        ),
        (
            lambda folder: write_scene(folder, zone=box_zone([0, 0, -1], [10, 11, 3])),
            "",
            "zones.area.box.max[1] has changed from 10 to 11",
        ),
        (
            lambda folder: write_scene(folder, spacing={"mode": "center", "distance": 1}),
            "",
            "populations[0].spacing has been added",
        ),
        (
            lambda folder: (folder / "floor.obj").write_text(ramp(0.001)),
            "",
            "the asset floor.obj has changed",
        ),
        (change_version, "", "the version of Populace has changed from 0.0.1"),
    ],
)
def test_changed_inputs_are_refused_by_name(run, tmp_path, way, change, options, message):
    run("--frames 2 -o out")
    change(tmp_path)
    before = contents(tmp_path / "out")
    assert message in run(f"--frames 4 -o out {way} {options}", status=2).stderr
    assert contents(tmp_path / "out") == before


def test_a_scene_that_has_moved_or_is_laid_out_anew_is_the_same(run, populace, tmp_path):
    run("--frames 2 -o out")
    write_scene(tmp_path / "moved")
    (tmp_path / "moved/s.yaml").write_text("# A note\n" + (tmp_path / "s.json").read_text())
    (tmp_path / "floor.obj").unlink()
    populace("run", "moved/s.yaml", "--frames", 4, "-o", "out", "--resume")
    assert "4 frames: no faults" in populace("verify", "out").stdout


@pytest.mark.parametrize("name", ["data.yaml", "images/holiday.png", "manifests/000000.json"])
def test_files_that_are_no_runs_are_never_replaced(run, populace, tmp_path, name):
    run(f"--write {LABELLED} -o part")
    (tmp_path / "out" / name).parent.mkdir(parents=True)
    (tmp_path / "out" / name).write_text("mine")
    before = contents(tmp_path / "out")
    run(f"--write {LABELLED} -o out --resume", status=2)
    populace("merge", "part", "-o", "out", status=2)
    assert contents(tmp_path / "out") == before


def test_a_shard_takes_the_frames_of_its_remainder(run, populace, tmp_path):
    assert "still lacks 8 frames" in run("--frames 4:15 --shard 1/4 -o out").stdout
    assert sorted(int(path.stem) for path in tmp_path.glob("out/manifests/*")) == [5, 9, 13]
    assert "3 frames with seed 0; a dry run" in run("--frames 4:15 --shard 1/4 --write none").stdout
    fault, total = populace("verify", "out", status=1).stdout.splitlines()
    assert "000004.json is missing, as are those of 7 more frames (6, 7, 8, 10, ...)" in fault
    assert total == "Checked 15 placements in 3 frames: 1 fault."


@pytest.mark.parametrize("frames", [3, 40])
def test_shards_share_a_folder_at_one_time(run, tmp_path, frames):
    line = f"--frames {frames} --write usd,{LABELLED}"
    run(f"{line} -o whole")
    command = [PROGRAM, "run", "s.json", "-o", "out", *line.split(), "--shard"]
    shards = [
        subprocess.Popen([*command, f"{index}/5"], cwd=tmp_path, stdout=subprocess.DEVNULL)
        for index in [0, 1, 2, 3, 4, 2]
    ]
    assert [shard.wait() for shard in shards] == [0] * 6
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


@pytest.mark.parametrize(
    "parts",
    [
        ["--frames 7 --shard 0/3", "--frames 7 --shard 2/3", "--frames 7 --shard 1/3"],
        ["--frames 5:7", "--frames 3", "--frames 2:6"],
        ["--frames 7 --shard 0/2", "--frames 7 --shard 1/4", "--frames 7 --shard 3/4"],
    ],
)
def test_merge_gives_what_one_run_writes_without_its_assets(run, populace, tmp_path, parts):
    run(f"--frames 7 --write {ALL} -o whole")
    run(f"{parts[0]} --write {ALL} -o a")
    for name, part in zip("bc", parts[1:]):
        write_scene(tmp_path / f"machine {name}")
        run(f"{part} --write {ALL} -o ../{name}", cwd=tmp_path / f"machine {name}")
        shutil.rmtree(tmp_path / f"machine {name}")
    (tmp_path / "floor.obj").unlink()
    before = [contents(tmp_path / name) for name in "abc"]
    assert populace("merge", "a", "b", "c", "-o", "out").stderr == ""
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")
    assert [contents(tmp_path / name) for name in "abc"] == before

    assert "still lacks" in populace("merge", "a", "b", "-o", "a").stderr
    assert not (tmp_path / "a/coco.json").exists()
    populace("merge", "c", "-o", "a")
    assert contents(tmp_path / "a") == contents(tmp_path / "whole")


def edit_manifest(folder):
    path = folder / "b/manifests/000001.json"
    frame = json.loads(path.read_text())
    frame["placements"][0]["position"][0] += 1
    path.write_text(json.dumps(frame))


def swap_image(folder):
    shutil.copy(folder / "b/images/000002_top.png", folder / "b/images/000001_top.png")


@pytest.mark.parametrize(
    "options, change, message",
    [
        ("--write rgb --seed 3", None, "the seed has changed from 0 to 3"),
        ("--write plan", None, "this run wrote plan,manifest, but a wrote rgb,manifest"),
        ("--write rgb", edit_manifest, "b/manifests/000001.json: this conflicts with a/manifests"),
        ("--write rgb", swap_image, "b/images/000001_top.png: this conflicts with a/images"),
        ("--write rgb", lambda folder: (folder / "b/run.json").unlink(), "b: this is not a run's"),
    ],
)
def test_merge_refuses_mismatches_and_conflicts(run, populace, tmp_path, options, change, message):
    run("--frames 2 --write rgb -o a")
    run(f"--frames 1:3 {options} -o b")
    if change:
        change(tmp_path)
    assert message in populace("merge", "a", "b", "-o", "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_merge_leaves_out_frames_that_are_not_whole(run, populace, tmp_path):
    run("--frames 3 --write rgb -o whole")
    shutil.copytree(tmp_path / "whole", tmp_path / "a")
    os.truncate(tmp_path / "a/images/000001_top.png", 100)
    assert "still lacks 1 frame" in populace("merge", "a", "-o", "out").stderr
    assert_resumes(run, tmp_path, "")


@pytest.mark.parametrize("name", ["coco.json", "train.txt", "data.yaml", "scenes/shared/*"])
def test_verify_checks_the_files_of_the_whole_run(run, populace, tmp_path, name):
    (tmp_path / "s.json").write_text(
        json.dumps({**scene(pool=[{"builtin": "forklift"}], count=1), "cameras": [CAMERA]})
    )
    run(f"--frames 4 --write usd,{LABELLED} -o out")
    path = min((tmp_path / "out").glob(name))
    path.write_bytes(path.read_bytes().replace(b"0", b"1", 1))
    assert f"{path.name} is not what the run gives" in populace("verify", "out", status=1).stdout
    path.unlink()
    fault = f"the whole run: files: {path.relative_to(tmp_path / 'out')} is missing"
    assert populace("verify", "out", status=1).stdout.startswith(fault)
    run("-o out --resume")
    populace("verify", "out")


def test_verify_asks_where_a_moved_scene_is(populace, tmp_path):
    write_scene(tmp_path / "here")
    populace("run", "here/s.json", "-o", "out")
    (tmp_path / "here").rename(tmp_path / "there")
    assert "--scene-folder" in populace("verify", "out", status=2).stderr
    populace("verify", "out", "--scene-folder", "there")


def test_a_shard_gives_a_lost_record_back(run, tmp_path):
    run(f"--frames 6 --write {LABELLED} -o out")
    run(f"--frames 6 --write {LABELLED} -o spare --shard 0/6")
    assert (tmp_path / "spare/run.json").read_bytes() == (tmp_path / "out/run.json").read_bytes()
