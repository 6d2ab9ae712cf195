"""Two phones play to a winner, through the pages, the broker and the pty.

The players think as the game's best bot does. They learn where the monsters are from their own
screens alone, and all that they do is a tap.
"""

from random import Random

import pytest
from playwright.sync_api import expect

from controller.storage.journal import SqliteJournal
from controller.table.core import Table
from tests.browser.creepers import UNHURRIED, actions_left, look_together, own_box, place, settled
from tests.browser.house import PHONE, TABLET, button, close_sheet, has_shown, verb
from tests.browser.looks import look_at, shot

# No face that starts a race or a shuffle, which have their own tests and take their time.
GENEROUS_DIE = 'format = 1\n[[dice]]\nid = "green"\nfaces = ["run", "gear"]\n'
MOST_TAPS = 400


def journalled(house):
    with SqliteJournal.read_only(house.daemon.data_dir) as journal:
        match = Table(journal, Random(0), 0.0).match_info()
    return match.game, match.state


def tap(page, name, args, state):
    if name in ("move", "banish"):
        place(page, args[0]).click()
    elif name == "end-turn" and state.actions:
        verb(page, name).click()
        button(page, "End my turn").click()
    elif name in ("catch", "collect", "swap-top", "expel", "run", "gear"):
        verb(page, "collect" if name == "swap-top" else name).click()
        for word in args or ["top"]:
            place(page, word).or_(page.locator(f'[data-word="{word}"]')).click()
    else:
        verb(page, name, *args).click()


def watch_the_catch(page):
    """The verdict is kept back until the drum roll is over."""
    has_shown(page, "drum-roll", "Is it there?")
    has_shown(page, "catch", "catches")
    page.evaluate("witnessed.clear()")
    shot(page, "caught")


@pytest.mark.timeout(900)
def test_two_phones_play_to_a_winner(open_house, tmp_path):
    house = open_house(config=own_box(tmp_path, dice=GENEROUS_DIE))
    table = house.table()
    phones = {
        "casey": house.join(house.phone(PHONE), "casey"),
        "ruth": house.join(house.phone(TABLET), "ruth"),
    }
    house.switch(table, "cancel-seconds=60", *UNHURRIED)
    house.deal(table)
    shown = look_together(*phones.values())
    game, state = journalled(house)
    minds = {seat: game.bot(seat, 3, Random(1)) for seat in phones}
    for mind in minds.values():
        mind.see(shown)

    guided = set()
    for _ in range(MOST_TAPS):
        if state.winner:
            break
        seat = next(iter(game.pending(state).prompts))
        page, mind = phones[seat], minds[seat]
        mind.watch(game.view(state, seat))
        _, name, args = mind.choose(game.legal_actions(state, seat))
        if state.phase == "actions" and not state.task:
            actions_left(page, state.actions)
        if name == "catch" and seat not in guided:
            guided.add(seat)
            check_the_guide(page, table, args[0])
        asked = page.locator("main").get_attribute("data-prompt")
        tap(page, name, args, state)
        expect(page.locator(f'main[data-prompt="{asked}"]')).to_have_count(0)
        if name == "catch":
            watch_the_catch(page)
        if page.locator(".guidance").count():
            table.locator('[data-sim="chores"]').dispatch_event("click")
        settled(page)
        game, state = journalled(house)

    for page in (table, *phones.values()):
        expect(page.locator(".winner")).to_have_attribute("data-winner", state.winner)
        expect(page.locator(".verdict")).to_have_count(0)
        look_at(page, "winner")
    expect(phones[state.winner].get_by_text("You win!")).to_be_visible()
    button(phones["ruth"], "Play again").click()
    expect(table.locator('[data-sim="deal"]')).to_be_visible()


def check_the_guide(page, table, monster):
    look_at(page, "turn")
    shot(table, "table-playing")
    button(page, "Monster guide").click()
    expect(page.locator(f'[data-monster="{monster}"]')).to_contain_text("You have it all")
    expect(page.locator('[data-nearness="near"]').first).to_contain_text("One tile to go")
    look_at(page, "guide")
    close_sheet(page)
