"""Works out what the LEDs and the buzzer do. Pure, and given only what a bystander could see."""

from controller.outputs.lights.lights import LightFrame, Lights
from controller.outputs.lights.patterns import Colour, Look

__all__ = ["Colour", "LightFrame", "Lights", "Look"]
