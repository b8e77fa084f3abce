"""What all commands share: help, exit status, pipes and doing without Qt."""

import os
import re
import sys
from pathlib import Path

import pytest

from qtmines import __version__
from qtmines.cli.parser import commands, parse
from qtmines.formats.files import serialise
from tests.cli.program import run
from tests.shared import ROOT
from tests.solver.coaching import played

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's displays or devices")


def help_of(capsys, *words):
    with pytest.raises(SystemExit, match=r"^0$"):
        parse([*words, "--help"])
    return capsys.readouterr().out


def test_version():
    done = run("--version")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"qtmines {__version__}\n", "")


def test_help_lists_every_command():
    done = run("--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"^  ([a-z-]+)  ", done.stdout.split("commands:")[1], re.M) == [*commands()]


@pytest.mark.parametrize("words", [[], *([command] for command in commands())], ids=str)
def test_the_manual_names_every_command_and_option(words, capsys):
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    options = set(re.findall(r"--[a-z-]+", help_of(capsys, *words)))
    assert options <= set(re.findall(r"--[a-z-]+", manual))
    assert " ".join(["qtmines", *words]) in manual


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--colour", "unknown arguments: --colour"),
        ("analyze a.mine", "'analyze' is not one of console, generate, analyse"),
        ("help", "'help' is not one of"),
        ("console --level hard", "'hard' is not one of"),
        ("console --level expert --mines 5", "either --level, or --size and --mines"),
        ("--size 9x9", "go together"),
        ("generate --size 9 --mines 5", "not WIDTHxHEIGHT"),
        ("generate --start 3", "not ROW,COL"),
        ("generate --count 0", "from 1 up"),
        ("generate --seed -1", "from 0 up"),
        ("generate --mode fair --grade easy", "--grade is for --mode no-guess"),
        ("autoplay", "missing arguments: --games"),
        ("info", "missing arguments: FILE"),
        ("convert a.mbf", "missing arguments: OUT"),
        ("history --json --csv", "does not go with"),
    ],
)
def test_wrong_usage_names_its_cause_and_exits_with_2(words, cause, capsys):
    with pytest.raises(SystemExit, match=r"^2$"):
        parse(words.split())
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err.splitlines()[-1]) == ("", True)


def test_the_process_exits_with_2_too():
    assert run("generate", "--count", "x").returncode == 2


@pytest.mark.parametrize("words", ["--json info a b", "info a --json b", "info --json -- a b"])
def test_options_may_come_anywhere(words):
    assert parse(words.split()) == parse(["info", "a", "b", "--json"])


def test_after_two_hyphens_every_word_is_a_file():
    assert parse(["info", "--", "-a.mbf", "info"]).files == [Path("-a.mbf"), Path("info")]
    assert parse(["--", "info"]).file == Path("info")


def test_a_file_is_not_taken_for_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board").touch()
    for name in ("board", "./info", "missing.mbf"):
        assert (parse([name]).command, parse([name]).file) == (None, Path(name))


@pytest.mark.parametrize("command", [[], ["console"]], ids=str)
def test_as_many_mines_as_cells_is_refused_with_the_range(command):
    done = run(*command, "--size", "3x3", "--mines", 9)
    assert (done.returncode, done.stderr) == (
        1,
        "qtmines: A 3x3 board takes 1 to 8 mines, not 9.\n",
    )


@on_linux
@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "xcb"}], ids=["seen", "seen by Qt"])
def test_with_no_display_the_window_points_to_the_console(variables):
    done = run(variables=variables)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("qtmines: The window cannot open")
    assert done.stderr.endswith("run: qtmines console\n")


@pytest.mark.skipif(sys.platform == "win32", reason="reports a closed pipe as an invalid argument")
@pytest.mark.parametrize("words", ["--help", "console", "history", "generate --count 999999"])
def test_a_closed_pipe_ends_a_command_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = run(*words.split(), stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


@on_linux
@pytest.mark.parametrize("words", ["--version", "generate"])
def test_output_to_a_full_disk_is_reported(words):
    with Path("/dev/full").open("w") as full:
        done = run(words, stdout=full)
    assert done.returncode == 1
    assert re.fullmatch("qtmines: .*No space left on device\n", done.stderr)


def test_a_terminal_that_knows_only_ascii_is_served():
    done = run("console", typed="1\nh\n", variables={"PYTHONIOENCODING": "ascii", "LANGUAGE": "de"})
    assert (done.returncode, done.stderr, done.stdout.isascii()) == (0, "", True)


@pytest.mark.parametrize(
    "words",
    [
        "--version",
        "console",
        "generate --mode no-guess",
        "analyse a.evf",
        "autoplay --games 1",
        "info a.evf",
        "convert a.evf a.mbf",
        "review a.evf",
        "history",
    ],
)
def test_no_command_imports_qt(words, tmp_path):
    (tmp_path / "a.evf").write_bytes(serialise(played(["*..", "..."], "open 1 0"), ".evf"))
    variables = {"PYTHONPROFILEIMPORTTIME": "1"}
    done = run(*words.split(), typed="1\n5 5\nh\n", variables=variables, cwd=tmp_path)
    assert (done.returncode, "qtmines.core" in done.stderr) == (0, True)
    assert not re.search("PySide6|shiboken6", done.stderr)


def test_windows_way_to_ask_for_help():
    assert run("/?").stdout == run("--help").stdout
    assert run("info", "/?").stdout.startswith("usage: qtmines info")


def test_wildcards_are_expanded_where_the_shell_does_not(tmp_path):
    folder = tmp_path / "games [old]"
    folder.mkdir()
    for name in ("b.mine", "a.mine", "c.txt"):
        (folder / name).write_text("2x1x1\n1H\n")
    found = [folder / "a.mine", folder / "b.mine"]
    assert parse(["info", str(folder / "*.mine"), "--json"]).files == found
    assert parse(["import", str(folder / "?.mine")]).paths == found
    done = run("info", folder / "*.avf")
    assert done.returncode == 1 and "*.avf" in done.stderr
