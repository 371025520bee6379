"""Whom the studio answers, which files it touches, and what it says of a scene."""

import hashlib
import json
import os
import socket
from pathlib import Path

import pytest
from studio_client import Studio, home, open_studio, studio  # noqa: F401

FLOOR = {"name": "floor", "box": {"min": [0, 0, -1], "max": [10, 10, 0]}}
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"


def scene_with(asset={"box": [1, 1, 1]}, **rules):
    return {
        "version": 1,
        "environment": [FLOOR],
        "pools": {"things": [asset]},
        "zones": {
            "all": {"box": {"min": [0, 0, -1], "max": [10, 10, 3]}},
            "west": {"box": {"min": [0, 0, -1], "max": [5, 10, 3]}},
        },
        "populations": [{"name": "things", "pool": "things", "zone": "all", "count": 5, **rules}],
    }


def view(studio, scene, status=200, **more):
    request = {"file": "scene.json", "text": json.dumps(scene), "frame": 0, **more}
    return studio.ask("/api/scene/frame", request, status)


def save(studio, name, text="version: 1\n", stamp="", status=200):
    return studio.ask("/api/save", {"name": name, "text": text, "stamp": stamp}, status)


def test_it_listens_on_loopback_alone(studio):
    port = f":{studio.address.port:04X}"
    tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
    rows = [row.split() for table in tables for row in table.splitlines()]
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [
        "0100007F" + port
    ]


def test_a_port_in_use_is_an_error(studio, populace):
    assert "is it in use?" in populace("studio", "--port", studio.address.port, status=1).stderr


@pytest.mark.parametrize("place, words", [("no/scene.yaml", "no such folder"), ("a.glb", ".yaml")])
def test_a_wrong_place_is_bad_input(populace, place, words):
    assert words in populace("studio", place, status=2).stderr


def test_every_request_needs_this_studios_token(studio, open_studio, home):
    other = open_studio().address.query
    for query in ["", "token=", studio.address.query[:-1], studio.address.query + "0", other]:
        stranger = Studio(f"http://{studio.address.netloc}/?{query}")
        for path in ["/", "/main.js", "/api/about", "/api/nothing"]:
            stranger.ask(path, status=403)
        save(stranger, "a.yaml", status=403)
    assert list(home.iterdir()) == []


def test_host_and_origin_must_be_its_own(studio):
    port = studio.address.port
    for host in ["example.test", f"example.test:{port}", "127.0.0.1", f"localhost.test:{port}"]:
        assert studio.send("/", headers={"Host": host}).status == 403
    for origin in ["null", "http://example.test", f"http://127.0.0.1:{port + 1}"]:
        assert studio.send("/api/save", {}, {"Origin": origin}).status == 403
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert "default-src 'none'" in studio.send("/", headers=own).headers["Content-Security-Policy"]


def test_large_and_malformed_requests_are_refused_and_it_goes_on(studio):
    assert studio.send("/api/save", b" " * (9 << 20)).status == 413
    assert studio.send("/api/save", iter([b"{}"])).status == 411
    assert studio.send("/api/save", b"{}", {"Content-Encoding": "gzip"}).status == 415
    assert studio.send("/api/save", b"{}", {"Content-Type": "text/plain"}).status == 415
    assert studio.send("/api/save", b"{}", method="PUT").status == 405
    assert studio.send("/" + "a" * 8000, b"{}").status == 404
    assert studio.send("/", headers={"Range": "bytes=" + "1-2," * 2000 + "3-4"}).status == 200
    for body in [b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"name": {}}']:
        assert studio.send("/api/save", body).status == 400
    with socket.create_connection((studio.address.hostname, studio.address.port), 60) as line:
        line.sendall(b"GET /" + b"a" * (1 << 20))
        assert not line.recv(100).startswith(b"HTTP/1.1 200")
    assert studio.ask("/api/about")["scene"] == ""


def test_files_outside_the_folder_are_neither_read_nor_written(studio, home, tmp_path, contents):
    (tmp_path / "secret.yaml").write_text("secret: 1\n")
    (tmp_path / "home2").mkdir()
    (home / "link.yaml").symlink_to("../secret.yaml")
    (home / "up").symlink_to("..")
    before = contents(tmp_path)
    stamp = hashlib.sha256(b"secret: 1\n").hexdigest()
    names = ["../secret.yaml", f"{tmp_path}/secret.yaml", "link.yaml", "up/secret.yaml"]
    names += ["no/../up/secret.yaml", "../home2/new.yaml", "up/new/a.yaml", "../secret.yaml\0.yaml"]
    for name in names:
        assert "outside" in studio.ask("/api/file", status=400, name=name)["error"]
        assert "outside" in save(studio, name, stamp=stamp, status=400)["error"]
    assert ".yaml" in save(studio, ".bashrc", status=400)["error"]
    assert studio.ask("/api/files", extensions="yaml") == []
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "asset",
    [
        {"mesh": "../a.obj"},
        {"mesh": "../missing.obj"},
        {"person": {"preset": "../a.json"}},
        {"person": {"catalog": "../a.json"}},
        {"person": {"conditions": "../a.yaml"}},
        {"person": {"poses": ["../*.bvh"]}},
    ],
)
def test_a_scene_cannot_reach_outside_the_folder(studio, tmp_path, asset):
    (tmp_path / "a.obj").write_text(TRIANGLE)
    assert "--allow" in view(studio, scene_with(asset), 400)["error"]


def test_a_mesh_cannot_reach_outside_the_folder(studio, home, tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl red\nKd 1 0 0\n")
    (home / "a.obj").write_text("mtllib ../a.mtl\nusemtl red\n" + TRIANGLE)
    reply = view(studio, scene_with({"mesh": "a.obj"}, count=1))
    [surface] = reply["models"][reply["content"]["models"][0]]["surfaces"]
    assert surface["color"][1] > 0 and "a.mtl" in "".join(reply["content"]["warnings"])
    (home / "b.mtl").write_text("newmtl red\nmap_Kd ../a.png\n")
    (home / "b.obj").write_text("mtllib b.mtl\nusemtl red\n" + TRIANGLE)
    textured = view(studio, scene_with({"mesh": "b.obj"}, count=1))
    for one in (reply, textured):
        [warning] = one["content"]["warnings"]
        assert "may not be read" in warning and "--allow" in warning


def test_allowed_folders_are_only_read(open_studio, home, tmp_path):
    for folder in [tmp_path / "props", home / "library"]:
        folder.mkdir()
        (folder / "a.obj").write_text(TRIANGLE)
    studio = open_studio("--allow", "props", "--allow", "home/library")
    view(studio, scene_with({"mesh": "../props/a.obj"}))
    view(studio, scene_with({"mesh": f"{tmp_path}/props/../a.obj"}), 400)
    save(studio, "../props/a.yaml", status=400)
    assert "only read" in save(studio, "library/a.yaml", status=400)["error"]


def test_saving_needs_the_stamp_of_what_is_on_disk(studio, home):
    first = save(studio, "new é/a.YAML", "\ufeffa: é\r\n")["stamp"]
    path = home / "new é/a.YAML"
    assert path.read_bytes() == "\ufeffa: é\r\n".encode()
    assert studio.ask("/api/file", name="new é/a.YAML") == {
        "text": "\ufeffa: é\r\n",
        "stamp": first,
    }
    save(studio, "new é/a.YAML", status=409)
    save(studio, "missing/../new é/a.YAML", status=409)
    path.write_text("theirs: 1\n")
    path.chmod(0o640)
    theirs = save(studio, "new é/a.YAML", stamp=first, status=409)["stamp"]
    assert path.read_text() == "theirs: 1\n"
    (home / "link.yaml").symlink_to(path)
    last = save(studio, "link.yaml", "mine: 1\n", theirs)["stamp"]
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("mine: 1\n", 0o640)
    path.chmod(0o440)
    assert "read-only" in save(studio, "link.yaml", stamp=last, status=400)["error"]


def test_files_that_saving_would_damage_or_that_would_hang_are_not_opened(studio, home):
    (home / "old.yaml").write_bytes("# é\n".encode("latin-1"))
    os.mkfifo(home / "pipe.yaml")
    assert "UTF-8" in studio.ask("/api/file", status=400, name="old.yaml")["error"]
    assert "name a file" in studio.ask("/api/file", status=400, name="pipe.yaml")["error"]


def test_the_frame_is_that_of_run_and_failures_lie_where_they_failed(studio, populace, tmp_path):
    scene = scene_with(exclude=["west"], count=12, orientation="preserve")
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    populace("run", "scene.json", "-o", "out", "--frames", "3:4")
    shown = view(studio, scene, frame=3)["content"]
    assert shown["manifest"] == json.loads((tmp_path / "out/manifests/000003.json").read_text())
    points = {failure["reason"]: failure["points"] for failure in shown["failures"]}
    rejections = shown["manifest"]["populations"][0]["rejections"]
    assert {reason: len(found) for reason, found in points.items()} == rejections
    assert all(x < 5.5 and z == 0 for x, _, z in points["excluded"])


def test_models_are_sent_once_and_follow_their_files(studio, home):
    (home / "a.obj").write_text(TRIANGLE)
    scene = scene_with({"mesh": "a.obj"})
    known = list(view(studio, scene)["models"])
    assert len(known) == 2 and view(studio, scene, known=known)["models"] == {}
    (home / "a.obj").write_text(TRIANGLE.replace("v 1 0 0", "v 2 0 0"))
    os.utime(home / "a.obj", (1, 1))
    assert len(view(studio, scene, known=known)["models"]) == 1


def test_a_huge_frame_is_shown_in_part_and_says_so(studio):
    shown = view(studio, scene_with(count=50_001, collision="disabled"))["content"]
    assert shown["warnings"] == ["the view shows the first 50,000 of 50,001 placements"]
    assert len(shown["model_of"]) == 50_000
