"""The PEP 517 backend: has CMake build the package and the program, and zips them as a wheel.

It needs nothing from PyPI. To make a wheel of a finished build: wheel_backend.py BUILD OUTPUT
"""

import base64
import csv
import hashlib
import io
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r"Populace VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
NAME = f"{PROJECT['name']}-{VERSION}"
INTERPRETER = f"cp{sysconfig.get_config_var('py_version_nodot')}"
TAG = f"{INTERPRETER}-{INTERPRETER}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"


def metadata() -> str:
    lines = [
        "Metadata-Version: 2.2",
        f"Name: {PROJECT['name']}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        "Description-Content-Type: text/markdown",
    ]
    for extra, needs in PROJECT["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += [f'Requires-Dist: {need}; extra == "{extra}"' for need in needs]
    return "\n".join([*lines, "", (ROOT / PROJECT["readme"]).read_text("utf-8")])


def describe(folder: Path) -> str:
    """Writes the .dist-info folder, less its record, and returns its name."""
    information = folder / f"{NAME}.dist-info"
    information.mkdir()
    (information / "METADATA").write_text(metadata(), "utf-8")
    (information / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: populace\nRoot-Is-Purelib: false\nTag: {TAG}\n"
    )
    scripts = "".join(f"{name} = {call}\n" for name, call in PROJECT["scripts"].items())
    (information / "entry_points.txt").write_text(f"[console_scripts]\n{scripts}")
    return information.name


def pack(build: Path, output: Path) -> str:
    """Makes a wheel in `output` from a finished build, and returns its name."""
    name = f"{NAME}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for component in "program", "bundle", "python":
            options = ["--prefix", str(folder / "populace"), "--component", component, "--strip"]
            subprocess.run(
                ["cmake", "--install", build, *options], check=True, stdout=subprocess.DEVNULL
            )
        record_path = f"{describe(folder)}/RECORD"
        record = io.StringIO()
        rows = csv.writer(record, lineterminator="\n")
        output.mkdir(parents=True, exist_ok=True)
        # The files of npm packages are older than a zip can say.
        with zipfile.ZipFile(
            output / name, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
        ) as wheel:
            for path in sorted(filter(Path.is_file, folder.rglob("*"))):
                inside = path.relative_to(folder)
                digest = base64.urlsafe_b64encode(hashlib.sha256(path.read_bytes()).digest())
                rows.writerow(
                    [inside, f"sha256={digest.decode().rstrip('=')}", path.stat().st_size]
                )
                wheel.write(path, inside)
            rows.writerow([record_path, "", ""])
            wheel.writestr(record_path, record.getvalue())
    return name


def configure(build: Path) -> None:
    options = ["-DPOPULACE_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
    command = ["cmake", "--preset", "default", "-B", str(build), *options]
    if shutil.which("cmake") and subprocess.run(command, cwd=ROOT).returncode == 0:
        return
    lines = (ROOT / "tools/packages/build.txt").read_text("utf-8").splitlines()
    packages = [line for line in lines if line and not line.startswith("#")]
    packages += [] if shutil.which("npm") else ["npm"]
    raise SystemExit(
        "Populace is built from source, and something that this needs is missing. On Debian 12:\n"
        f"  sudo apt-get install --no-install-recommends {' '.join(packages)}"
    )


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # As deep in the tree as `build`, so that ccache finds what was compiled there.
    with tempfile.TemporaryDirectory(prefix="build-wheel-", dir=ROOT) as build:
        configure(Path(build))
        subprocess.run(["cmake", "--build", build, "--target", "populace", "python"], check=True)
        return pack(Path(build), Path(wheel_directory))


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    return describe(Path(metadata_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Archives the last commit."""
    archive = Path(sdist_directory).resolve() / f"{NAME}.tar.gz"
    options = [f"--prefix={NAME}/", f"--add-virtual-file={NAME}/PKG-INFO:{metadata()}"]
    subprocess.run(["git", "archive", *options, "-o", archive, "HEAD"], cwd=ROOT, check=True)
    return archive.name


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
