"""A whole game of the example, for tests/test_install.py."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.browser.house import verb
from tests.browser.looks import shot
from tests.programs import ROOT

STAIRS = ("step-1", "step-2", "step-3", "step-4", "attic")


def climb_to_the_attic(house):
    """The owl climbs a step a turn, which needs no dice. The bat stays in the hall."""
    _, phones = house.begin("owl", "bat")
    owl, bat = phones.values()

    # Only the game's own page module draws figures on a phone.
    figures = owl.locator(".board .pile image")
    expect(figures).to_have_count(2)
    drawn = unquote(figures.first.get_attribute("href").partition(",")[2])
    assert drawn.split() == (ROOT / "docs/example/creaky_stairs/art/owl.svg").read_text().split()
    shot(owl, "example")

    for stair in STAIRS:
        verb(owl, "move", stair).click()
        # /table carries the figure by itself, and the turn cannot end before that.
        expect(owl.locator(".prompt small")).to_contain_text(stair.replace("-", " "))
        verb(owl, "end-turn").click()
        if stair != "attic":
            verb(bat, "end-turn").click()
    expect(owl.get_by_role("heading", name="You win!")).to_be_visible()
