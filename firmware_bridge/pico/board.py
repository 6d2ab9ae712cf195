"""The Pico's USB port, readers and LEDs."""

import gc
import select
import sys

from machine import SPI, Pin, unique_id  # type: ignore[import-not-found]
from neopixel import NeoPixel  # type: ignore[import-not-found]

from firmware_bridge.pico import pins
from hardware.readers.chips import spi_driver
from hardware.readers.decoder import AddressDecoder
from hardware.readers.reader import DEFAULT_SPI_KHZ
from hardware.scanning.scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock

# With no host, the first LEDs and the Pico's own blink slowly. Few and dim, to suit any supply.
_NO_HOST_COLOURS = b"\x30\x14\x00" * 4
_BLINK_US = 1_000_000


class PicoBoard:
    """The board that `firmware_bridge.program.Bridge` runs on."""

    has_fields = True

    def __init__(self, clock: "Clock") -> None:
        self.serial: str = unique_id().hex()
        self._clock = clock
        self._select = Pin(pins.SELECT, Pin.OUT, value=1)
        self._reset = Pin(pins.RESET, Pin.OUT, value=1)
        self._busy = Pin(pins.BUSY, Pin.IN, Pin.PULL_DOWN)
        self._decoder = AddressDecoder([Pin(number, Pin.OUT, value=0) for number in pins.ADDRESS])
        self._spi = SPI(
            pins.SPI_BUS,
            1_000 * DEFAULT_SPI_KHZ,
            sck=Pin(pins.SCK),
            mosi=Pin(pins.MOSI),
            miso=Pin(pins.MISO),
        )
        self._strip = NeoPixel(Pin(pins.LEDS), 0)
        self._lamp = Pin("LED", Pin.OUT)
        self._lit = False
        self._blinked_at = clock.ticks_us()
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)
        self._inbox = bytearray(512)

    def read(self) -> bytes:
        """Whatever the host has sent. A byte at a time, since a longer read would wait for all."""
        count = 0
        while count < len(self._inbox) and self._has_input():
            sys.stdin.buffer.readinto(self._byte)  # type: ignore[union-attr]
            self._inbox[count] = self._byte[0]
            count += 1
        return bytes(self._inbox[:count]) if count else b""

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)

    def scanner(self, chip: str, addresses: "list[int]", shared: "list[int]") -> Scanner:
        driver, line = spi_driver(chip), self._decoder.line
        # The readers are long-lived. Collecting first keeps them from fragmenting the heap.
        gc.collect()
        readers = {
            a: driver(
                self._spi, line(self._select, a), line(self._busy, a), self._reset, self._clock
            )
            for a in addresses
        }
        return Scanner(readers, shared, self._clock)

    def stop_readers(self) -> None:
        self._reset.value(0)

    def show(self, colours: "bytes | bytearray") -> None:
        count = len(colours) // 3
        if count != len(self._strip):
            self._strip.fill((0, 0, 0))
            self._strip.write()
            self._strip = NeoPixel(Pin(pins.LEDS), count)
        for index in range(count):
            self._strip[index] = colours[3 * index : 3 * index + 3]
        self._strip.write()

    def show_host(self, has_host: bool) -> None:
        """Keeps the Pico's own LED lit while there is a host, and blinks while there is none."""
        now = self._clock.ticks_us()
        if has_host:
            self._lit, self._blinked_at = True, now
        elif self._clock.ticks_diff(now, self._blinked_at) >= _BLINK_US:
            self._lit, self._blinked_at = not self._lit, now
            self.show(_NO_HOST_COLOURS if self._lit else b"")
        self._lamp.value(self._lit)

    def _has_input(self) -> bool:
        # Unlike poll(), ipoll() allocates nothing.
        for _ in self._poll.ipoll(0):  # type: ignore[attr-defined]
            return True
        return False
