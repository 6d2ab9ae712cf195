"""How one simulated game went."""

from typing import NamedTuple


class GameResult(NamedTuple):
    """`failure` is the first thing that went wrong, and `story` tells it again.

    - `bothers`: the times that a table which was right asked for something.
    - `redone`: the hurried drafts that had to be made again.
    - `stuck`: following the table's guidance did not bring play back.
    - `taps`: the players' taps and presses, without those that only open or close a reveal.
    - `untapped`: the moves that no reader could see and nobody tapped, which were put back.
    """

    finished: bool
    actions: int
    false_actions: int
    missed_actions: int
    bothers: int
    redone: int
    seconds: float
    digest: str
    stuck: bool
    turns: int
    taps: int
    failure: str | None = None
    story: str = ""
    untapped: int = 0
