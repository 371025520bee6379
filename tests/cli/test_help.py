"""--help, --version and the shells' completion."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import PROGRAM

COMPLETIONS = {
    "ins": ["inspect"],
    "run scene.yaml --re": ["--resume"],
    "run --write rgb,co": ["rgb,coco"],
    "people --body m": ["makehuman", "mannequin"],
    "completion z": ["zsh"],
}


def test_the_version_is_the_projects(populace, root):
    version = re.search(r"Populace VERSION (\S+)", (root / "CMakeLists.txt").read_text())[1]
    assert populace("--version").stdout == f"populace {version}\n"


def test_each_command_has_an_example_that_uses_its_own_options(populace):
    overview = populace("--help").stdout
    commands = re.findall(r"^  (\w+)  ", overview.split("Commands:")[1], re.M)
    assert {"run", "studio", "completion"} < set(commands)
    for command in commands:
        options, example = populace(command, "--help").stdout.split("Example:\n")
        assert f"populace {command} " in example
        assert set(re.findall(r"--[a-z-]+", example)) <= set(re.findall(r"--[a-z-]+", options))
        assert max(map(len, (overview + options + example).splitlines())) <= 100


def in_shell(name, script, folder):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    path = f"{PROGRAM.parent}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "HOME": str(folder)}
    result = subprocess.run([name, "-c", script], cwd=folder, env=environment, capture_output=True)
    assert result.stderr == b""
    return [line.split("\t")[0] for line in result.stdout.decode().splitlines() if line]


@pytest.mark.parametrize(
    "typed, words", [*COMPLETIONS.items(), ("run sce", []), ("run --write = rgb,co", ["rgb,coco"])]
)
def test_bash_completes(tmp_path, typed, words):
    script = f"""source <(populace completion bash); COMP_WORDS=(populace {typed})
        COMP_CWORD={len(typed.split())}; _populace populace; printf '%s\\n' "${{COMPREPLY[@]}}" """
    assert in_shell("bash", script, tmp_path) == words


@pytest.mark.parametrize("typed, words", [*COMPLETIONS.items(), ("run sce", ["files"])])
def test_zsh_completes(tmp_path, typed, words):
    script = f"""compdef() {{ }}; _files() {{ echo files }}; _describe() {{ print -l -- ${{(P)2}} }}
        source <(populace completion zsh); words=(populace {typed}); CURRENT=$#words; _populace"""
    assert [line.split(":")[0] for line in in_shell("zsh", script, tmp_path)] == words


@pytest.mark.parametrize(
    "typed, words",
    [*COMPLETIONS.items(), ("run sce", ["scene.yaml"]), ("run --write=co", ["--write=coco"])],
)
def test_fish_completes(tmp_path, typed, words):
    (tmp_path / "scene.yaml").touch()
    script = f"populace completion fish | source; complete --do-complete 'populace {typed}'"
    assert in_shell("fish", script, tmp_path) == words


def test_an_unknown_shell_is_refused(populace):
    assert "did you mean 'bash'" in populace("completion", "bsh", status=2).stderr
