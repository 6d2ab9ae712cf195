from controller.pipeline.dropouts import LATEST_KEPT, Dropout, find_dropouts, read_dropouts
from controller.storage.raw_events import RawEvent, RawEvents


def events(*lines):
    """Each is a time, an antenna, and a letter for each tag."""
    return [RawEvent(time, at, None if tags is None else tuple(tags)) for time, at, tags in lines]


def test_a_reader_s_outages_are_listed_also_one_that_has_not_ended():
    found = find_dropouts(
        events((0, "a", "XY"), (5, "a", None), (8, "a", "XY"), (20, "a", "X"), (20.1, "a", ""))
    )
    assert found.readers["a"].latest == [
        Dropout("no-answer", "a", 5, 3),
        Dropout("all-tags", "a", 20.1, None),
    ]
    assert found.tags == {}


def test_ordinary_moves_are_no_dropouts():
    stack_moved = ((0, "a", "XY"), (1, "a", ""), (2, "b", "XY"))
    one_by_one = ((3, "b", "X"), (5, "b", ""), (30, "b", "XY"))
    read_first_where_it_lands = ((40, "a", "XY"), (40.1, "b", ""))
    found = find_dropouts(events(*stack_moved, *one_by_one, *read_first_where_it_lands))
    assert (found.readers, found.tags) == ({}, {})


def test_a_flickering_tag_s_history_is_bounded_and_comes_from_the_data_folder(tmp_path):
    raw = RawEvents(tmp_path)
    for second in range(100):
        for event in events((second, "a", "XY"), (second + 0.75, "a", "X")):
            raw.add(event)
    raw.flush()
    ((uid, history),) = read_dropouts(tmp_path).tags.items()
    assert (uid, history.count, len(history.latest)) == ("Y", 99, LATEST_KEPT)
    assert history.latest[-1] == Dropout("flicker", "a", 98.75, 0.25)
