from playwright.sync_api import expect

from tests.browser.creepers import UNHURRIED, apparitions, end_turn_early, look_together, roll, walk
from tests.browser.house import button, verb
from tests.browser.looks import look_at_both_sizes


def test_a_child_with_no_phone_plays_on_a_parents(house):
    table = house.table()
    phone = house.join(house.phone(), "casey", "Mum")
    button(phone, "Share this phone").click()
    look_at_both_sizes(phone, "share")
    house.join(phone, "hayley", "Elsa")
    house.switch(table, "real-dice", *UNHURRIED)
    house.deal(table)
    look_together(phone)

    button(phone, "I am Mum").click()
    end_turn_early(phone)
    roll(phone, "blank", "run")
    verb(phone, "face", "blank").click()
    expect(phone.get_by_text("Pass the phone to Elsa")).to_be_visible()
    expect(verb(phone, "scan")).to_have_count(0)
    expect(phone.locator(".toast")).to_have_count(0)
    look_at_both_sizes(phone, "pass-to")

    button(phone, "I am Elsa").click()
    walk(phone, table, "hayley", "graveyard")
    verb(phone, "scan").click()
    assert len(apparitions(phone)) == 3
    # Whoever picks up a reloaded phone may not be the one who scanned.
    phone.reload()
    expect(phone.get_by_text("Pass the phone to Elsa")).to_be_visible()
    expect(phone.locator(".apparition")).to_have_count(0)
