from controller.storage.raw_events import FILE_NAMES, RawEvent, RawEvents, read_raw


def event(number):
    return RawEvent(number, "main:0", ("E004010812345678",))


def test_nothing_is_written_while_nothing_happens(tmp_path):
    RawEvents(tmp_path).flush()
    assert list(tmp_path.iterdir()) == []


def test_only_the_latest_events_are_kept(tmp_path):
    raw = RawEvents(tmp_path, half_limit=2000)
    for number in range(1000):
        raw.add(event(number))
        if number < 500:
            raw.flush()
    raw.flush()
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 4000
    assert read_raw(tmp_path)[-5:] == [event(number) for number in range(995, 1000)]


def test_a_torn_line_is_passed_over(tmp_path):
    raw = RawEvents(tmp_path)
    raw.add(event(1))
    raw.flush()
    with (tmp_path / FILE_NAMES[1]).open("ab") as file:
        file.write(b'{"time":2,"an\xff')
    raw.add(event(3))
    raw.flush()
    assert read_raw(tmp_path) == [event(1), event(3)]


def test_events_wait_for_a_disk_that_cannot_be_written(tmp_path):
    raw = RawEvents(tmp_path / "later")
    raw.add(event(1))
    raw.flush()
    (tmp_path / "later").mkdir()
    raw.flush()
    assert read_raw(tmp_path / "later") == [event(1)]
