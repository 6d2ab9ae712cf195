"""A game written for the first release: it has no art, cues or page module of its own."""

import shutil

from playwright.sync_api import expect

from tests.browser.house import has_buzzed, has_shown, verb
from tests.browser.looks import look_at
from tests.programs import ROOT
from tests.rules.packages import add_entry_points

BOO_AND_RACE = """
from controller.rules.play import Race


class Haunted(CreakyStairs):
    def apply(self, state, action):
        if action.verb != "end-turn":
            return super().apply(state, action)
        boo = Event("boo", say("event.creak", seat=action.seat))
        return Step(replace(state, phase="race"), (boo,))

    def pending(self, state):
        race = Race("raced", self.setup.seats, "owl", 10, ("cat",))
        return super().pending(state)._replace(chance=race if state.phase == "race" else None)


BOX.open = Haunted
"""


def test_it_borrows_the_boo_and_the_races_screens(open_house, tmp_path):
    package = shutil.copytree(ROOT / "tests/rules/released_game", tmp_path / "site/stairs")
    with (package / "__init__.py").open("a") as source:
        source.write(BOO_AND_RACE)
    add_entry_points(package.parent, "creaky-stairs = stairs:BOX")
    house = open_house(game="creaky-stairs", env={"PYTHONPATH": f"{package.parent}:{ROOT}"})
    _, phones = house.begin("owl", "bat")

    verb(phones["owl"], "end-turn").click()
    has_shown(phones["bat"], "fullscreen", "Creak!")
    has_buzzed(phones["bat"], [700])
    for phone in phones.values():
        verb(phone, "ready").click()
    expect(verb(phones["owl"], "go")).to_have_text("Go!")
    look_at(phones["owl"], "borrowed-race")
