"""What can go wrong with the table's hardware. Runs on the Pico too."""


class HardwareError(Exception):
    """The root of every error that this package raises."""


class ReaderError(HardwareError):
    """A reader failed, so what lies on its antenna is unknown. Never treat that as empty."""


class NoisyField(ReaderError):
    """The reader works, but the air was too garbled to finish. It needs no reset."""


class FieldBlocked(ReaderError):
    """The reader works, but another field, such as a phone's, keeps its own from starting."""


class PinError(HardwareError):
    """One of the Pi's pins, buses or ports cannot be used. The message gives the fix."""


class UnsupportedChip(HardwareError):
    """There is no driver for this chip on this bus. The message lists the chips that have one."""


class BusError(ReaderError):
    """An SPI transfer failed. For a reader on that bus, this counts as a failed read."""
