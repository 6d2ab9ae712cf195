from structlog.testing import capture_logs

from controller.daemon.network_watch import NetworkWatcher
from tests.server.served_table import ServedTable


async def test_a_missing_network_and_a_wrong_date_are_told_and_then_their_coming(
    tmp_path, monkeypatch
):
    address, clock = "127.0.0.1", "The date is wrong."
    monkeypatch.setattr("controller.server.http.links.own_address", lambda: address)
    # It is never started, so it binds nothing.
    watcher = NetworkWatcher(ServedTable(tmp_path, host="0.0.0.0", port=80).phones, lambda: clock)

    def told():
        with capture_logs() as lines:
            watcher.check()
        return [line["event"].split(". ")[0] for line in lines]

    assert told() == ["There is no network", "The date is wrong."]
    assert told() == []
    address, clock = "192.168.1.7", None
    moved, dated = told()
    assert moved.startswith("The table is now at http://192.168.1.7")
    assert (dated, told()) == ("The date has been set", [])
