from structlog.testing import capture_logs

from controller.outputs.log.flapping import FREE_CHANGES, WINDOW_SECONDS, FlapLimiter


def test_an_hour_of_flapping_takes_a_few_lines():
    flapping = FlapLimiter()
    with capture_logs() as lines:
        allowed = [flapping.allows("The reader", second % 2 == 1, second) for second in range(3600)]
        assert flapping.allows("Another reader", False, 3599)
        flapping.summarise(flapping.wake_at())
    assert sum(allowed) == FREE_CHANGES
    assert len(lines) == 3600 / WINDOW_SECONDS
    assert sum(line["changes"] for line in lines) == 3600 - FREE_CHANGES
    assert "works now" in lines[-1]["event"]
    assert flapping.wake_at() is None
    assert flapping.allows("The reader", False, 3600 + WINDOW_SECONDS)
