"""`hauntable simulate`."""

from contextlib import ExitStack
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from controller.cli._options import DataDir, Json
from controller.rules.errors import BadInput

if TYPE_CHECKING:
    from controller.simulation.series import Totals


class HandsOption(StrEnum):
    tidy = "tidy"
    clumsy = "clumsy"


def command(
    game: Annotated[str, typer.Option(metavar="ID", help="Which game.")],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 1,
    players: Annotated[int, typer.Option(metavar="N", help="How many play.")] = 2,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the first game; then one up.")] = 1,
    hands: Annotated[
        HandsOption, typer.Option(help="How the pieces are moved.")
    ] = HandsOption.tidy,
    faults: Annotated[
        bool, typer.Option("--faults", help="Bad readers, a bad link and network, and restarts.")
    ] = False,
    misses: Annotated[
        bool, typer.Option("--misses", help="Of the faults, only 6% of reads missed.")
    ] = False,
    wiring: Annotated[str, typer.Option(metavar="NAME", help="full, rooms or none.")] = "full",
    data_dir: DataDir = None,
    json: Json = False,
) -> None:
    """Play whole games with simulated hands on a fake clock, and check every action."""
    import msgspec

    from controller.config.gamedata.loading import boards
    from controller.daemon.lock import lock_folder
    from controller.rules.catalogue import box, default_data, unknown
    from controller.simulation.archive import Archive
    from controller.simulation.series import Series, Totals, Trouble, play_all
    from controller.storage.journal import SqliteJournal

    chosen = box(game)
    stock = {name for board in boards(game, default_data(game)) for name in board.tables}
    if wiring not in stock:
        raise unknown(f"wiring of {game}", wiring, sorted(stock))
    if not chosen.fewest_players <= players <= len(chosen.seats):
        raise BadInput(f"--players must be {chosen.fewest_players} to {len(chosen.seats)}.")
    trouble: Trouble = "all" if faults else "misses" if misses else "none"
    series = Series(game, players, seed, wiring, hands is HandsOption.clumsy, trouble)
    totals = Totals()
    with ExitStack() as stack:
        archive = None
        if data_dir:
            stack.enter_context(lock_folder(data_dir))
            archive = Archive(stack.enter_context(SqliteJournal.open(data_dir)), game)
        for played in play_all(series, games):
            totals.add(played)
            if archive:
                archive.keep(played)
    typer.echo(msgspec.json.encode(totals) if json else _in_words(totals))
    if totals.failures:
        raise typer.Exit(1)


def _in_words(totals: "Totals") -> str:
    failures = (f"Seed {each.seed}: {each.finding}\n{each.story}\n\n" for each in totals.failures)
    return (
        f"{''.join(failures)}{totals.finished} of {totals.games} games finished, with "
        f"{totals.actions} actions in {totals.simulated_seconds / 3600:.1f} simulated hours.\n"
        f"{totals.false_actions} false actions, {totals.missed_actions} missed, and "
        f"{totals.bothers} times the table spoke up for nothing.\n"
        f"{totals.redone} hurried moves had to be made again.\nDigest {totals.digest}"
    )
