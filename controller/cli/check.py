"""`hauntable check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from controller.cli._options import DataDir


def command(
    file: Annotated[Path, Argument(help="A config, a game's data file, or a monster pack.")],
    game: Annotated[
        str | None, Option(metavar="ID", help="The game of a data file, if that is not plain.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Validate a config, a game data file or a monster pack."""
    from controller.config import game_named
    from controller.config.checking import check_file
    from controller.config.gamedata.packs import check_pack, is_pack

    game = game and game_named(game)
    if is_pack(file):
        pack = check_pack(file, game)
        for warning in pack.warnings:
            print(f"Warning: {warning}")
        print(f"{file} is a valid monster pack, of {len(pack.monsters)}.")
        return
    verdict = check_file(file, game, data_dir)
    for warning in verdict.warnings:
        print(f"Warning: {warning}")
    print(f"{file} is a valid {verdict.what}.")
