"""Bridges with simulated readers, which run the firmware's own program."""

from firmware_bridge.virtual.faults import ROUGH, Faults
from firmware_bridge.virtual.table import VirtualTable

__all__ = ["ROUGH", "Faults", "VirtualTable"]
