"""Helpers for times to wake at, where None means never."""


def earliest(*times: float | None) -> float | None:
    soonest = None
    for time in times:
        if time is not None and (soonest is None or time < soonest):
            soonest = time
    return soonest


def is_due(time: float | None, now: float) -> bool:
    return time is not None and time <= now
