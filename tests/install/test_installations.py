"""Each way of installing in docs/install.md, used away from the checkout."""

import http.client
import json
import os
import re
import shutil
import subprocess
import zipfile
from urllib.parse import urlsplit

import pytest
from conftest import PROGRAM, ROOT

BUILD = ROOT / "build"
SYSTEM = re.compile(r"lib(c|m|gcc_s|stdc\+\+|z|ssl|crypto)\.so")
TRIANGLE = "solid\nfacet normal 0 0 1\nouter loop\n{}endloop\nendfacet\nendsolid\n".format(
    "vertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\n"
)


def shell(command, folder):
    environment = {**os.environ, "PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
    result = subprocess.run(
        ["bash", "-ec", command], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def example(page, language, holding=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    [block] = [block for block in blocks if holding in block]
    return block


def libraries(file):
    """Where the loader finds each, by name."""
    listing = subprocess.run(["ldd", file], capture_output=True, text=True, check=True).stdout
    return dict(re.findall(r"(\S+) => (.+) \(0x", listing))


def assert_brings_its_libraries(prefix, *files):
    for file in prefix / "bin/populace", prefix / "lib/populace/populace-import", *files:
        found = libraries(file)
        assert "libfmt" in "".join(found)
        for name, path in found.items():
            assert SYSTEM.match(name) or path.startswith(str(prefix)), name


def assert_does_the_main_job(program, folder):
    folder.mkdir()
    (folder / "command").symlink_to(program)
    (folder / "triangle.stl").write_text(TRIANGLE)
    shell("./command init; ./command run scene.yaml -o out --write rgb,coco", folder)
    shell(f"./command verify out; '{PROGRAM}' run scene.yaml -o built", folder)
    manifests = [(folder / run / "manifests/000000.json").read_bytes() for run in ("out", "built")]
    assert manifests[0] == manifests[1]
    assert json.loads((folder / "out/coco.json").read_text())["annotations"]
    assert json.loads(shell("./command inspect triangle.stl --json", folder))["max"] == [2, 3, 0]
    manual = shell("./command --help", folder).split("The manual starts at ")[1].strip()
    shell(f"./command check '{os.path.dirname(manual)}/examples/warehouse.yaml'", folder)

    with subprocess.Popen([program, "studio"], cwd=folder, stdout=subprocess.PIPE) as studio:
        try:
            address = urlsplit(re.search(r"http:\S+", studio.stdout.readline().decode())[0])
            connection = http.client.HTTPConnection(address.netloc, timeout=120)
            connection.request("GET", f"/?{address.query}")
            assert b"<title>Populace" in connection.getresponse().read()
        finally:
            studio.kill()


def assert_links(prefix, folder):
    """Builds and runs the project of docs/cpp.md."""
    (folder / "CMakeLists.txt").write_text(example("cpp.md", "cmake"))
    (folder / "main.cpp").write_text(example("cpp.md", "cpp"))
    shell(f"cmake -G Ninja -B made '-DCMAKE_PREFIX_PATH={prefix}'; cmake --build made", folder)
    assert libraries(folder / "made/yard")["libpopulace.so.1.0"].startswith(str(prefix))
    assert "\n0 faults\n" in shell("made/yard", folder)
    assert (folder / "crew.glb").read_bytes().startswith(b"glTF")


def assert_serves_python(environment, folder):
    assert_does_the_main_job(environment / "bin/populace", folder)
    script = "import populace as p; print(p.inspect('triangle.stl')['max'], p.verify('out'))"
    printed = shell(f"'{environment}/bin/python' -c \"{script}\"", folder)
    assert printed.startswith("[2.0, 3.0, 0.0]") or printed.startswith("[2, 3, 0]")
    assert "'faults': []" in printed
    [package] = environment.glob("lib/*/site-packages/populace")
    assert_brings_its_libraries(package, *package.glob("_native.*.so"))


@pytest.fixture
def place(tmp_path):
    (tmp_path / "été 1").mkdir()
    return tmp_path / "été 1"


def test_the_debian_package_works_unpacked(place):
    if not shutil.which("dpkg"):
        pytest.skip("needs Debian")
    shell(f"cpack --config '{BUILD}/CPackConfig.cmake' -B '{place.parent}/dist'", place)
    (place / "dist").symlink_to(place.parent / "dist")
    version = shell(example("install.md", "sh", "dpkg -x"), place).split()[1]
    assert shell("dpkg -f dist/*.deb Version", place).strip() == version
    depends = re.findall(r"(?:^|, )([^ ,\n]+)", shell("dpkg -f dist/*.deb Depends", place))
    assert sorted(depends) == ["libc6", "libgcc-s1", "libssl3", "libstdc++6", "zlib1g"]
    prefix = (place / "unpacked/usr").rename(place / "moved")
    assert_brings_its_libraries(prefix, prefix / "lib/libpopulace.so")
    assert_does_the_main_job(prefix / "bin/populace", place / "work")
    assert_links(prefix, place / "work")
    assert "__complete" in (prefix / "share/bash-completion/completions/populace").read_text()

    # Each library that it carries has its source package's licence beside it.
    def sources(packages):
        return set(shell(f"dpkg-query -W -f '${{source:Package}} ' {packages}", place).split())

    carried = " ".join(f"'*/{file.name}'" for file in prefix.glob("lib/populace/*.so*"))
    licensed = " ".join(file.stem for file in prefix.glob("share/populace/licences/*.txt"))
    assert sources(f"$(dpkg -S {carried} | cut -d: -f1)") <= sources(licensed)
    assert (prefix / "share/populace/licences/npm/three/LICENSE").exists()


def test_the_wheel(place):
    shell(f"/usr/bin/python3 '{ROOT}/packaging/wheel_backend.py' '{BUILD}' dist", place)
    [wheel] = place.glob("dist/*.whl")
    printed = shell(example("install.md", "sh", "*.whl"), place)
    assert printed.split()[-1] == wheel.name.split("-")[1]
    with zipfile.ZipFile(wheel) as files:
        [record] = [name for name in files.namelist() if name.endswith("/RECORD")]
        listed = [row.split(",")[0] for row in files.read(record).decode().splitlines()]
        assert listed == files.namelist()
    assert_serves_python(place / "venv", place / "work")


def test_pip_builds_it_from_git(tmp_path):
    if not shutil.which("ccache"):
        pytest.skip("would compile everything again without ccache")
    sources = tmp_path / "sources"
    shutil.copytree(ROOT, sources, ignore=shutil.ignore_patterns(
        "build", "build-*", "dist", ".git", "node_modules", "__pycache__"))  # fmt: skip
    shell("git init; git add .; git -c user.name=test -c user.email= commit -m Sources", sources)
    shell(example("install.md", "sh", "git+file"), sources)
    assert_serves_python(sources / "other", tmp_path / "work")


def test_cmake_installs_a_package_that_another_project_finds(place):
    shell(f"cmake --install '{BUILD}' --prefix \"$PWD/first\"", place)
    prefix = (place / "first").rename(place / "moved")
    assert_does_the_main_job(prefix / "bin/populace", place / "work")
    assert_links(prefix, place / "work")
    for file in prefix.glob("lib/cmake/Populace/*"):
        assert str(ROOT) not in file.read_text()
    headers = sorted(file.name for file in prefix.glob("include/populace/*"))
    assert headers == sorted(set(re.findall(r"`(\w+\.hpp)`", (ROOT / "docs/cpp.md").read_text())))


def test_every_library_that_the_build_needs_has_its_licence_listed():
    needed = re.findall(
        r"^(\S+-dev|fonts-\S+)$", (ROOT / "tools/packages/build.txt").read_text(), re.M
    )
    listed = re.findall(r"`(\S+)`", (ROOT / "THIRD_PARTY.md").read_text())
    assert set(needed) - set(listed) == {"libgtest-dev", "python3-dev"}
