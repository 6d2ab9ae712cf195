"""The first release's firmware drives its strip through this module of MicroPython's."""

from machine import leds as shown


class NeoPixel:
    def __init__(self, pin, count):
        self._colours = bytearray(3 * count)

    def __len__(self):
        return len(self._colours) // 3

    def __setitem__(self, index, colour):
        self._colours[3 * index : 3 * index + 3] = bytes(colour)

    def fill(self, colour):
        for index in range(len(self)):
            self[index] = colour

    def write(self):
        shown[: len(self._colours)] = self._colours
