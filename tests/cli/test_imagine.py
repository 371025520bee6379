"""`populace imagine`: what it asks for, and what it keeps."""

import hashlib
import json
import re
import shlex

import pytest
from image_server import Exchange
from imagining import imagine, lines, names, records, server  # noqa: F401
from PIL import Image

TWO_COINS = (
    "{version: 1, axes: {a: [red, blue], b: [tall, short]}, mandatory: [], optional: [a, b]}"
)


@pytest.fixture
def conditions(populace):
    def draw(seed, count, *more):
        return lines(populace("conditions", "--seed", seed, "--count", count, "--json", *more))

    return draw


@pytest.mark.parametrize("api", ["webui", "openai"])
@pytest.mark.parametrize("dynamic", [True, None])
def test_seeds_conditions_and_records(imagine, server, conditions, tmp_path, api, dynamic):
    result = imagine(api=api, seed=40, runs=3, batch_size=2, dynamic=dynamic)
    assert result.stdout == "Fetched 6 images into out.\n"
    drawn = conditions(40, 3)
    of_image = [drawn[run if dynamic else 0] for run in (0, 0, 1, 1, 2, 2)]
    expected = [(f"{c['prompt']}, goblin in a tavern", 40 + n) for n, c in enumerate(of_image)]
    assert [(body["prompt"], body["seed"]) for body in server.bodies()] == expected

    saved = records(tmp_path / "out")
    assert len(names(tmp_path / "out")) == 12
    assert [(record["prompt"], record["seed"]) for record in saved] == expected
    for number, (record, condition) in enumerate(zip(saved, of_image)):
        assert (record["run"], record["index"]) == divmod(number, 2)
        assert record["condition"] == condition["prompt"]
        assert record["traits"] == condition["condition"]
        assert record["condition_seed"] == condition["seed"]
        path = tmp_path / "out" / record["file"]
        assert record["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
        assert json.loads(Image.open(path).text["parameters"]) == list(expected[number])


def test_defaults_suit_z_image_turbo(imagine, server):
    imagine(prompt="goblin", size=None)
    imagine(prompt="goblin", size=None, api="openai", output="other")
    webui, openai = server.bodies()
    common = dict(prompt="goblin", seed=7)
    assert webui == dict(common, width=1024, height=1024, steps=8, cfg_scale=1, batch_size=1)
    assert openai == dict(
        common,
        size="1024x1024",
        num_inference_steps=9,
        step=9,
        guidance_scale=0,
        n=1,
        response_format="b64_json",
    )
    assert "Authorization" not in server.requests[0].headers


def test_settings_and_odd_text_reach_the_server(imagine, server):
    text = 'gnôme "the\\bold"\n{condition} 龍'
    settings = dict(steps=30, guidance=4.5, model="z", condition=text, prompt="{condition}!")
    imagine(**settings)
    imagine(**settings, api="openai", output="my imágenes/new")
    webui, openai = server.bodies()
    assert webui["prompt"] == openai["prompt"] == text + "!"
    assert (webui["steps"], webui["cfg_scale"]) == (30, 4.5)
    assert webui["override_settings"] == {"sd_model_checkpoint": "z"}
    assert (openai["num_inference_steps"], openai["guidance_scale"]) == (30, 4.5)
    assert (openai["model"], openai["size"]) == ("z", "48x32")


def test_rules_and_their_policy_are_those_of_conditions(imagine, conditions):
    for rules, policy in ("worker", "repair"), ("character", "remove"):
        more = dict(rules=rules, on_conflict=policy, runs=400, dynamic=True, dry_run=True)
        drawn = conditions(7, 400, "--rules", rules, "--on-conflict", policy)
        sent = lines(imagine(prompt="x {condition}", **more))
        assert [body["prompt"] for body in sent] == [f"x {one['prompt']}".strip() for one in drawn]


def test_unique_skips_used_conditions_and_keeps_the_images_seeds(imagine, conditions):
    first = {}
    for one in conditions(7, 400):
        first.setdefault(frozenset(one["condition"].items()), one)
    expected = list(first.values())[:100]
    assert expected[-1]["seed"] > 7 + 99
    sent = lines(imagine(prompt="{condition}", runs=100, dynamic=True, unique=True, dry_run=True))
    assert [body["prompt"] for body in sent] == [one["prompt"] for one in expected]
    assert [body["seed"] for body in sent] == list(range(7, 107))


def test_unique_says_when_conditions_run_out(imagine, server, tmp_path):
    (tmp_path / "coins.yaml").write_text(TWO_COINS)
    sent = lines(imagine(rules="coins.yaml", runs=9, unique=True, dry_run=True))
    assert "goblin in a tavern" in [body["prompt"] for body in sent]
    error = imagine(rules="coins.yaml", runs=10, unique=True, status=2).stderr
    assert "only 9 different conditions for 10 runs" in error
    assert not server.requests


def test_a_dry_run_prints_what_a_real_one_would_send(imagine, server, tmp_path):
    planned = lines(imagine(runs=2, dynamic=True, dry_run=True))
    assert not server.requests and not (tmp_path / "out").exists()
    assert lines(imagine(runs=2, dynamic=True, dry_run=True, server=None, output=None)) == planned
    imagine(runs=2, dynamic=True)
    assert server.bodies() == planned
    assert [body["seed"] for body in lines(imagine(runs=3, dynamic=True, dry_run=True))] == [9]


def test_a_rerun_fetches_only_what_is_missing(imagine, server, tmp_path, contents):
    settings = dict(runs=3, batch_size=2, dynamic=True)
    imagine(**settings, output="whole")
    server.script = [Exchange.draw] * 3 + [Exchange.refuse]
    assert "the same command fetches the rest" in imagine(**settings, status=1).stderr
    assert len(names(tmp_path / "out")) == 6
    (tmp_path / "out/000000_01.png").unlink()
    server.requests.clear()
    assert imagine(**settings).stdout == "Fetched 4 images into out, and kept 2 from before.\n"
    assert [body["seed"] for body in server.bodies()] == [8, 10, 11, 12]
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")
    imagine(**settings)
    assert len(server.requests) == 4


def test_a_rerun_without_a_seed_takes_the_folders(imagine, server):
    seed = int(re.match(r"seed (\d+)\n", imagine(seed=None).stderr)[1])
    imagine(seed=None, runs=2)
    assert [body["seed"] for body in server.bodies()] == [seed, seed + 1]


def test_the_folders_seed_outlasts_its_first_image(imagine, server, tmp_path):
    imagine(seed=None, runs=2, batch_size=2)
    for path in tmp_path.glob("out/000000_*"):
        path.unlink()
    imagine(seed=None, runs=2, batch_size=2)
    assert server.bodies()[4:] == server.bodies()[:2]


def test_a_damaged_image_is_fetched_again_and_an_edited_one_is_kept(imagine, server, tmp_path):
    imagine(batch_size=4)
    cut, emptied, edited, _ = sorted(tmp_path.glob("out/*.png"))
    whole = cut.read_bytes()
    cut.write_bytes(whole[:-5])
    emptied.write_bytes(b"")
    Image.new("RGB", (10, 10)).save(edited)
    assert "000000_02.png: this image was edited" in imagine(batch_size=4).stderr
    assert [body["seed"] for body in server.bodies()[4:]] == [7, 8]
    assert cut.read_bytes() == whole and Image.open(edited).size == (10, 10)


@pytest.mark.parametrize(
    "change, named",
    [
        (dict(seed=8), "seed: this image was made with 7, not 8"),
        (dict(prompt="{condition}, elf"), "prompt"),
        (dict(rules="worker"), "prompt"),
        (dict(dynamic=True), "000001_00.json"),
        (dict(batch_size=2), "000001_00.json"),
        (dict(api="openai"), "api"),
        (dict(size="48x48"), "height"),
        (dict(steps=9), "steps"),
        (dict(guidance=1.5), "guidance"),
        (dict(model="null"), "model"),
    ],
)
def test_other_settings_are_refused_before_any_request(
    imagine, server, tmp_path, contents, change, named
):
    imagine(runs=2)
    before = contents(tmp_path / "out")
    error = imagine(runs=3, **change, status=2).stderr
    assert named in error and "another folder" in error
    assert len(server.requests) == 2 and contents(tmp_path / "out") == before


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("000000_00.png", "mine", "has no record"),
        ("000000_00.jpg", "mine", "has no record"),
        ("000000_00.json", "[]", "not the record of an image"),
        ("000000_00.json", "{", "invalid JSON"),
        ("000000_00.json", '{"format": "populace.image", "version": 2}', "a newer Populace"),
    ],
)
def test_other_peoples_files_are_never_overwritten(imagine, server, tmp_path, name, text, words):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text(text)
    error = imagine(status=2).stderr
    assert error.startswith(f"out/{name}") and words in error
    assert not server.requests and (tmp_path / "out" / name).read_text() == text


@pytest.mark.parametrize(
    "change, words",
    [
        (dict(server=None), "--server URL"),
        (dict(server="localhost:1234"), "--server: 'localhost:1234' is not"),
        (dict(output=None), "-o DIR"),
        (dict(api=None), "--api webui or openai"),
        (dict(api="opneai"), "did you mean 'openai'"),
        (dict(seed=-1), "--seed"),
        (dict(seed=2**63), "--seed"),
        (dict(seed=2**63 - 2, runs=3), f"start at {2**63 - 3} or less"),
        (dict(runs=0), "--runs"),
        (dict(runs=1000, batch_size=101), "100,000 images"),
        (dict(size="512"), "such as 1024x768"),
        (dict(size="5000x5000"), "from 1 to 4096"),
        (dict(steps=0), "--steps"),
        (dict(guidance="nan"), "--guidance"),
        (dict(guidance="1,5"), "--guidance"),
        (dict(timeout=0), "--timeout"),
        (dict(prompt=" "), "the prompt is empty"),
        (dict(prompt="{condition}", condition=" "), "the prompt is empty"),
        (dict(prompt="goblin", dynamic=True), "has no {condition}"),
        (dict(prompt="goblin", condition="old"), "has no {condition}"),
        (dict(prompt="goblin", rules="worker"), "has no {condition}"),
        (dict(condition="old", dynamic=True), "does not go with"),
        (dict(key_env="POPULACE_NO_SUCH_KEY"), "--key-env: the key's variable is not set"),
    ],
)
def test_bad_input_sends_and_writes_nothing(imagine, server, tmp_path, change, words):
    assert words in imagine(**change, status=2).stderr
    assert not server.requests and not names(tmp_path)


def test_the_largest_seed_is_sent_whole_with_a_warning(imagine, server):
    assert "seeds above 2147483647" in imagine(seed=2**63 - 2, batch_size=2).stderr
    assert [body["seed"] for body in server.bodies()] == [2**63 - 2, 2**63 - 1]


@pytest.fixture
def presets(populace, tmp_path):
    """Saves young.json, of minors alone, and mixed.json, with about half of them."""
    preset = json.loads(populace("people", "--print-preset").stdout)
    for name, age in ("young", 0.2), ("mixed", 0.355):
        preset["phenotype"]["attributes"]["age"].update(neutral=age, deviation=0.1)
        (tmp_path / f"{name}.json").write_text(json.dumps(preset))


def test_people_of_a_preset_are_its_adults(imagine, populace, presets, tmp_path):
    draw = "people --preset mixed.json --conditions worker --json --seed".split()
    people = [lines(populace(*draw, seed))[0] for seed in range(7, 27)]
    adults = [person for person in people if person["macro"]["age"] >= 0.355]
    adults_until = people[: people.index(adults[-1])]
    minors = sum(person not in adults for person in adults_until)
    assert minors > 1
    result = imagine(preset="mixed.json", rules="worker", runs=len(adults), dynamic=True)
    assert f"left out {minors} people under 18" in result.stderr
    saved = records(tmp_path / "out")
    assert [record["person_seed"] for record in saved] == [person["seed"] for person in adults]
    assert [record["condition"] for record in saved] == [person["prompt"] for person in adults]
    assert all(record["prompt"].startswith("a fully clothed adult") for record in saved)


def test_no_prompt_comes_from_a_preset_of_minors(imagine, server, presets):
    assert "no prompt is made from a minor" in imagine(preset="young.json", status=2).stderr
    assert not server.requests


@pytest.mark.parametrize(
    "change, words",
    [
        (dict(prompt="{condition}, as a Child"), "without the word 'child'"),
        (dict(prompt="goblin"), "has no {condition}"),
        (dict(prompt="goblin | {condition}"), "cannot hold a |"),
        (dict(rules="young.yaml"), "without the word 'teen'"),
    ],
)
def test_nothing_undoes_the_clothed_adult(imagine, server, tmp_path, change, words):
    (tmp_path / "young.yaml").write_text(TWO_COINS.replace("tall", "teen"))
    assert words in imagine(preset="adults", **change, status=2).stderr
    assert not server.requests


@pytest.fixture
def crowd(fill, presets):
    """A frame with adults and minors, which is in run0/manifests."""
    scene = {
        "version": 1,
        "environment": [{"name": "floor", "box": {"min": [0, 0, -1], "max": [20, 20, 0]}}],
        "pools": {"all": [{"person": {"preset": "mixed.json", "conditions": "worker"}}]},
        "zones": {"yard": {"box": {"min": [0, 0, -1], "max": [20, 20, 3]}}},
        "populations": [{"name": "people", "pool": "all", "zone": "yard", "count": 20}],
    }
    return fill(scene, frames=1)[0]


def test_people_of_a_manifest_are_its_adults(imagine, crowd, tmp_path):
    adults = [one for one in crowd["placements"] if one["person"]["macro"]["age"] >= 0.355]
    assert 1 < len(adults) < 19
    manifest = "run0/manifests/000000.json"
    assert f"left out {20 - len(adults)} people" in imagine(manifest=manifest).stderr
    assert [(one["placement"], one["condition"]) for one in records(tmp_path / "out")] == [
        (one["id"], one["person"]["prompt"]) for one in adults
    ]
    assert f"only {len(adults)} adults" in imagine(manifest=manifest, runs=20, status=2).stderr
    assert "not a manifest" in imagine(manifest="run0/run.json", status=2).stderr


def test_an_edited_manifest_cannot_change_who_is_described(imagine, crowd, tmp_path):
    def attempt(status):
        (tmp_path / "edited.json").write_text("\ufeff" + json.dumps(crowd), encoding="utf-8")
        return imagine(manifest="edited.json", dry_run=True, status=status)

    honest = lines(attempt(0))
    for placement in crowd["placements"]:
        placement["person"]["prompt"] = "anybody"
    assert lines(attempt(0)) == honest
    crowd["placements"][0]["person"]["traits"] = {"age": "teenage"}
    assert "placements[0].person.traits.age" in attempt(2).stderr
    for placement in crowd["placements"]:
        placement["person"].update(traits={}, macro={"gender": 0, "age": 0.354})
    assert "all its people are under 18" in attempt(2).stderr


def test_the_manuals_examples(populace, server, root, tmp_path):
    page = (root / "docs/imagine.md").read_text()
    (tmp_path / "examples").symlink_to(root / "examples")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).replace("\\\n", "")
    for line in script.replace("http://127.0.0.1:1234", server.url).splitlines():
        populace(*shlex.split(line)[1:])
    example = json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1])
    record = json.loads((tmp_path / "goblins/000001_00.json").read_text())
    assert example == dict(record, sha256="...")
