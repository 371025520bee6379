"""Fixtures for the tests that drive the built program as a user would."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("POPULACE_PROGRAM", ROOT / "build" / "populace"))
SANITIZED = "POPULACE_SANITIZED" in os.environ
# No test may find this machine's own MakeHuman library.
os.environ["POPULACE_ASSETS"] = ""


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def data():
    """The outside test data."""
    folder = Path(os.environ.get("POPULACE_TEST_DATA", ROOT.parent / "shared"))
    if not folder.exists():
        pytest.skip("needs the outside test data; see docs/development.md")
    return folder


@pytest.fixture
def conda_python():
    """A Python 3.11 with NumPy 2, pycocotools and the current Dask."""
    python = ROOT / "build" / "conda" / "bin" / "python"
    if not python.exists():
        pytest.skip("needs the conda-forge environment that ./dev test installs with micromamba")
    return python


@pytest.fixture
def python_environment():
    """For another Python that imports the built package."""
    if SANITIZED:
        pytest.skip("the Python package is not built with the sanitizers")
    return {**os.environ, "PYTHONPATH": str(ROOT / "build" / "python")}


@pytest.fixture
def contents():
    """Gives the bytes of all that is in a folder, by path; None for a folder."""

    def read(folder):
        return {
            str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
            for path in folder.rglob("*")
        }

    return read


@pytest.fixture
def populace(tmp_path):
    """Runs the program in the test's own folder, and checks its exit status."""

    def run(*arguments, status=0, through=(), **options):
        command = [*through, PROGRAM, *map(str, arguments)]
        options = {"cwd": tmp_path, "timeout": 300, **options}
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run


@pytest.fixture
def capped(populace):
    """Runs the program under caps on memory and processor time.

    The caps turn a runaway into a failure; they are far above what a refusal needs.
    """

    def run(*arguments, status=2, gibibytes=2, seconds=20):
        # A sanitizer reserves terabytes of addresses, and is several times slower.
        caps = [f"--cpu={10 * seconds}"] if SANITIZED else [f"--cpu={seconds}"]
        caps += [] if SANITIZED else [f"--data={gibibytes << 30}"]
        result = populace(*arguments, status=status, through=["prlimit", *caps])
        assert "out of memory" not in result.stderr
        return result

    return run


@pytest.fixture
def refused(capped):
    """Runs the program under those caps, and returns its refusal."""
    return lambda *arguments, **options: capped(*arguments, **options).stderr


@pytest.fixture
def fill(populace, tmp_path):
    """Runs a scene, has the checker confirm the run, and returns its manifests."""
    numbers = itertools.count()

    def run(scene, frames=3, **meshes):
        for name, text in meshes.items():
            (tmp_path / f"{name}.obj").write_text(text)
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        folder = tmp_path / f"run{next(numbers)}"
        populace("run", "scene.json", "-o", folder, "--frames", frames)
        populace("verify", folder)
        return [json.loads(path.read_text()) for path in sorted(folder.glob("manifests/*.json"))]

    return run


@pytest.fixture
def shoot(populace, tmp_path):
    """Runs a scene with cameras, has the checker confirm the run, and returns its folder."""
    numbers = itertools.count()

    def run(scene, write="masks,coco,yolo", frames=1, more=()):
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        folder = tmp_path / f"shoot{next(numbers)}"
        populace("run", "scene.json", "-o", folder, "--frames", frames, "--write", write, *more)
        populace("verify", folder)
        return folder

    return run


@pytest.fixture(params=["mannequin", "makehuman"])
def body(request):
    """A kind of body, and the arguments that it needs."""
    if request.param == "mannequin":
        return "mannequin", []
    return "makehuman", ["--assets", request.getfixturevalue("data") / "makehuman"]
