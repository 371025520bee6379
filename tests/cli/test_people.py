"""`populace people`, driven as a user would."""

import json
import os
import random
import re
import subprocess

import pytest
from conftest import PROGRAM


@pytest.fixture
def people(populace):
    def run(*arguments):
        lines = populace("people", "--json", *arguments).stdout.split("\n")
        return [json.loads(line) for line in lines[:-1]]

    return run


@pytest.fixture
def catalog(root):
    return root / "tests/people/sample/catalog.json"


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
    return path


@pytest.mark.parametrize("assets", ["makehuman", "makehuman/mpfb"])
def test_a_person_is_mpfbs(people, data, assets):
    folder = data / "reference/people"
    expected = json.loads((folder / "characters.jsonl").read_text().splitlines()[-1])
    preset = folder / "presets" / (expected.pop("preset") + ".json")
    del expected["next_random"]
    folders = ["--assets", data / "makehuman/user", "--assets", data / assets]
    given = ["--preset", preset, "--catalog", folder / "catalog.json", *folders]
    [person] = people(*given, "--seed", expected["seed"])
    assert list(person) == list(expected)
    for key, value in expected.pop("macro").items():
        assert person["macro"][key] == pytest.approx(value, abs=1e-12)
    assert {key: person[key] for key in expected} == expected


def test_without_assets_it_says_what_is_missing(populace):
    result = populace("people", "--seed", 0)
    line = "Generated with seed 0: A young (0.43) mixed race (0.43/0.22/0.35) male (1.0)\n"
    assert result.stdout == line
    assert "--catalog" in result.stderr and "--assets" in result.stderr


def test_picks_that_find_nothing_are_counted(populace, tmp_path):
    write(tmp_path / "c.json", {"hair": [{"name": "bob"}], "skin": []})
    warnings = populace("people", "--catalog", "c.json", "--seed", 0, "--count", 3).stderr
    assert "c.json:1:29: unknown kind 'skin' is not used; did you mean 'skins'?" in warnings
    for what in ["skin", "eyes", "feet"]:
        assert f"3 people: nothing in the catalogue fits the preset's {what}" in warnings
    assert "hair" not in warnings


def test_a_chosen_seed_is_printed(populace):
    first = populace("people", "--count", 3, "--json")
    [seed] = re.findall(r"^seed (\d+)$", first.stderr, re.M)
    assert populace("people", "--count", 3, "--json", "--seed", seed).stdout == first.stdout


@pytest.mark.parametrize("base", [0, -7, 2**64 + 1, -(10**40)])
def test_each_of_a_batch_can_be_drawn_again(people, catalog, base):
    settings = ["--preset", "adults", "--catalog", catalog, "--conditions", "character-tied"]
    batch = people(*settings, "--seed", base, "--count", 11)
    generator = random.Random(base)
    assert [one["seed"] for one in batch] == [generator.randint(1, 2**31 - 1) for _ in batch]
    assert batch[10]["placement"]["location"] == [0, 1, 0]
    for person in batch[::5]:
        del person["placement"]
        assert people(*settings, "--seed", person["seed"]) == [person]
    assert people("--seed", base)[0]["seed"] == base


def test_traits_are_those_of_the_documented_seed(people, populace):
    [person] = people("--preset", "adults", "--conditions", "worker", "--seed", 42)
    drawn = json.loads(populace("conditions", "--rules", "worker", "--seed", 421, "--json").stdout)
    assert person["traits"] == drawn["condition"]
    assert person["prompt"].endswith("man, " + drawn["prompt"])


def test_the_presets_own_batch(people, tmp_path):
    preset = write(tmp_path / "p.json", {"batch": {"count": 3, "spacing_x": 2.5}})
    batch = people("--preset", preset, "--batch", "--seed", 1)
    assert [one["placement"]["location"][0] for one in batch] == [0, 2.5, 5]
    assert people("--preset", preset, "--count", 0) == []


def test_names_sort_and_match_as_in_python(people, tmp_path):
    names = ["Émile", "éa", "Zoë", "ЖУК", "жаба", "ΟΔΟΣ", "οδοσ", "İz", "iz", 'a"\\\n', "x" * 5000]
    catalog = write(tmp_path / "c.json", {"hair": [{"name": name} for name in names]})
    fixed = {"attributes": {name: {"include": False} for name in ["gender", "age", "race"]}}
    for name in ["muscle", "weight", "height", "proportions"]:
        fixed["attributes"][name] = {"deviation": 0}
    hair = {"enabled": True, "exclude": "\u00a0ZOË ,, "}
    preset = write(tmp_path / "p.json", {"phenotype": fixed, "assets": {"hair": hair}})
    pool = sorted((name for name in names if name != "Zoë"), key=str.lower)
    for person in people("--preset", preset, "--catalog", catalog, "--seed", 1, "--count", 80):
        assert person["bodyparts"]["hair"] == random.Random(person["seed"]).choice(pool)


def test_detail_sections_come_from_the_data(people, tmp_path):
    sides = [{"name": f"Part{i:02}", "has_left_and_right": True} for i in range(30)]
    write(tmp_path / "mpfb/targets/target.json", {"asym": {"categories": sides[::-1]}})
    section = {"min": 2, "max": 7, "deviation": 0.8}
    details = {"enabled": True, "symmetry": False, "sections": {"asym": section, "a": section}}
    preset = write(tmp_path / "p.json", {"details": details})
    for person in people("--preset", preset, "--assets", tmp_path, "--seed", 1, "--count", 30):
        generator = random.Random(person["seed"])
        for _ in range(4):
            generator.gauss(0, 1)
        female = generator.choice([True, False])
        adult = generator.gauss(0, 1) >= 0
        for _ in range(3):
            generator.random()
        for _ in range(2 * (female and adult)):
            generator.gauss(0, 1)
        assert person["details"] == [
            {"target": side + pick["name"], "value": generator.uniform(0.2, 0.8)}
            for pick in generator.sample(sides, generator.randint(2, 7))
            for side in ["l-", "r-"]
        ]


def test_a_preset_is_saved_as_python_saves_it(populace, tmp_path):
    text = (
        '{"version": 7.0,\r\n'
        '"phenotype": {"attributes": {"age": {"neutral": 1, "allowed": null}}},\r\n'
        '"é": [1.0, 1, 1E2, 1e16, 0.00001, -0, -0.0, 1e-999, 123456789012345678901234567890],\r\n'
        '"\\uffff": {}, "😀": [], "Z": [[{"b": null, "a": true}], "\\u0000\\t\\"\\\\/\x7f"]}\r\n'
    )
    (tmp_path / "mön preset.json").write_bytes(text.encode("utf-8-sig"))
    populace("people", "--preset", "mön preset.json", "--print-preset", "-o", "out/saved.JSON")
    expected = json.dumps(json.loads(text), indent=4, sort_keys=True)
    assert (tmp_path / "out/saved.JSON").read_bytes() == expected.encode()


@pytest.mark.parametrize("name", ["default", "adults"])
def test_a_printed_preset_draws_the_same_people(populace, people, catalog, tmp_path, name):
    (tmp_path / "p.json").write_text(populace("people", "--preset", name, "--print-preset").stdout)
    assert populace("people", "--preset", "p.json", "--print-preset").stderr == ""
    batch = ["--seed", 5, "--count", 20, "--catalog", catalog]
    assert people("--preset", "p.json", *batch) == people("--preset", name, *batch)


def test_a_file_holds_the_same_lines(populace, tmp_path):
    batch = ["people", "--seed", 5, "--count", 500]
    assert populace(*batch, "-o", "all.jsonl").stdout == ""
    assert (tmp_path / "all.jsonl").read_text() == populace(*batch, "--json").stdout
    assert "all.jsonl" in populace(*batch, "-o", "all.jsonl/more.json", status=1).stderr
    assert os.listdir(tmp_path) == ["all.jsonl"]


@pytest.mark.parametrize("batch", [{}, {"strategy": "RANDOM", "min_distance": 1}])
def test_memory_does_not_grow_with_the_count(tmp_path, batch):
    preset = write(tmp_path / "p.json", {"phenotype": {}, "batch": batch})

    def peak_after(process, lines):
        for _ in range(lines):
            assert process.stdout.readline()
        with open(f"/proc/{process.pid}/status") as status:
            return int(re.search(r"VmHWM:\s*(\d+) kB", status.read())[1])

    command = [PROGRAM, "people", "--preset", preset, "--seed=1", "--count=1000000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            early = peak_after(process, 10_000)
            if b"libasan" in PROGRAM.read_bytes():
                pytest.skip("the address sanitizer holds on to freed memory")
            assert peak_after(process, 100_000) - early < 500
        finally:
            process.kill()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--seed", "1.5"], "--seed: expected a whole number"),
        (["--count", "-1"], "--count: expected a whole number"),
        (["--preset", "adult"], "did you mean 'adults'?"),
        (["--preset", "crew"], "the built-in ones are adults, default"),
        (["--preset", "bad.json"], "bad.json:2:12: version: expected a number"),
        (["--catalog", "nameless.json"], "nameless.json:1:11: hair[0]: the key 'name' is missing"),
        (["--assets", "nowhere"], "nowhere: no such folder"),
        (["-o", "crowd.fbx"], "end the name in .glb or .usda"),
        (["--on-conflict", "remove"], "add --conditions"),
        (["--print-preset", "--count", "2"], "--count does not go with --print-preset"),
    ],
)
def test_bad_input(populace, tmp_path, arguments, message):
    (tmp_path / "bad.json").write_text('{\n"version": "7"}')
    (tmp_path / "nameless.json").write_text('{"hair": [{}]}')
    result = populace("people", *arguments, status=2)
    assert message in result.stderr
    assert result.stdout == ""
