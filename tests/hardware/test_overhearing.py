"""The presence filter, when calibration has found antennas that hear each other's places."""

from hardware.presence import Presence

MUTUAL = {"a": ["b"], "b": ["a"]}


def settle(overhears, *steps):
    """Each step is a time and what some antennas read from then. Returns each place of the tag."""
    presence, places = Presence("ab", 0, overhears), []
    for (time, reads), (end, _) in zip(steps, [*steps[1:], (99, {})], strict=True):
        for antenna, uids in reads.items():
            presence.report(antenna, uids, time)
        while (due := presence.wake_at()) is not None and due < end:
            if (snapshot := presence.poll(due)) and places[-1:] != [snapshot.tags.get("T")]:
                places.append(snapshot.tags.get("T"))
    return places


AT_A = (0, {"a": "T", "b": ""})


def test_a_figurine_is_not_held_by_a_neighbour_that_still_hears_it():
    assert settle({}, AT_A, (5, {"b": "T"})) == ["a"]
    assert settle({"a": ["b"]}, AT_A, (5, {"b": "T"})) == ["a", "b"]


def test_a_tag_that_could_be_at_either_is_at_neither_until_it_is_on_a_mark():
    assert settle(MUTUAL, AT_A, (5, {"b": "T"}), (10, {"a": ""})) == ["a", None, "b"]


def test_a_neighbour_that_is_read_first_does_not_get_the_tag():
    steps = (0, {"a": "", "b": ""}), (5, {"a": "T"}), (6.1, {"b": "T"})
    assert settle({"a": ["b"]}, *steps) == [None, "b"]


def test_a_neighbour_does_not_get_the_tag_of_a_reader_that_dies():
    assert settle({"b": ["a"]}, (0, {"a": "T", "b": "T"}), (5, {"a": None})) == ["a"]
