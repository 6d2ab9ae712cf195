from controller.rules.play import TABLE, Action, Deadline
from controller.table.deadline import DeadlineTimer


def test_a_stopped_timer_shows_no_countdown_and_goes_on_with_the_time_that_it_had_left():
    timer = DeadlineTimer(Deadline(key="dice", seconds=15, action=Action(TABLE, "expire")), 100)
    timer.set_running(False, 105)
    timer.set_running(False, 200)
    assert (timer.due_at(settling=False), timer.countdown(200)) == (None, None)
    timer.set_running(True, 300)
    timer.set_running(True, 302)
    assert (timer.due_at(settling=False), timer.countdown(304).left) == (310, 6)
