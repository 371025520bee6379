"""Follows the manual as a reader would, and checks its links, pictures and list of commands."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM
from manual import PAGES, ROOT, Desk, blocks
from manual_pictures import NOT_DRAWN, VIEWS
from PIL import Image
from test_schema import is_valid, schema  # noqa: F401

# Pages whose examples other tests find for themselves.
OWN_TESTS = {
    "cpp.md": "install",
    "install.md": "install",
    "python.md": "python",
}
# Pages that need a server, a library or a scheduler: the test, and the blocks that it knows of.
WHOLE_PAGES = {
    "imagine.md": ("test_imagine.py", "sh sh json"),
    "makehuman.md": ("test_makehuman.py", "yaml sh"),
    "people-export.md": ("test_people_export.py", "sh"),
    "poses.md": ("test_poses.py", "yaml sh yaml yaml"),
    "scale.md": ("test_scale_manual.py", "sh sh sh bash yaml"),
    "studio.md": ("test_studio_conditions.py", "sh sh"),
}
# Single blocks, by their page and first words, and the test that has each.
SINGLE_BLOCKS = {
    ("engines.md", "blender "): "test_view_exports.py",
    ("outputs.md", '{"id": 1'): "test_labels.py",
    ("scene.md", "scene.yaml:13"): "test_schema.py",
}
NOT_RUN = [
    ("README.md", "./dev demo"),  # These run the tests.
    ("architecture.md", "    scene file"),  # A diagram.
]
FOLLOWED = [page for page in PAGES if page.name not in {**OWN_TESTS, **WHOLE_PAGES}]


def page_name(page):
    return page.name


def is_left_out(page, block):
    listed = [*SINGLE_BLOCKS, *NOT_RUN]
    return any(page.name == name and block.text.startswith(start) for name, start in listed)


def execute(command, folder):
    """Returns what it printed."""
    environment = {**os.environ, "PATH": f"{PROGRAM.resolve().parent}:{os.environ['PATH']}"}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def check_scene(populace, path, run):
    """It has no warning, most of each population finds a place, and no rule is broken."""
    result = populace("run", path, "-o", run, "--frames", 2)
    assert "warning" not in result.stderr and "Cameras refused" not in result.stdout
    populace("verify", run)
    frames = [json.loads(file.read_text())["populations"] for file in run.glob("manifests/*")]
    for books in zip(*frames):
        placed, requested = (sum(one[key] for one in books) for key in ("placed", "requested"))
        assert placed > 0.7 * requested, books


@pytest.mark.parametrize("page", FOLLOWED, ids=page_name)
def test_the_examples_work_in_order(page, populace, schema, tmp_path):  # noqa: F811
    desk = Desk(page, tmp_path)
    printed = ""
    for block in blocks(page):
        if is_left_out(page, block):
            continue
        if block.language == "yaml":
            path = desk.save(block.text)
            if path.name != "scene.yaml":
                later = [one.text for one in blocks(page) if one.start > block.start]
                assert any(path.name in text for text in later), f"nothing uses {path.name}"
            elif not desk.adds_up:
                check_scene(populace, path, tmp_path / f"run{block.start}")
                # The schema's reader speaks YAML 1.1, in which a bare "on" is true.
                assert is_valid(schema, path.read_text("utf-8").replace(" on: ", ' "on": '))
        elif block.language == "sh":
            script = block.text.replace("--frames 100 ", "--frames 2 ")
            printed = execute(["sh", "-ec", script], desk.folder)
            for folder in re.findall(r"^cd (\S+)$", script, re.M):
                desk.folder /= folder
        elif block.language == "python":
            printed = execute([sys.executable, "-c", block.text], desk.folder)
        elif block.language == "text":
            # A part of what was last printed, in which "..." stands for anything.
            pieces = [re.escape(piece.strip()) for piece in block.text.split("...")]
            assert re.search(".*".join(pieces), printed, re.S), printed
        else:
            pytest.fail(f"no test runs this block:\n{block.text}")
    if desk.adds_up:
        check_scene(populace, desk.folder / "scene.yaml", tmp_path / "again")
        coco = json.loads((desk.folder / "data/coco.json").read_text())
        labelled = {one["category_id"] for one in coco["annotations"]}
        names = {one["name"] for one in coco["categories"] if one["id"] in labelled}
        assert len(coco["images"]) == 6
        assert names == {"pallet", "carton", "bottle", "person", "helmet"}


def test_what_is_left_out_here_is_run_elsewhere():
    pages = {page.name: page for page in PAGES}
    for name, folder in OWN_TESTS.items():
        assert any(name in test.read_text() for test in ROOT.glob(f"tests/{folder}/*.py")), name
    for name, (test, languages) in WHOLE_PAGES.items():
        assert " ".join(block.language for block in blocks(pages[name])) == languages
        assert f"docs/{name}" in Path(__file__).with_name(test).read_text()
    for name, start in [*SINGLE_BLOCKS, *NOT_RUN]:
        assert any(block.text.startswith(start) for block in blocks(pages[name]))
    for (name, _), test in SINGLE_BLOCKS.items():
        assert name in Path(__file__).with_name(test).read_text()


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.S | re.M)


def links(page):
    """The file and the anchor of each link within the project."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / (file or page.name)).resolve(), anchor) for file, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    assert not [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(PAGES[0])}


def test_the_pages_that_the_sources_name_exist():
    sources = [ROOT / "dev", *ROOT.glob("tools/*.py"), *ROOT.glob("include/*/*")]
    sources += [*ROOT.glob("src/*/*.?pp"), *ROOT.glob("src/python/populace/*.py")]
    named = {name for file in sources for name in re.findall(r"docs/[\w-]+\.md", file.read_text())}
    assert named and not [name for name in named if not (ROOT / name).exists()]


def test_every_picture_is_shown_whole_and_small():
    pictures = set(ROOT.glob("docs/pictures/*"))
    shown = {file for page in PAGES for file, _ in links(page) if file.suffix in (".jpg", ".png")}
    assert pictures == shown
    assert {*VIEWS, *NOT_DRAWN} <= {path.stem for path in pictures}
    for path in pictures:
        Image.open(path).load()
        assert path.stat().st_size < 160_000, path


def test_every_command_and_option_is_described(populace):
    shared, *rest = re.split(r"^## ", (ROOT / "docs/commands.md").read_text("utf-8"), flags=re.M)
    sections = {text.split()[0]: text for text in rest}
    sections["studio"] += sections["imagine"].split("###")[1]
    listed = populace("--help").stdout.split("ommands:\n")[1].split("\n\n")[0]
    assert set(re.findall(r"^  (\w+)", listed, re.M)) == set(sections)
    for command, text in sections.items():
        options = re.findall(r"^  (?:-\w,)?(--[\w-]+)", populace(command, "--help").stdout, re.M)
        assert set(options) <= set(re.findall(r"--[\w-]+", shared + text)), command
