"""Computer players have no hands. On a simulated table, these are theirs."""

from controller.simulation.chores import fixes
from controller.simulation.table import SimulatedTable
from controller.table.core import Table
from controller.table.views import PublicView


class BotHands:
    """Deals when only bots play, and does the chores of a bot's turn and of its own pieces."""

    def __init__(self, simulated: SimulatedTable) -> None:
        self._simulated = simulated
        self._last: PublicView | None = None

    def help(self, table: Table, view: PublicView, now: float) -> None:
        """Call with each new view."""
        last, self._last = self._last or view, view
        bots = {player.seat for player in view.players if player.control == "bot"}
        if view.stage == "dealing":
            if len(bots) == len(view.players) and (last is view or last.stage != "dealing"):
                self._simulated.deal(table, now)
        elif bots and view.stage in ("playing", "over"):
            # A chore that the end of a turn brings comes together with the next player's turn.
            is_bots_turn = view.turn in bots or last.turn in bots
            theirs = {place.id for place in table.board.places if place.seat in bots}
            lying = self._simulated.pieces
            chores = [
                (piece, place)
                for piece, place in fixes(table, lying, faults=False)
                if is_bots_turn or piece.kind in bots or theirs & {place, lying[piece]}
            ]
            self._simulated.move_all(chores, now)
