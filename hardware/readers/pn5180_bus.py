"""The PN5180's host interface: SPI frames paced by its BUSY line."""

from hardware.errors import ReaderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock, Pin, Spi

_BUSY_LIMIT_US = 20_000
_POLL_US = 20
_RESET_PULSE_US = 100
# Twice the data sheet's typical start-up time. BUSY cannot tell: it is pulled low during a reset.
_BOOT_US = 5_000
# Far longer than a register takes to write or read.
_UNPACED_US = 500
_LONGEST_ANSWER = 10
_FILLERS = [b"\xff" * size for size in range(_LONGEST_ANSWER + 1)]


class Pn5180Bus:
    def __init__(
        self, spi: "Spi", select: "Pin", busy: "Pin", reset: "Pin", clock: "Clock"
    ) -> None:
        self._spi = spi
        self._select = select
        self._busy = busy
        self._reset = reset
        self._clock = clock
        self._word = bytearray(4)

    def set_speed(self, khz: int) -> None:
        self._spi.init(baudrate=1_000 * khz)

    def restart(self) -> None:
        self._select.value(1)
        self._reset.value(0)
        self._clock.sleep_us(_RESET_PULSE_US)
        self._reset.value(1)
        self._clock.sleep_us(_BOOT_US)

    def frame(self, out: "bytes | bytearray | memoryview") -> None:
        """Send one command."""
        self._exchange(out, None)

    def frames(self, commands: "tuple[bytes | bytearray | memoryview, ...]") -> None:
        for command in commands:
            self._exchange(command, None)

    def read(self, into: bytearray) -> None:
        """Clock out the answer to the last command."""
        self._exchange(_FILLERS[len(into)], into)

    def ask(self, command: bytes) -> int:
        """The four bytes that answer `command`, less the top four bits, which no caller needs."""
        word, filler = self._word, _FILLERS[4]
        self._exchange(command, None)
        self._exchange(filler, word)
        if word == filler:
            raise ReaderError("MISO stays high")
        return word[0] | word[1] << 8 | word[2] << 16 | (word[3] & 0x0F) << 24

    def unpaced_frame(self, out: bytes) -> bytearray:
        """A frame that waits a fixed time in place of BUSY. Returns what was clocked in."""
        into = bytearray(len(out))
        self._select.value(0)
        try:
            self._spi.write_readinto(out, into)
            self._clock.sleep_us(_UNPACED_US)
        finally:
            self._select.value(1)
        self._clock.sleep_us(_UNPACED_US)
        return into

    def _exchange(self, out: "bytes | bytearray | memoryview", into: "bytearray | None") -> None:
        self._await_idle()
        self._select.value(0)
        try:
            if into is None:
                self._spi.write(out)
            else:
                self._spi.write_readinto(out, into)
        except BaseException:
            self._select.value(1)
            raise
        self._release_once_busy()
        self._await_idle()

    def _release_once_busy(self) -> None:
        try:
            # Once the chip is released, BUSY may fall again too soon to be seen.
            if not self._busy.value():
                self._await_busy(1, "BUSY never rises")
        finally:
            # A chip that is left selected wedges, and holds the bus against all the others.
            self._select.value(1)

    def _await_idle(self) -> None:
        if self._busy.value():
            self._await_busy(0, "BUSY stays high")

    def _await_busy(self, level: int, complaint: str) -> None:
        clock = self._clock
        start = clock.ticks_us()
        while True:
            # Read the time before the pin, so that a delay in the host cannot cause a timeout.
            late = clock.ticks_diff(clock.ticks_us(), start) > _BUSY_LIMIT_US
            if self._busy.value() == level:
                return
            if late:
                raise ReaderError(complaint)
            clock.sleep_us(_POLL_US)
