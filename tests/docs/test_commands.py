"""Each `hauntable` line in the manual is parsed by the real CLI, and run if it can be here."""

import importlib
import re
import shlex
import shutil
from functools import wraps
from pathlib import Path

import pytest

from controller.cli import command_names
from tests.daemons import free_port
from tests.docs.manual import PAGES, Page, name_of, page_called
from tests.programs import ROOT

NEED_HARDWARE = ("doctor", "enrol", "flash")
MAKE_THEIR_FILE = ("init", "print", "report")
# This page's commands need its example game, so test_adding_a_game.py runs them instead.
OWN_TEST = "adding-a-game.md"


def arguments_of(command):
    """What a shell command gives `hauntable`, or None if it runs something else."""
    program, *rest = command
    if program == "sudo":
        return arguments_of(rest[2:] if rest[:1] == ["-u"] else rest)
    if re.match(r"[A-Z_]+=", program):
        return arguments_of(rest) if rest else None
    if command[:2] == ["make", "run"]:
        given = (word.removeprefix("ARGS=") for word in rest if word.startswith("ARGS="))
        return ("run", *shlex.split(next(given, "")))
    return tuple(rest) if Path(program).name == "hauntable" else None


def lines_of(page):
    """Each line's arguments, and whether it is for an installed table."""
    found = ((arguments_of(command), command[0] == "sudo") for command in page.commands())
    return [line for line in found if line[0]]


def can_run(arguments, installed):
    """False if a line needs hardware, an installed table, or a file that the reader supplies."""
    if installed or arguments[0] in NEED_HARDWARE:
        return False
    if any(re.search(r"^[/~]|[$*…]|^[A-Z]+$", word) for word in arguments):
        return False
    files = [word for word in arguments if re.search(r"\.[a-z]+$", word)]
    if arguments[0] in MAKE_THEIR_FILE and "--config" not in arguments:
        return True
    return all(Path(file).exists() for file in files)


def with_flag(arguments, flag, value):
    """The arguments with another value for a flag, if they have it."""
    before = ("", *arguments)
    return tuple(str(value) if before[n] == flag else word for n, word in enumerate(arguments))


LINES = sorted({arguments for page in PAGES for arguments, _ in lines_of(page)})
# A `run` with a config is left out, since it would open that table's ports and pins.
SIMULATED = [each for each in LINES if each[0] == "run" and "--config" not in each]


@pytest.fixture
def parse(cli, monkeypatch):
    """Runs the CLI up to the point where the command would begin."""
    for name in command_names():
        module = importlib.import_module(f"controller.cli.{name}")
        monkeypatch.setattr(module, "command", wraps(module.command)(lambda **_: None))
    return cli


@pytest.mark.parametrize("arguments", LINES, ids=" ".join)
def test_the_cli_takes_each_line(parse, arguments):
    ran = parse(*arguments)
    assert ran.code == 0, ran.err


def test_a_wrong_line_is_noticed(parse, tmp_path):
    (tmp_path / "a.md").write_text(
        "```sh\n"
        "sudo -u hauntable A=1 /opt/bin/hauntable replay \\\n  --lsit > out  # hauntable fly\n"
        "journalctl -u hauntable | less && make run ARGS='--port many'\n"
        "```"
    )
    lines = [arguments for arguments, _ in lines_of(Page(tmp_path / "a.md"))]
    assert lines == [("replay", "--lsit"), ("run", "--port", "many")]
    assert [parse(*arguments).code for arguments in lines] == [2, 2]


@pytest.mark.parametrize(
    "page", [each for each in PAGES if lines_of(each) and each.name != OWN_TEST], ids=name_of
)
def test_a_pages_lines_run_in_order(cli, monkeypatch, tmp_path, page):
    """Runs them in a linked checkout, with a sample journal. `--games` is cut to 1."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    for folder in ("controller", "docs", "tests"):
        Path(folder).symlink_to(ROOT / folder)
    (data := tmp_path / "state" / "hauntable").mkdir(parents=True)
    shutil.copy(ROOT / "tests/samples/journal-1.sqlite3", data / "journal.sqlite3")
    for arguments, installed in lines_of(page):
        if arguments[0] != "run" and can_run(arguments, installed):
            ran = cli(*with_flag(arguments, "--games", 1))
            assert ran.code == 0, f"hauntable {shlex.join(arguments)}\n{ran.out}{ran.err}"


@pytest.mark.parametrize(
    "arguments",
    [each for each in SIMULATED if each not in (a for a, _ in lines_of(page_called(OWN_TEST)))],
    ids=" ".join,
)
def test_each_simulated_table_starts(start_daemon, arguments):
    """On loopback, at ports that are free."""
    daemon = start_daemon(*with_flag(arguments, "--mqtt-port", free_port())[1:])
    assert daemon.get("/table")[0] == 200


def test_commands_and_flags_in_the_text_exist(cli):
    helps = {
        name: re.sub(r"\x1b\[[\d;]*m", "", cli(name, "--help").out) for name in command_names()
    }
    flags = {name: set(re.findall(r"--[a-z-]+", text)) for name, text in helps.items()}
    wrong = [
        f"{each.name}: {span}"
        for each in PAGES
        for span in each.spans()
        if (named := re.match(r"hauntable ([a-z]+)(?: |$)", span))
        and not (named[1] in flags and flags[named[1]].issuperset(re.findall(r"--[a-z-]+", span)))
    ]
    assert wrong == []


def test_make_has_each_target_that_is_named():
    targets = re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    commands = [c for each in PAGES for c in (*each.commands(), *map(str.split, each.spans()))]
    named = {word for c in commands if c[:1] == ["make"] for word in c[1:2] if word.isalpha()}
    assert named <= set(targets)
