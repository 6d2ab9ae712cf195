"""The firmware's main loop. `hauntable flash` installs this file as the Pico's /main.py."""

import time

import machine  # type: ignore[import-not-found]

from firmware_bridge.pico.board import PicoBoard
from firmware_bridge.pico.buttons import PicoButtons
from firmware_bridge.program import Bridge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock

# Near the RP2040's longest, which leaves `hauntable flash` time to break in.
WATCHDOG_MS = 8000
REST_US = 1000
# Enough for a whole strip's colours, so that they do not queue up behind long inventories.
READS_A_VISIT = 4


def run(clock: "Clock") -> None:
    pico = PicoBoard(clock)
    buttons = PicoButtons()
    bridge = Bridge(pico, clock)
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    try:
        while True:
            watchdog.feed()
            for _ in range(READS_A_VISIT):
                if not (data := pico.read()):
                    break
                bridge.receive(data)
            if button := buttons.take():
                bridge.press(button)
            pico.show_host(bridge.has_host)
            if not bridge.step():
                clock.sleep_us(REST_US)
    finally:
        # After a crash or Ctrl-C the watchdog starts us again. Until then no field may stay on.
        pico.stop_readers()


if __name__ == "__main__":
    run(time)  # type: ignore[arg-type]
