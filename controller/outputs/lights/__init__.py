"""The LEDs and the buzzer. Pure, and told only what a bystander could see."""

from controller.outputs.lights.lights import LightFrame, Lights
from controller.outputs.lights.patterns import Colour, Look
from controller.outputs.lights.power import limit

__all__ = ["Colour", "LightFrame", "Lights", "Look", "limit"]
