"""The Pi's SPI, through spidev, in the shape of MicroPython's."""

from typing import Any

from hardware.errors import BusError, PinError


class SpiDevice:
    def __init__(self, device: Any, path: str) -> None:
        self._device = device
        self._path = path

    def init(self, *, baudrate: int) -> None:
        try:
            self._device.max_speed_hz = baudrate
        except OSError as error:
            raise BusError(f"{self._path} failed: {error}") from error

    def write(self, out: bytes | bytearray | memoryview) -> None:
        try:
            self._device.writebytes2(out)
        except OSError as error:
            raise BusError(f"{self._path} failed: {error}") from error

    def write_readinto(
        self, out: bytes | bytearray | memoryview, into: bytearray | memoryview
    ) -> None:
        try:
            into[:] = bytes(self._device.xfer2(list(out)))
        except OSError as error:
            raise BusError(f"{self._path} failed: {error}") from error

    def close(self) -> None:
        self._device.close()


def open_spi(bus: int, device: int, hertz: int) -> SpiDevice:
    path = f"/dev/spidev{bus}.{device}"
    try:
        import spidev
    except ImportError as error:
        raise PinError("spidev is not installed. Run `pip install 'hauntable[pi]'`.") from error
    opened = spidev.SpiDev()
    try:
        opened.open(bus, device)
        opened.mode = 0
        opened.max_speed_hz = hertz
    except OSError as error:
        opened.close()
        raise PinError(f"{path} cannot be opened: {error.strerror}. {_fix(error, bus)}") from error
    return SpiDevice(opened, path)


def _fix(error: OSError, bus: int) -> str:
    if isinstance(error, PermissionError):
        return "Add this user to the spi group (`sudo adduser $USER spi`) and log in again."
    line = "dtparam=spi=on" if bus == 0 else f"dtoverlay=spi{bus}-1cs"
    return f"Add `{line}` to /boot/firmware/config.txt and restart the Pi."
