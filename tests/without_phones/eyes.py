"""Reads the lights as docs/lights.md tells a player to, with the sheet of signs at hand."""

from itertools import chain

from controller.outputs.lights.signs import signs

OFF, DIM_WHITE, WHITE = "#000000", "#383838", "#ffffff"
GREEN, BLUE = "#20ff40", "#30a0ff"
GLANCE = 0.18
"""Every light has followed a press by now, and the first blink is not over."""
PAUSE = 0.7
"""Darkness this long ends a sign, and light this long is no sign."""
MOST_CHOICES = 200


class Eyes:
    def __init__(self, furniture, game, spaces):
        self._furniture = furniture
        self._sheet = {thing: (sign.colour, sign.blinks) for thing, sign in signs(game).items()}
        self._spaces = spaces

    def colour_of(self, thing):
        return self._sheet[thing][0]

    def lit(self, colour=None):
        """The spaces of the map that are lit, or lit in this colour."""
        lights = self._furniture.lights()
        return {s for s in self._spaces if lights[s] != OFF and colour in (None, lights[s])}

    def choose(self, things, places=()):
        """Press Next until the lights spell these things at these places, and then Confirm."""
        spelling = [self._sheet[thing] for thing in things if thing in self._sheet]
        colour = spelling[0][0] if spelling else WHITE
        spaces = {*places}.intersection(self._spaces) or {*self._spaces}
        for _ in range(MOST_CHOICES):
            self._furniture.press("next")
            self._furniture.wait(GLANCE)
            lights = self._furniture.lights()
            looks_right = self.lit() == spaces and all(
                lights[place] == colour for place in (*spaces, *places)
            )
            if looks_right and self._spells(min(spaces), spelling):
                return self._furniture.press("confirm")
        raise AssertionError(f"The lights never offer {things} at {places}")

    def _spells(self, space, spelling):
        if not spelling:
            return self._sign(space) is None
        return all(self._sign(space) == sign for sign in spelling)

    def _sign(self, space):
        """The colour and the blinks of the next sign, or None for a light that stays on."""
        furniture, colour, blinks = self._furniture, None, 0
        if furniture.lights()[space] == OFF:
            self._lights_up(space, within=2)
        while True:
            for _ in chain([None], furniture.moments(PAUSE)):
                if (now := furniture.lights()[space]) == OFF:
                    break
                colour = now
            else:
                return None
            blinks += 1
            if not self._lights_up(space, within=PAUSE):
                return colour, blinks

    def _lights_up(self, space, within):
        return any(self._furniture.lights()[space] != OFF for _ in self._furniture.moments(within))

    def dice(self, dice):
        """The faces that the whole table flashes after End Turn."""
        flashes = (
            colour
            for _ in self._furniture.moments(20)
            if len(shown := {*self._furniture.lights().values()}) == 1
            and (colour := shown.pop()) != OFF
        )
        faces = []
        for die in dice:
            colour = next(flashes)
            if colour == DIM_WHITE:
                faces.append("blank")
                continue
            (face,) = (face for face in die if self._sheet.get(face, (OFF,))[0] == colour)
            more = self._sheet[face][1] - 1
            assert [next(flashes) for _ in range(more)] == [colour] * more
            faces.append(face)
        return tuple(faces)

    def green_room(self):
        """Where the lights want a piece to go."""
        (room,) = next(lit for _ in self._furniture.moments(5) if (lit := self.lit(GREEN)))
        return room

    def hourglass(self):
        """The seconds until the last blue room goes out."""
        began = self._furniture.now
        return next(now for now in self._furniture.moments(120) if not self.lit(BLUE)) - began
