"""The moved pieces, with the look-ups that `explain` and `collecting` share."""

from collections.abc import Collection

from controller.games.finders_creepers.choices import label
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import DISCARD, State, at_large, tray_of
from controller.rules.pieces import Difference, Objection, Reading, Shift
from controller.rules.play import Action

Interpretation = Reading | Objection


class MovedPieces:
    """A `Difference`, and the position that it is read in.

    `figurine` is the current hunter's shift, if it has moved. `walked_to` is the new space where a
    reader sees it.
    """

    def __init__(self, ruleset: Ruleset, state: State, difference: Difference) -> None:
        self.ruleset = ruleset
        self.state = state
        self.shifts, self.blind = difference
        self.may_be_at = difference.may_be_at
        self.hunter = ruleset.hunter(state, state.turn)
        self.trays = {tray_of(hunter.seat): hunter for hunter in state.hunters}
        self.sees_all_tiles = self.blind.isdisjoint((DISCARD, *self.trays, *ruleset.rooms))
        """Every place for tiles has a reader, so an unseen tile must be in a hand."""
        self.figurine = next((shift for shift in self.shifts if shift.kind == state.turn), None)
        seen_at = self.figurine.target if self.figurine else None
        self.walked_to = seen_at if seen_at != self.hunter.at else None

    def landings(self, shift: Shift, places: Collection[str]) -> list[str]:
        """Where a piece is seen to be, or else those of `places` where it could be unseen."""
        if shift.target:
            return [shift.target]
        return [place for place in places if place in self.blind]

    def catchable(self, tile: str) -> bool:
        """Whether the current hunter could spend this tile on a catch."""
        free = at_large(self.state)
        monsters = self.ruleset.catches(self.hunter.tray)
        return any(monster in free and tile in self.ruleset.combos[monster] for monster in monsters)


def reading(action: Action, *shifts: Shift, **more: str) -> Reading:
    """One action that accounts for the shifts, with the question that the table would ask."""
    return Reading((action,), shifts, label("ask", action, seat=action.seat, **more))
