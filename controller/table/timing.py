"""Times at which something is due. None means that nothing is."""


def earliest(*times: float | None) -> float | None:
    soonest = None
    for time in times:
        if time is not None and (soonest is None or time < soonest):
            soonest = time
    return soonest


def is_due(time: float | None, now: float) -> bool:
    return time is not None and time <= now
