"""What can go wrong with a virtual table."""

from typing import NamedTuple


class Faults(NamedTuple):
    """Chances from 0 to 1, and rates for the whole table. The default is a perfect table."""

    miss: float = 0.0
    """The chance that a tag does not answer one read."""
    garble: float = 0.0
    """The chance that an inventory gives a tag's UID wrongly."""
    crosstalk: float = 0.0
    """The chance that a tag that is set down is faintly heard by a neighbouring antenna too."""
    lag: float = 0.0
    """The most seconds by which a change outside the focus is noticed late."""
    bad_frame: float = 0.0
    """The chance that a serial frame, in either direction, is lost, repeated or corrupted."""
    bursts_an_hour: float = 0.0
    """Bursts of up to 300 ms, in which an antenna reads nothing."""
    deafness_an_hour: float = 0.0
    """Reader failures. A reset cures half of them, and the rest last for up to 20 s."""
    resets_an_hour: float = 0.0
    """Restarts of a bridge."""


ROUGH = Faults(
    miss=0.06,
    garble=0.02,
    crosstalk=0.03,
    lag=1.0,
    bad_frame=0.01,
    bursts_an_hour=600,
    deafness_an_hour=12,
    resets_an_hour=6,
)
