"""What the studio's People tab asks of the program."""

import hashlib
import json
import re
import shutil
import struct

import pytest
from studio_client import home, open_studio, studio  # noqa: F401

AGE = ["phenotype", "attributes", "age"]
SEEDS = ["0", "-7", str(2**53 + 1), str(2**64 + 1), "9" * 400]
# Of version 1, with keys that nobody knows, and numbers that a browser would change.
OLD = """{"version": 1, "note": "café <b>", "id": 123456789012345678901234567890, "share": 2.0,
"phenotype": {"distribution": "belll", "mood": [1, {"a": null}]}, "batch": null}"""


def as_mpfb_saves(preset):
    return json.dumps(preset, indent=4, sort_keys=True)


def leaves(value, path=()):
    if not isinstance(value, dict):
        return {path: value}
    return {at: one for key in value for at, one in leaves(value[key], (*path, key)).items()}


class Tab:
    def __init__(self, studio, body="mannequin"):
        self.studio = studio
        self.choices = dict(seed="1", batch=False, body=body, pose="rest", wear=[])
        self.text = ""
        self.edit("open", name="adults")

    def ask(self, route, status=200, **request):
        return self.studio.ask(f"/api/people/{route}", request, status)

    def edit(self, route, **request):
        reply = self.ask(route, **({"text": self.text} if route != "open" else {}), **request)
        self.text, self.warnings = reply["text"], reply["warnings"]
        self.settings = {tuple(one["path"]): one for one in reply["settings"]}

    def set(self, path, value):
        self.edit("set", path=path, value=value)

    def preview(self, status=200, **changes):
        reply = self.ask("preview", status, **{"text": self.text, **self.choices, **changes})
        return reply.get("content", reply)

    def export(self, path, status=200, **changes):
        request = dict(self.choices, text=self.text, path=path, format="glb", replace=False)
        return self.ask("export", status, **{**request, **changes})


@pytest.fixture
def tab(studio):
    return Tab(studio)


@pytest.fixture
def tab_with_body(open_studio, body):
    return Tab(open_studio(*body[1]), body[0])


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["adults", "default"])
def test_the_panels_hold_every_key_of_a_built_in_preset(tab, populace, name):
    tab.edit("open", name=name)
    assert tab.text + "\n" == populace("people", "--preset", name, "--print-preset").stdout
    grid = tab.settings
    tab.set(["batch", "strategy"], "RANDOM")
    assert ("batch", "x_min") not in grid and ("batch", "row_length") not in tab.settings
    shown = {path: one["value"] for path, one in {**grid, **tab.settings}.items()}
    keys = leaves(json.loads(tab.text))
    del keys["version",]
    assert {path: value for path, value in shown.items() if value is not None} == keys


def test_each_control_changes_its_key_alone_and_each_reset_its_panel_alone(tab, studio):
    start = leaves(json.loads(tab.text))
    panels = {path: one["panel"] for path, one in tab.settings.items()}
    expected = dict(start)
    for path, setting in tab.settings.items():
        now = setting["value"]
        others = [choice for choice in setting["choices"] if choice != now]
        values = dict(flag=not now, number=1.0, percent=33, whole=4, text="é", choices=others[:1])
        expected[path] = values[setting["kind"]] if setting["kind"] != "choice" else others[0]
        tab.set(path, 1 if setting["kind"] == "number" else expected[path])
        assert repr(leaves(json.loads(tab.text))[path]) == repr(expected[path])
    assert leaves(json.loads(tab.text)) == expected and tab.warnings == []

    for panel in studio.ask("/api/people")["panels"]:
        assert expected != start
        tab.edit("reset", panel=panel, to="adults")
        expected = {path: value for path, value in expected.items() if panels.get(path) != panel}
        expected |= {path: value for path, value in start.items() if panels.get(path) == panel}
        assert leaves(json.loads(tab.text)) == expected
    assert expected == start


def test_an_old_file_loses_nothing_and_gains_only_what_is_set(tab):
    tab.edit("open", name="old.json", text="\ufeff" + OLD.replace("\n", "\r\n"))
    preset = json.loads(OLD)
    assert tab.text == as_mpfb_saves(preset)
    assert tab.settings["assets", "skin", "enabled"]["value"] is False
    assert tab.settings["details", "sections", "nose", "max"]["value"] == 0
    assert tab.warnings[0].startswith("phenotype.distribution: unknown value 'belll'")

    tab.set(["phenotype", "distribution"], "bell")
    tab.set(["batch", "count"], 3)
    tab.set(["assets", "clothes", "feet", "enabled"], True)
    tab.set(["phenotype", "breast_age_cutoff"], 0.4)
    assert "middleage" in tab.settings[(*AGE, "allowed")]["choices"]
    tab.set(["phenotype", "breast_age_cutoff"], None)
    preset["phenotype"]["distribution"] = "bell"
    preset.update(batch={"count": 3}, assets={"clothes": {"feet": {"enabled": True}}})
    assert tab.text == as_mpfb_saves(preset)

    tab.edit("reset", panel="phenotype", to="default")
    phenotype = json.loads(tab.text)["phenotype"]
    assert phenotype["mood"] == [1, {"a": None}] and tab.settings[(*AGE, "neutral")]["value"] == 0.5


def test_errors_and_warnings_name_the_setting(tab):
    for path, value, words in [
        ([*AGE, "neutral"], "old", "phenotype.attributes.age.neutral: expected a number"),
        ([*AGE, "neutral"], None, "phenotype.attributes.age.neutral: expected a number"),
        (["batch", "count"], 1e16, "batch.count: "),
        (["details", "enabled"], 1, "details.enabled: "),
    ]:
        assert tab.ask("set", 400, text=tab.text, path=path, value=value)["error"].startswith(words)
    for path in [], ["version"], ["batch"], ["batch", "count", "deeper"]:
        assert "no such setting" in tab.ask("set", 400, text=tab.text, path=path, value=1)["error"]
    broken = tab.ask("open", 400, name="mine.json", text='{\n"batch": {"count": "x"}}')
    assert broken["error"].startswith("mine.json:2:20: batch.count: ")
    for seed in "", "1.5", "1e3", "9" * 4301:
        assert tab.preview(400, seed=seed)["error"].startswith("seed: expected a whole number")
    tab.set([*AGE, "deviation"], 3)
    assert tab.warnings == ["phenotype.attributes.age.deviation: 3 is outside the usual 0 to 1"]


def test_it_shows_the_people_of_the_command(tab_with_body, body, populace, tmp_path):
    tab = tab_with_body
    tab.set(["batch", "count"], 3)
    tab.set(["batch", "strategy"], "RANDOM")
    tab.set(["assets", "hair", "include"], "short")
    (tmp_path / "mine.json").write_text(tab.text)
    for seed, batch in [*((seed, False) for seed in SEEDS), (SEEDS[3], True)]:
        words = ["--preset", "mine.json", f"--seed={seed}", "--json", *["--batch"] * batch]
        wanted = records(populace("people", *words, *body[1]))
        shown = tab.preview(seed=seed, batch=batch)["people"]
        assert [one["seed"] for one in shown] == [str(one["seed"]) for one in wanted]
        for one, record in zip(shown, wanted):
            assert record.items() < one["record"].items() and one["record"]["body"] == body[0]


def triangles_of_glb(path):
    data = path.read_bytes()
    model = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    parts = [part for mesh in model["meshes"] for part in mesh["primitives"]]
    return sum(model["accessors"][part["indices"]]["count"] for part in parts) // 3


@pytest.mark.parametrize("age", [0.2, 0.6])
def test_without_clothes_it_shows_the_dressed_figure_of_an_export(tab_with_body, body, home, age):
    tab = tab_with_body
    for path in list(tab.settings):
        if path[:2] == ("assets", "clothes") and path[-1] == "enabled":
            tab.set(path, False)
    tab.set([*AGE, "include"], False)
    tab.set([*AGE, "neutral"], age)

    def show():
        head = tab.ask("preview", text=tab.text, **tab.choices)
        return head["content"]["people"][0], head["models"]

    person, models = show()
    assert person["record"]["clothes"] == [] and person["record"]["plain_clothes"]
    tab.export("person.glb")
    indices = sum(surface["indices"][1] for surface in models[person["model"]]["surfaces"])
    assert indices // 12 == triangles_of_glb(home / "person.glb")


def test_genital_details_change_no_figure(open_studio, data):
    tab = Tab(open_studio("--assets", data / "makehuman"), "makehuman")

    def draw(section, deviation):
        details = {"enabled": True, "sections": {section: {"min": 2, "max": 2}}}
        details["sections"][section]["deviation"] = deviation
        person = tab.preview(text=json.dumps({"details": details}))["people"][0]
        assert person["record"]["details"]
        return person["model"]

    assert draw("nose", 0.1) != draw("nose", 1)
    assert draw("genitals", 0.1) == draw("genitals", 1)


def test_exports_are_the_commands(tab_with_body, body, populace, home, tmp_path, contents):
    tab = tab_with_body
    tab.set(["batch", "count"], 2)
    tab.set(["creation", "scale_factor"], "DECIMETER")
    tab.choices.update(seed=SEEDS[3], pose="walk", wear=["safety_vest"])
    (tmp_path / "mine.json").write_text(tab.text)
    figure = ["--body", body[0], "--pose", "walk", "--wear", "safety_vest"]
    for name, batch, words in [
        ("é one.GLB", False, figure),
        ("deep/all.usda", True, figure),
        ("each/", True, [*figure, "--format", "usd"]),
        ("all.jsonl", True, []),
        ("one.json", False, []),
    ]:
        words = [*words, *body[1], *["--batch"] * batch, "--seed", SEEDS[3]]
        populace("people", "--preset", "mine.json", *words, "-o", f"command/{name}")
        done = tab.export(name, batch=batch, format="usd")
        assert (done["path"], done["count"]) == (f"{home}/{name}", 2 if batch else 1)

    def digests(folder):
        return {
            name: data and hashlib.sha1(data).digest() for name, data in contents(folder).items()
        }

    assert digests(home) == digests(tmp_path / "command")


def test_an_export_replaces_nothing_unasked(tab, home):
    (home / "empty").mkdir()
    tab.export("empty")
    for name in "a.glb", "a.usda", "a.json":
        (home / name).write_text("mine")
        assert tab.export(name, 409)["error"] == f"{name} exists already"
        assert tab.export(f"missing/../{name}", 409)
        assert (home / name).read_text() == "mine"
        tab.export(name, replace=True)
        assert (home / name).read_bytes() != b"mine"
    assert "holds files already" in tab.export("empty/", 409)["error"]


def test_an_export_stays_in_the_folder(open_studio, home, tmp_path, contents):
    for folder in tmp_path / "outside", home / "library", home / "usd":
        folder.mkdir()
    (home / "link").symlink_to(tmp_path / "outside")
    (home / "link.glb").symlink_to(tmp_path / "outside" / "kept.glb")
    (tmp_path / "outside" / "kept.glb").write_text("mine")
    tab = Tab(open_studio("--allow", home / "library"))
    before = contents(tmp_path)
    for path in "../a.glb", "../a.jsonl", "..", f"{tmp_path}/a/", "link/a.glb", "link", "link.glb":
        assert "outside" in tab.export(path, 400, replace=True)["error"]
    assert "only read" in tab.export("library/a.glb", 400)["error"]
    for path in "", "a.fbx", "scene.yaml":
        assert "end the name in .glb" in tab.export(path, 400)["error"]
    assert contents(tmp_path) == before


def test_batches_have_limits(tab, home):
    tab.choices["batch"] = True
    tab.set(["batch", "count"], 10**15)
    shown = tab.preview()
    assert len(shown["people"]) == 50 and "first 50 of 1,000,000," in shown["warnings"][0]
    for count, words in (501, "limit of 500"), (0, "nobody"), (-3, "nobody"):
        tab.set(["batch", "count"], count)
        for path in "a.glb", "a/", "a.jsonl":
            assert re.match(f"batch.count: .*{words}", tab.export(path, 400)["error"])
    assert tab.preview()["people"] == [] and not list(home.iterdir())
    tab.set(["batch", "count"], 500)
    assert tab.export("a.jsonl")["count"] == len((home / "a.jsonl").read_text().splitlines()) == 500


def test_the_library_gives_choices_and_its_faults_are_named(open_studio, data, tmp_path):
    shutil.copytree(data / "makehuman/user/hair/bob01", tmp_path / "more/hair/bob01")
    (tmp_path / "more/hair/bob01").chmod(0o755)
    for mesh in (tmp_path / "more/hair/bob01").glob("*.obj"):
        mesh.unlink()
    libraries = "--assets", data / "makehuman", "--assets", tmp_path / "more"
    tab = Tab(open_studio(*libraries), "makehuman")
    packs = {path.stem for path in data.glob("makehuman/user/packs/*.json")}
    assert set() < set(tab.settings["assets", "skin", "pack"]["choices"]) <= packs
    rigs = tab.settings["creation", "rig"]["choices"]
    assert {"NONE", "mixamo", "rigify.human"} < set(rigs)
    tab.set(["assets", "hair", "include"], "bob01")
    tab.set(["creation", "rig"], "rigify.human")
    shown = tab.preview()
    assert any("bob01" in fault for fault in shown["library_faults"])
    assert "only Blender" in shown["warnings"][0]
    tab.set(["creation", "rig"], "mixamoo")
    assert "creation.rig" in tab.preview(400)["error"]


def test_the_command_draws_the_person_that_the_tab_shows(tab, home, populace):
    again = ("people", "--preset", "people.json", "--seed", 7)
    (home / "people.json").write_text(tab.text)
    description = tab.preview(seed="7")["people"][0]["record"]["description"]
    assert populace(*again, cwd=home).stdout.splitlines()[0] == description
