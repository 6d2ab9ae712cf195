from contextlib import AsyncExitStack
from itertools import count

import pytest

from controller.server.settings import BrokerSettings
from tests.server.brokers import Mosquitto
from tests.server.clients import eventually
from tests.server.served_table import House


@pytest.fixture
def mosquitto(tmp_path):
    """Not yet started."""
    broker = Mosquitto(tmp_path)
    yield broker
    broker.stop()


@pytest.fixture
async def open_house(tmp_path, mosquitto):
    """Depends on `mosquitto` so that houses are closed before their broker is."""
    numbers = count()
    async with AsyncExitStack() as stack:

        async def open_(data_dir=None, prepare=None, **settings):
            house = House(data_dir or tmp_path / f"data-{next(numbers)}", **settings)
            if prepare:
                prepare(house.phones)
            stack.push_async_callback(house.stop)
            return await house.start()

        yield open_


@pytest.fixture
async def house(open_house):
    return await open_house()


@pytest.fixture(params=["embedded", "mosquitto"])
async def any_house(request, open_house, mosquitto):
    """A house on each kind of broker."""
    if request.param == "embedded":
        return await open_house()
    house = await open_house(broker=BrokerSettings(mosquitto.start().url))
    await eventually(lambda: not house.phones.troubles()["broker"])
    return house
