"""`hauntable check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from controller.cli._options import DataDir


def command(
    file: Annotated[Path, Argument(help="A config, a game's data file, or a monster pack.")],
    game: Annotated[
        str | None, Option(metavar="ID", help="The game of a data file, if that is not obvious.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Validate a config, a game data file or a monster pack."""
    from controller.config import game_named
    from controller.config.checking import check_file
    from controller.config.gamedata.packs import check_pack, is_pack
    from controller.rules.catalogue import default_data, failures
    from controller.rules.errors import BadInput

    for failure in failures():
        print(f"Warning: {failure}")
    game = game and game_named(game)
    if is_pack(file):
        pack = check_pack(file, game)
        for warning in pack.warnings:
            print(f"Warning: {warning}")
        print(f"{file} is a valid monster pack, of {len(pack.monsters)}.")
        return
    if game and not default_data(game):
        raise BadInput(f"{game} has no data files. To check a config, leave out --game.")
    checked = check_file(file, game, data_dir)
    for warning in checked.warnings:
        print(f"Warning: {warning}")
    print(f"{file} is a valid {checked.what}.")
