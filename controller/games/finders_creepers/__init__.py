"""Finders Creepers: collect gear, remember where the monsters hide, and be first to catch three."""

from controller.games.finders_creepers.game import FindersCreepersBox

BOX = FindersCreepersBox()
