"""`hauntable story`."""

from pathlib import Path
from typing import Annotated

import typer

from controller.rules.errors import BadInput


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Story files.")],
) -> None:
    """Play stories through the real referee and rules, on a fake clock."""
    from controller.simulation.stories.runner import play
    from controller.simulation.stories.script import parse
    from controller.storage.files import read_text

    stories = []
    for file in files:
        if not (found := parse(read_text(file))):
            raise BadInput(f"{file} holds no story. Begin each with a line `story TITLE`.")
        stories += [(file, story) for story in found]
    failures = []
    for file, story in stories:
        if failure := play(story):
            failures.append(failure)
            typer.echo(f"{file}:{failure.line}: {story.title}: {failure.message}")
    typer.echo(f"{len(stories) - len(failures)} passed, {len(failures)} failed")
    if failures:
        raise typer.Exit(2 if any(failure.mistake for failure in failures) else 1)
