"""The config that `hauntable init` writes: one game's stock wiring, and room for the others."""

from importlib.resources import files
from string import Template

from controller.config.default_wiring import default_hardware_map
from controller.config.gamedata.loading import boards
from controller.config.wiring import Wiring
from controller.rules.catalogue import boxes, default_data, unknown
from controller.rules.pieces import Board
from firmware_bridge.spec import BridgeSpec


def starter_config(game: str, stock: str) -> str:
    board = _board(game)
    if stock not in board.tables:
        raise unknown(f"wiring of {game}", stock, board.tables)
    hardware_map = default_hardware_map(game, board, stock)
    wirings = [_wiring(game, hardware_map.wiring)]
    wirings += (_example(other) for other in boxes() if other != game)
    template = Template((files("controller.config") / "template.toml").read_text(encoding="utf-8"))
    bridges = (
        _bridge(spec, is_only=len(hardware_map.bridges) == 1) for spec in hardware_map.bridges
    )
    text = template.substitute(game=game, bridges="\n".join(bridges), wirings="\n".join(wirings))
    return text.rstrip() + "\n"


def _board(game: str) -> Board:
    return boards(game, default_data(game))[0]


def _bridge(spec: BridgeSpec, is_only: bool) -> str:
    serial = '# serial = "e6614c311b7f8a2c"' if is_only else f'serial = "serial-of-{spec.name}"'
    return (
        f'[bridges.{spec.name}]\nchip = "{spec.chip}"\nantennas = {len(spec.antennas)}\n'
        f"leds = {spec.leds}\n{serial}\n"
    )


def _wiring(game: str, wiring: Wiring) -> str:
    lines = [
        f"[games.{game}]",
        '# "spot": a reader need only see the mark in its place. "whole": it sees all of it.',
        'coverage = "spot"',
        "",
        f"[games.{game}.places]",
    ]
    for place, ((strip, number), *_) in wiring.leds.items():
        antenna = f'antenna = "{wiring.antennas[place]}", ' if place in wiring.antennas else ""
        lines.append(f'{_key(place)} = {{ {antenna}leds = ["{strip}:{number}"] }}')
    return "\n".join(lines) + "\n"


def _example(game: str) -> str:
    place = _key(_board(game).tables["full"][0])
    return (
        f"# `hauntable init --game {game} FILE` lists this game's places.\n"
        f'[games.{game}]\ncoverage = "spot"\n\n'
        f'[games.{game}.places]\n# {place} = {{ antenna = "pico1:0", leds = ["pico1:0"] }}\n'
    )


def _key(place: str) -> str:
    return f'"{place}"' if "." in place else place
