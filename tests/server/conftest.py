from contextlib import AsyncExitStack
from itertools import count

import pytest

from controller.server.settings import BrokerSettings
from tests.server.brokers import Mosquitto
from tests.server.clients import eventually
from tests.server.served_table import ServedTable


@pytest.fixture
def mosquitto(tmp_path):
    """Not yet started."""
    broker = Mosquitto(tmp_path)
    yield broker
    broker.stop()


@pytest.fixture
async def start_server(tmp_path, mosquitto):
    """Depends on `mosquitto` so that tables are closed before their broker is."""
    numbers = count()
    async with AsyncExitStack() as stack:

        async def open_(data_dir=None, prepare=None, **settings):
            served = ServedTable(data_dir or tmp_path / f"data-{next(numbers)}", **settings)
            if prepare:
                prepare(served.phones)
            stack.push_async_callback(served.stop)
            return await served.start()

        yield open_


@pytest.fixture
async def served(start_server):
    return await start_server()


@pytest.fixture(params=["embedded", "mosquitto"])
async def served_on_any_broker(request, start_server, mosquitto):
    """A table on each kind of broker."""
    if request.param == "embedded":
        return await start_server()
    served = await start_server(broker=BrokerSettings(mosquitto.start().url))
    await eventually(lambda: not served.phones.troubles()["broker"])
    return served


@pytest.fixture
def house(served):
    return served
