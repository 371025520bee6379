"""What ./dev installs, and when it asks for root, on made-up systems."""

import os
import shutil
import subprocess

import pytest


@pytest.fixture
def set_up(root, tmp_path):
    """Runs `./dev test` up to its build, as a user, on a system that lacks `missing`."""

    def run(programs, missing=()):
        for name in "dirname", "grep", "env":
            (tmp_path / name).symlink_to(shutil.which(name))
        bodies = {
            "dpkg-query": f'case " {" ".join(missing)} " in *" $4 "*) ;; *) echo installed;; esac',
            "apt-cache": "exit 100",
            "apt-get": 'echo "apt-get $*" >&2',
            "sudo": 'echo sudo >&2; "$@"',
            "npm": "",
            "cmake": "echo building >&2; exit 1",
        }
        for name in [*programs, "npm", "cmake"]:
            (tmp_path / name).write_text(f"#!/bin/sh\n{bodies[name]}\n")
            (tmp_path / name).chmod(0o755)
        # Bash takes its idea of the user from the environment, if that has one.
        environment = {**os.environ, "PATH": str(tmp_path), "EUID": "1000"}
        command = ["/bin/bash", root / "dev", "test"]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stderr

    return run


DEBIAN = ["dpkg-query", "apt-cache", "apt-get"]


def test_asks_for_nothing_when_all_that_apt_offers_is_there(set_up):
    assert set_up([*DEBIAN, "sudo"], missing=["clang-tidy-22"]) == "building\n"


def test_names_what_it_installs_before_it_uses_sudo(set_up):
    lines = set_up([*DEBIAN, "sudo"], missing=["g++", "zsh"]).splitlines()
    assert lines[:2] == ["Installing Debian packages with sudo: g++ zsh", "sudo"]
    assert lines[-2].endswith("--no-install-recommends g++ zsh") and lines[-1] == "building"


def test_without_sudo_it_gives_the_command(set_up):
    assert set_up(DEBIAN, missing=["g++"]).endswith("install --no-install-recommends g++\n")


def test_elsewhere_it_lists_what_is_needed_and_goes_on(set_up):
    printed = set_up([])
    assert " libembree-dev " in printed and "?" not in printed and printed.endswith("building\n")
