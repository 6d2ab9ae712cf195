"""The small tests that the doctor asks a bridge to run on its readers. Runs under MicroPython.

The bridge only measures. The doctor chooses the tests and draws the conclusions, so that its
reasoning can improve without new firmware. docs/serial.md lists the tests and their outcomes.
"""

from hardware.errors import NoisyField, ReaderError
from hardware.readers.reader import POWER_DOWN_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hardware.readers.ports import Clock
    from hardware.readers.reader import Reader
    from hardware.scanning.antenna_tracker import AntennaTracker

OK = "ok"
# The `mark` test stores this plus the reader's address. No dead line reads as such a byte.
MARK = 0x50
MAX_TRIES = 50
_PATTERNS = b"\x55\xaa\x0f\xf0\x33\xcc\x01\x80"


class SelfTest:
    """One test on some antennas, in order. Call `step` until it is `done`, and `close` after."""

    def __init__(
        self,
        name: str,
        trackers: "list[AntennaTracker]",
        tries: int,
        uid: bytes,
        clock: "Clock",
    ) -> None:
        self.done = False
        self._name = name
        self._tries = min(tries, MAX_TRIES)
        self._uid = uid
        self._clock = clock
        self._holding: Reader | None = None
        self._steps = self._run(trackers)

    def step(self) -> "tuple[int, str] | None":
        """Makes one try, so that the link is served between two. May give an antenna's outcome."""
        try:
            return next(self._steps)
        except StopIteration:
            self.done = True
            return None

    def close(self) -> None:
        """Switches off the field that the `hold` test leaves on."""
        reader, self._holding = self._holding, None
        if reader is not None:
            _switch_off(reader)

    def _run(self, trackers: "list[AntennaTracker]") -> "Iterator[tuple[int, str] | None]":
        for tracker in trackers:
            reader = tracker.reader
            tracker.reset_before_next_visit()
            try:
                if self._name == "listen":
                    answers = 0
                    for _ in range(self._tries):
                        answers += self._listen(reader)
                        yield None
                    outcome = str(answers)
                else:
                    outcome = self._test(reader, tracker.address)
            except ReaderError as error:
                outcome = str(error)
                if self._name in ("listen", "field", "hold"):
                    _switch_off(reader)
            yield tracker.address, outcome

    def _test(self, reader: "Reader", address: int) -> str:
        name = self._name
        if name == "read":
            return str(reader.read_scratch())
        if name == "mark":
            reader.write_scratch(MARK + address)
        elif name == "reset":
            reader.reset()
        elif name == "echo":
            for pattern in _PATTERNS:
                reader.write_scratch(pattern)
                if reader.read_scratch() != pattern:
                    return "answers wrongly"
        elif name == "field":
            reader.field_on()
            reader.field_off()
        elif name == "hold":
            self.close()
            reader.field_on()
            self._holding = reader
        else:
            return "no such test"
        return OK

    def _listen(self, reader: "Reader") -> bool:
        """Powers the tags up afresh each time, so that too short a wait for them shows."""
        reader.field_on()
        try:
            heard = reader.probe(self._uid) if self._uid else reader.anything()
        except NoisyField:
            heard = False
        reader.field_off()
        self._clock.sleep_us(POWER_DOWN_US)
        return heard


def _switch_off(reader: "Reader") -> None:
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        reader.field_off()
    except ReaderError:
        # The tracker resets the chip before its next visit.
        pass
