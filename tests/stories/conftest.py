"""The stories reach most refusals, so they too check that each is declared by its game."""

from tests.games.conftest import only_declared_verbs_and_reasons

__all__ = ["only_declared_verbs_and_reasons"]
