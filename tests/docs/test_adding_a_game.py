"""The guide's commands. tests/test_install.py runs its `pip install`, and plays in a browser."""

import os
import subprocess

from tests.daemons import HAUNTABLE
from tests.docs.manual import page_called
from tests.programs import ROOT
from tests.rules.packages import add_entry_points


def test_the_examples_stories_pass_and_its_games_finish(tmp_path):
    add_entry_points(tmp_path, "creaky-stairs = creaky_stairs:BOX")
    env = os.environ | {"PYTHONPATH": f"{tmp_path}:{ROOT / 'docs/example'}"}
    _, *commands, _ = page_called("adding-a-game.md").commands()
    output = ""
    for program, *arguments in commands:
        assert program == "hauntable"
        ran = subprocess.run(
            [*HAUNTABLE, *arguments], cwd=ROOT, env=env, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        output += ran.stdout
    assert "3 passed, 0 failed" in output
    assert output.count("3 of 3 games finished") == output.count("0 false actions, 0 missed") == 2
