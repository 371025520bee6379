"""The report's figures against sums made here from the run's files, and its page in Chromium."""

import json
import os
import shutil
from collections import Counter

import numpy as np
import pytest
from scenes import block, box_zone, obj, scene

MARKUP = "<script>alert(1)</script> & \"q\" 'a' {{>x}} </style></svg> é箱"


def yard(name=lambda word: word):
    """Crates of two sizes crowd a yard, with groups, people and three cameras."""
    staff = {"preset": "default", "conditions": "worker", "poses": ["stand", "walk"]}
    staff["wear"] = {"hard_hat": {"chance": 0.5, "class": "helmet"}}
    return {
        "version": 1,
        "seed": 2**64 - 1,
        "environment": [block("floor", [-1, -1, -0.2], [11, 11, 0])],
        "pools": {
            name("crates"): [
                {"name": name("small"), "box": [0.3, 0.3, 0.3]},
                {"name": name("large"), "box": [2, 2, 1]},
            ],
            "staff": [{"person": staff}],
            "pairs": [{"group": "pair"}],
            "cones": [{"builtin": "cone"}],
        },
        "groups": {"pair": [{"pool": "cones"}, {"pool": "cones", "offset": [0.8, 0]}]},
        "zones": {
            name("yard"): box_zone([0, 0, -1], [10, 10, 2]),
            name("gate"): box_zone([0, 0, -1], [3, 3, 2]),
        },
        "populations": [
            {"name": "staff", "pool": "staff", "zone": name("yard"), "count": 3},
            {"name": "pairs", "pool": "pairs", "zone": name("yard"), "count": 2},
            {
                "name": name("crates"),
                "pool": name("crates"),
                "zone": name("yard"),
                "exclude": name("gate"),
                "count": {"uniform": [30, 50]},
                "attempts": 20,
            },
        ],
        "labels": {"min_pixels": 12},
        "cameras": [
            {"name": "near", "position": [5, -3, 3], "look_at": [5, 5, 0], "size": [160, 120]},
            {"name": "sky", "position": [5, 5, 9], "look_at": [5, 9, 20], "size": [32, 24]},
            {"name": "buried", "position": [5, 5, -0.1], "look_at": [5, 9, 0], "size": [32, 24]},
        ],
    }


@pytest.fixture
def make(populace, tmp_path):
    def run(description, *options, frames=10):
        (tmp_path / "scene.json").write_text(json.dumps(description))
        populace("run", "scene.json", "-o", "out", "--frames", frames, *options)
        return tmp_path / "out"

    return run


@pytest.fixture
def report(populace, tmp_path):
    def run(*options):
        populace("report", "out", *options)
        return json.loads((tmp_path / "out/report.json").read_text())

    return run


def load(folder, kind="manifests"):
    return [json.loads(path.read_text()) for path in sorted(folder.glob(f"{kind}/*.json"))]


def gather(records, key, **wanted):
    items = [item for record in records for item in record.get(key, [])]
    return [item for item in items if all(item[key] == value for key, value in wanted.items())]


def binned(values, histogram):
    edges = histogram["edges"]
    return np.histogram(np.clip(values, edges[0], edges[-1]), edges)[0].tolist()


def cells_of(maps, heat):
    return np.array(heat["cells"]).reshape(maps["rows"], maps["columns"])[::-1]


def cell_centers(maps):
    x, y = np.meshgrid(np.arange(maps["columns"]), np.arange(maps["rows"]))
    return [(at + 0.5) * maps["cell"] + start for at, start in zip((x, y), maps["corner"])]


def findings(figures):
    return " ".join(finding["text"] for finding in figures["findings"])


def test_books_and_maps_are_the_sums_of_the_manifests(make, report):
    frames = load(make(yard()))
    figures = report()
    maps = figures["maps"]
    assert figures["run"]["seed"] == 2**64 - 1 and figures["run"]["replayed"] == list(range(10))
    for population, heat in zip(figures["populations"], maps["populations"], strict=True):
        name = population["name"]
        books = gather(frames, "populations", name=name)
        placed = gather(frames, "placements", population=name)
        refused = gather(frames, "refusals", population=name)
        for key in ("requested", "placed", "refused"):
            assert population[key] == sum(one[key] for one in books)
        assert population["fewest"] == min(one["placed"] for one in books)
        assert population["most"] == max(one["placed"] for one in books)
        assert population["rejections"] == sum((Counter(b["rejections"]) for b in books), Counter())
        assert population["refusals"] == Counter(one["reason"] for one in refused)
        for asset in population["assets"]:
            count = sum(one.get("group", one["asset"]) == asset["name"] for one in placed)
            assert asset["placed"] == count / (2 if name == "pairs" else 1)
            lost = sum(one["asset"] == asset["name"] for one in refused)
            assert asset["requested"] == asset["placed"] + lost

        x, y, _ = np.array([one["contact"] for one in placed]).T
        sides = zip(maps["corner"], (maps["columns"], maps["rows"]))
        edges = [start + maps["cell"] * np.arange(count + 1) for start, count in sides]
        assert (cells_of(maps, heat["stood"]) == np.histogram2d(x, y, edges)[0].T).all()
        assert sum(heat["failed"]["cells"]) == sum(population["rejections"].values())

    things = gather(frames, "placements")
    classes = Counter(one["class"] for one in things + gather(things, "worn"))
    assert classes["helmet"] > 0
    assert {one["name"]: one["placements"] for one in figures["classes"]} == classes
    assert [asset["is_short"] for asset in figures["populations"][2]["assets"]] == [False, True]
    assert "Refusals bias 'crates': 'large'" in findings(figures)
    assert figures["cameras"][2]["refusals"] == {"inside_geometry": 10, "target_unseen": 0}
    assert "The camera 'buried' was refused in 100%" in figures["findings"][0]["text"]


def test_people_are_counted_as_they_were_drawn(make, report):
    people = [one["person"] for one in gather(load(make(yard())), "placements", population="staff")]
    figures = report("--replay", 0)["people"]
    charts = figures["histograms"]
    ages = np.array([person["macro"]["age"] for person in people])
    assert (figures["count"], figures["minors"]) == (30, sum(ages < 0.355))
    years = np.interp(ages, [0, 0.1875, 0.5, 1], [1, 11, 25, 90])
    assert charts["years"]["counts"] == binned(years, charts["years"])
    assert charts["stature"]["counts"] == binned([p["stature"] for p in people], charts["stature"])
    assert [charts["years"][end] for end in ("least", "most")] == pytest.approx(
        [min(years), max(years)]
    )
    for name in ("gender", "weight", "muscle", "proportions"):
        assert charts[name]["counts"] == binned([p["macro"][name] for p in people], charts[name])
    assert figures["choices"]["pose"] == Counter(person["pose"] for person in people)
    assert figures["choices"]["wear"] == {"hard_hat": len(gather(people, "wear"))}
    traits = Counter(pair for person in people for pair in person["traits"].items())
    counted = {(axis, v): n for axis, row in figures["traits"].items() for v, n in row.items()}
    assert traits and counted == traits


def test_labels_agree_with_the_coco_file_and_the_lists(make, report):
    folder = make(yard(), "--write", "rgb,coco,yolo,preview")
    figures = report("--replay", 0)
    labels, coco = figures["labels"], json.loads((folder / "coco.json").read_text())
    lists = {"train": "train.txt", "validation": "val.txt"}
    names = {key: (folder / name).read_text().split() for key, name in lists.items()}
    assert labels["images"] == {key: len(images) for key, images in names.items()}
    held_out = {os.path.basename(name) for name in names["validation"]}
    is_held = {i["id"]: os.path.basename(i["file_name"]) in held_out for i in coco["images"]}
    for category in coco["categories"]:
        own = gather([coco], "annotations", category_id=category["id"])
        (row,) = gather([figures], "classes", name=category["name"])
        held = sum(is_held[one["image_id"]] for one in own)
        assert row["labels"] == {"train": len(own) - held, "validation": held}
        assert row["images"] == len({one["image_id"] for one in own})
        sizes = np.histogram([one["area"] for one in own], [0, 32**2, 96**2, 1e9])[0]
        assert list(row["sizes"].values()) == sizes.tolist()
    charts, boxes = labels["histograms"], np.array([one["bbox"] for one in coco["annotations"]])
    sides = np.sqrt(boxes[:, 2] * boxes[:, 3])
    assert charts["box_side"]["counts"] == binned(sides, charts["box_side"])
    shares = [one["unoccluded"] for one in coco["annotations"]]
    assert charts["unoccluded"]["counts"] == binned(shares, charts["unoccluded"])
    dropped = gather(gather(load(folder, "annotations"), "images"), "dropped")
    assert labels["dropped"]["min_pixels"] == len(dropped) > 0
    assert labels["first_empty"] == [f"{frame:06}_sky" for frame in range(10)]
    assert "50% of the images have no label" in findings(figures)
    assert figures["previews"][:2] == ["previews/000000_near.png", "previews/000001_sky.png"]

    (folder / "annotations/000003.json").unlink()
    (folder / "previews/000000_near.png").write_bytes(b"no picture")
    run = report("--replay", 0)["run"]
    assert run["frames_read"] == 10
    damaged = [one["file"] for one in run["first_damaged"]]
    assert damaged == ["annotations/000003.json", "previews/000000_near.png"]


@pytest.mark.parametrize(
    "domain", ["surface", {"navmesh": {"reach": 0.01}}, {"grid": {"cell": 0.5}}]
)
def test_failed_attempts_are_mapped_where_there_is_no_ground(domain, make, report):
    half = block("floor", [-5, -5, -0.2], [5, 15, 0])
    make(
        scene(
            [half, block("post", [11, 0, -9], [12, 9, -8])],
            [{"box": [0.01] * 3}],
            domain=domain,
            collision="disabled",
        )
    )
    maps = report()["maps"]
    x, y = cell_centers(maps)
    failed, stood = (cells_of(maps, maps["all"][kind]) > 0 for kind in ("failed", "stood"))
    assert failed.sum() > 50 and maps["all"]["failed"]["off_map"] == 0
    assert 4 < x[failed].min() < 5.5 and 9.5 < x[failed].max() < 10.2 and x[stood].max() < 5.2
    assert y[failed].min() < 1 and y[failed].max() > 9


def test_a_population_that_fills_shows_its_bias_against_the_weights(make, report):
    pool = [{"name": "small", "box": [0.5, 0.5, 1]}, {"name": "large", "box": [3, 3, 1]}]
    make(scene(pool=pool, count="fill", attempts=10), frames=2)
    small, large = report()["populations"][0]["assets"]
    assert large["intended_share"] == 0.5 and large["is_short"] and not small["is_short"]


def test_a_sound_run_has_no_findings(make, report):
    make(scene(pool=[{"box": [0.2, 0.2, 1]}, {"box": [0.3, 0.3, 1]}]))
    figures = report()
    assert figures["findings"] == [] and "labels" not in figures
    assert [gap.split(",")[0] for gap in figures["left_out"]] == ["labels", "samples"]


def test_the_bytes_depend_on_neither_threads_nor_the_folder(make, populace, tmp_path):
    folder = make(yard(), "--write", "plan", frames=3)
    shutil.copytree(folder, tmp_path / "copy")
    populace("report", "out", "--threads", 1)
    populace("report", "copy", "--threads", 8, "-o", "new/folder/Page é.HTML")
    assert not list(tmp_path.glob("copy/report.*"))
    for ours, theirs in {"report.html": "Page é.HTML", "report.json": "Page é.json"}.items():
        assert (folder / ours).read_bytes() == (tmp_path / "new/folder" / theirs).read_bytes()


def test_a_report_leaves_the_run_sound(make, report, populace):
    make(scene(), "--shard", "0/2", frames=4)
    assert report()["run"]["frames_read"] == 2
    make(scene(), "--resume", frames=4)
    assert report()["run"]["frames_read"] == 4
    populace("verify", "out")
    populace("merge", "out", "-o", "joined")


def test_other_files_are_not_overwritten(make, populace):
    make(scene(), frames=1)
    assert (
        "scene.json: this is not" in populace("report", "out", "-o", "scene.html", status=2).stderr
    )
    assert "no run.json" in populace("report", ".", status=2).stderr


@pytest.mark.parametrize("shards, count", [([1], 3), ([0, 2], 3), ([0, 1, 2], 4), ([5], 70)])
def test_shards_are_told_from_gaps(shards, count, make, report):
    for shard in shards:
        make(scene(count=1), "--shard", f"{shard}/{count}", frames=420)
    figures = report("--replay", 0)
    assert (figures["run"]["shard_count"], figures["run"]["shards"]) == (count, shards)
    assert figures["totals"]["placed"] == 420 // count * len(shards)
    assert f"from {len(shards)} of {count} shards" in findings(figures)


def test_missing_and_damaged_manifests_are_named_and_left_out(make, report):
    folder = make(scene(count=5), frames=12)
    paths = sorted(folder.glob("manifests/*"))
    text = paths[1].read_text()
    paths[1].write_text(text[: len(text) // 2])
    paths[2].write_text(text)
    paths[3].write_text(paths[3].read_text().replace('"cube"', '"ball"'))
    paths[4].write_text(paths[4].read_text().replace('"placed": 5', '"placed": 4'))
    paths[5].write_text("[" * 100_000)
    paths[6].write_text("")
    for path in (paths[8], paths[10], paths[11]):
        path.unlink()
    figures = report()
    run = figures["run"]
    assert [one["file"] for one in run["first_damaged"]] == [
        f"manifests/{p.name}" for p in paths[1:7]
    ]
    assert "do not balance" in run["first_damaged"][3]["problem"]
    assert (run["frames_missing"], run["first_gaps"]) == (3, [[8, 9], [10, 12]])
    assert run["replayed"] == [0, 7, 9] and "shards" not in run
    assert figures["totals"]["placed"] == figures["maps"]["all"]["stood"]["points"] == 15
    assert "it has 9 of 12 frames" in findings(figures)

    shutil.rmtree(folder / "manifests")
    assert report()["run"]["frames_read"] == 0


def test_without_its_assets_the_manifests_are_still_counted(make, report, tmp_path):
    (tmp_path / "floor.obj").write_text(obj([(-9, -9, 0), (19, -9, 0), (19, 19, 0), (-9, 19, 0)]))
    make(scene([{"mesh": "floor.obj", "up": "z"}], count=70), frames=2)
    whole = report()
    (tmp_path / "moved").mkdir()
    (tmp_path / "floor.obj").rename(tmp_path / "moved/floor.obj")
    figures = report()
    assert "floor.obj" in figures["run"]["scene_problem"] and "--scene-folder" in findings(figures)
    assert figures["populations"] == whole["populations"]
    plan, failures = figures["left_out"][len(whole["left_out"]) :]
    assert "the plan" in plan and "failed attempts" in failures
    assert sum(figures["maps"]["all"]["stood"]["cells"]) == whole["totals"]["placed"]
    assert "failed" not in figures["maps"]["all"] and figures["refusals"][0]["advice"]
    assert report("--scene-folder", "moved") == whole


def test_frames_that_come_out_otherwise_are_not_mapped(make, report):
    record = make(scene(count=70), frames=2) / "run.json"
    record.write_text(record.read_text().replace('"attempts": 100', '"attempts": 50', 1))
    figures = report()
    assert figures["run"]["replayed"] == [] and "comes out otherwise" in findings(figures)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    webdriver = pytest.importorskip("selenium.webdriver")
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not program or not driver:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync" + (" no-sandbox" if os.geteuid() == 0 else "")
    for flag in [*flags.split(), f"user-data-dir={tmp_path_factory.mktemp('chromium')}"]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=webdriver.chrome.service.Service(driver), options=options) as one:
        yield one


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)"
    return browser.execute_script(script, selector)


def check_page(browser, folder):
    """It needs nothing from outside, and fits a desktop's and a phone's width."""
    browser.get((folder / "report.html").as_uri())
    for width in (1300, 380):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.get_log("browser") == [] and texts(browser, "script, link, iframe") == []
    assert browser.execute_script(
        "return [...document.images].every(one => one.naturalWidth && one.src.startsWith('data:'))"
        "&& [...document.links].every(one => document.querySelector(one.getAttribute('href')))"
    )


def test_names_stay_text_and_the_page_shows_the_figures(browser, make, report):
    folder = make(yard(lambda word: word + MARKUP), "--write", "preview")
    figures = report()
    check_page(browser, folder)
    crates = "crates" + MARKUP
    books = gather(load(folder), "populations", name=crates)
    sums = [f"{sum(one[key] for one in books):,}" for key in ("requested", "placed", "refused")]
    assert texts(browser, "#populations tr:nth-child(3) > *")[:4] == [crates, *sums]
    assert texts(browser, "#assets tbody th") == ["large" + MARKUP, "small" + MARKUP]
    assert set(texts(browser, "#maps polygon title")) == {"yard" + MARKUP, "gate" + MARKUP}
    assert crates in texts(browser, "#classes tbody th") and crates in texts(
        browser, "#refusals h3"
    )
    assert texts(browser, "#attention li a") == [one["text"] for one in figures["findings"]]
    change = figures["refusals"][0]["advice"][0]["changes"][0]
    assert texts(browser, "#refusals .key")[0] == change["key"]
    assert len(texts(browser, "#previews img")) == 10 and len(texts(browser, "#maps img")) == 8
    sample = browser.find_element("css selector", "#previews figure")
    narrow = sample.size["width"]
    sample.click()
    assert sample.size["width"] > 2 * narrow
    assert texts(browser, "#people .chart h3")[:2] == ["Age", "Height"]


def test_a_run_with_no_frames_yet_makes_a_page(browser, make, report):
    folder = make(yard(), "--write", "coco", frames=1)
    shutil.rmtree(folder / "manifests")
    figures = report()
    check_page(browser, folder)
    assert "it has 0 of 1 frame" in texts(browser, "#attention li a")[0]
    assert texts(browser, ".gaps li") == [f"Left out: {gap}." for gap in figures["left_out"]]


def test_hundreds_of_populations_and_assets_make_a_small_page(browser, make, report):
    pool = [{"name": f"{'long' * 200}{i}", "box": [0.2 + i / 200] * 3} for i in range(200)]
    others = [{"name": f"population {i}", "count": 2, "attempts": 3} for i in range(599)]
    many = scene(pool=pool[:3], before=others, name="箱" * 1000)
    many["pools"]["many"] = pool
    many["populations"][0].update(pool="many", count=30)
    folder = make(many, frames=2)
    figures = report("--replay", 1)
    check_page(browser, folder)
    assert len(figures["populations"]) == 600 and len(figures["populations"][0]["assets"]) == 200
    assert (folder / "report.html").stat().st_size < 2e6
    assert len(texts(browser, "#populations > div tbody tr")) == 25
    assert "The JSON has 100 more." in texts(browser, "#populations p")
