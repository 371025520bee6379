"""Datasets on a real Dask cluster of worker processes, on loopback."""

import asyncio
import json
import os
import signal
import threading
import time

import pytest
from distributed import Client, LocalCluster
from populace import InputError, RunError, Scene, run
from populace.distributed import run as run_on

WRITE = "manifest,glb,usd"
SCENE = {
    "version": 1,
    "environment": [{"name": "floor", "box": {"min": [0, 0, -1], "max": [9, 9, 0]}}],
    "pools": {"cones": [{"builtin": "cone"}]},
    "zones": {"all": {"box": {"min": [1, 1, -1], "max": [8, 8, 2]}}},
    "populations": [{"name": "cones", "pool": "cones", "zone": "all", "count": 10}],
}


def prepare_worker(plans):
    """Counts this worker's loads of a scene. Each file in `plans` fails a chunk or kills it."""
    from populace import _native

    parse_scene, run_chunk = vars(_native).setdefault(
        "originals", (_native.parse_scene, _native.run_chunk)
    )

    def counted(**arguments):
        with open(plans / "loads", "a") as loads:
            print(os.getpid(), file=loads)
        return parse_scene(**arguments)

    def planned(scene, **options):
        start = options["frames"]["start"]
        if (plans / f"fail {start}").exists():
            (plans / f"fail {start}").unlink()
            raise OSError("a passing fault")
        if (plans / f"die {start}").exists():
            (plans / f"die {start}").unlink()
            # Another thread is then in the midst of this chunk.
            threading.Thread(target=run_chunk, args=[scene], kwargs=options).start()
            while not os.path.exists(f"{options['folder']}/manifests/{start:06}.json"):
                time.sleep(0.001)
            os.kill(os.getpid(), signal.SIGKILL)
        return run_chunk(scene, **options)

    _native.parse_scene, _native.run_chunk = counted, planned


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    options["local_directory"] = str(tmp_path_factory.mktemp("dask"))
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as connected:
        yield connected


@pytest.fixture
def plans(client, tmp_path):
    (tmp_path / "plans").mkdir()
    client.wait_for_workers(2)
    client.run(prepare_worker, tmp_path / "plans")
    return tmp_path / "plans"


def test_a_run_with_a_failing_task_equals_a_single_run(client, plans, tmp_path, contents):
    (plans / "fail 9").touch()
    calls = []
    options = {"frames": range(3, 43), "seed": 8, "write": WRITE}
    counts = run_on(
        client, SCENE, tmp_path / "a", chunk_size=3, progress=lambda *n: calls.append(n), **options
    )
    assert counts == {"seed": 8, "frames": 40, "kept": 0, "missing": 0}
    assert len(calls) == 14 and calls == sorted(calls) and calls[-1] == (40, 40)
    assert not (plans / "fail 9").exists()
    loads = (plans / "loads").read_text().split()
    assert len(loads) == len(set(loads))
    run(SCENE, tmp_path / "b", **options)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_run_that_gives_up_is_resumed(client, plans, tmp_path, contents):
    scene, folder = Scene(SCENE), tmp_path / "a"
    run(scene, folder, frames=30, shard=(1, 2))
    with pytest.raises(InputError, match="already holds a run"):
        run_on(client, scene, folder, frames=30)
    (plans / "fail 8").touch()
    with pytest.raises(RunError, match="frames 8:15 failed on every try: a passing fault"):
        run_on(client, scene, folder, resume=True, chunk_size=4, retries=0)
    counts = run_on(client, scene, folder, resume=True)
    assert counts["kept"] >= 15 and counts["frames"] + counts["kept"] == 30
    run(scene, tmp_path / "b", frames=30)
    assert contents(folder) == contents(tmp_path / "b")


def test_stopping_stops_the_workers(client, plans, tmp_path):
    def stop(done, total):
        raise KeyboardInterrupt

    # The short last chunk ends long before the other.
    with pytest.raises(KeyboardInterrupt):
        run_on(client, SCENE, tmp_path / "a", frames=50_001, chunk_size=50_000, progress=stop)
    deadline = time.monotonic() + 60
    while (tmp_path / "a/.tmp").exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert 0 < len(os.listdir(tmp_path / "a/manifests")) < 50_000
    assert f"{tmp_path}/a: a worker" not in str(client.get_worker_logs())


def test_workers_that_do_not_share_the_folder_are_refused(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # This path names another folder in each process.
    with pytest.raises(InputError, match="does not see this folder.*shard"):
        run_on(client, SCENE, "/proc/self/cwd/private", frames=4)
    assert not list(tmp_path.iterdir())


def test_a_run_whose_worker_is_killed_equals_the_programs(
    client, plans, populace, tmp_path, contents
):
    camera = {"name": "top", "position": [4, -3, 6], "look_at": [4, 4, 0], "size": [96, 64]}
    file, write = tmp_path / "scene.json", "glb,usd,rgb,masks,coco,yolo"
    file.write_text(json.dumps({**SCENE, "cameras": [camera]}))
    (plans / "die 16").touch()
    before = set(client.run(os.getpid).values())
    counts = run_on(client, file, tmp_path / "a", frames=40, write=write, chunk_size=8)
    assert (counts["frames"], counts["missing"]) == (40, 0)
    assert len(before - set(client.run(os.getpid).values())) == 1
    populace("run", file, "-o", "b", "--frames", 40, "--write", write)
    assert "coco.json" in contents(tmp_path / "a")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_an_asynchronous_client_is_refused(client, tmp_path):
    async def attempt():
        async with Client(client.scheduler.address, asynchronous=True, set_as_default=False) as own:
            run_on(own, SCENE, tmp_path / "out")

    with pytest.raises(TypeError, match="asynchronous=False"):
        asyncio.run(attempt())
    assert not (tmp_path / "out").exists()
