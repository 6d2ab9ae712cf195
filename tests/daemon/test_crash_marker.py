import pytest

from controller.daemon import crash_marker
from controller.daemon.crash_marker import CrashMarker


@pytest.fixture
def boot(tmp_path, monkeypatch):
    monkeypatch.setattr(crash_marker, "BOOT_ID", tmp_path / "boot_id")
    crash_marker.BOOT_ID.write_text("one")
    return crash_marker.BOOT_ID


def test_only_a_crash_within_one_boot_leaves_the_watch_unbroken(tmp_path, boot):
    assert CrashMarker(tmp_path).was_unwatched
    after_a_crash = CrashMarker(tmp_path)
    assert not after_a_crash.was_unwatched
    after_a_crash.end()
    assert CrashMarker(tmp_path).was_unwatched
    boot.write_text("two")
    assert CrashMarker(tmp_path).was_unwatched


def test_a_folder_that_takes_no_mark_makes_every_start_wary(tmp_path, boot):
    CrashMarker(tmp_path / "gone").end()
    assert CrashMarker(tmp_path / "gone").was_unwatched
