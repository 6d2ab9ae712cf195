"""What the table asks, offers and replies, and how each is answered on the pages."""

from playwright.sync_api import expect

from tests.browser.creepers import UNHURRIED, actions_left, look_together, place, roll, settled
from tests.browser.house import button, has_shown, verb, witnessed
from tests.browser.looks import look_at, shot
from tests.browser.test_spokjagarna import MAP, WITH_READERS, carry, figure


def piece(table, kind):
    return table.locator(f'.piece[data-piece="{kind}"]')


def press(table, name):
    return table.locator(f'[data-press="{name}"]')


def test_a_refused_press_and_an_echo_say_so_and_a_walk_becomes_a_run(house):
    table, phones = house.begin("casey", "ruth", switched=["real-dice", *UNHURRIED])
    casey, ruth = phones.values()
    look_together(casey, ruth)
    presses = []
    table.on("request", lambda sent: sent.url.endswith("sim/press") and presses.append(sent))
    press(table, "search").dblclick()
    has_shown(table, "reply", "The gate is not a room")
    assert len(presses) == 1
    shot(table, "refused-press")

    for page, face in ((casey, "run"), (ruth, "run")):
        verb(page, "end-turn").click()
        button(page, "End my turn").click()
        roll(page, "blank", face, "blank")
    actions_left(casey, 3)
    carry(table, "casey", "kitchen")
    actions_left(casey, 1)
    expect(casey.locator(".offer")).to_contain_text("Run to the kitchen")
    expect(verb(casey, "end-turn")).to_be_in_viewport(ratio=1)
    expect(ruth.locator(".offer, .guidance")).to_have_count(0)
    look_at(casey, "offer")
    shot(table, "offer")
    casey.locator(".offer").click()
    expect(table.locator(".news")).to_contain_text("Casey runs to the kitchen")
    actions_left(casey, 2)

    room = place(casey, "hallway").bounding_box()
    carry(table, "casey", "hallway")
    expect(table.locator(".news")).to_contain_text("Casey moves to the hallway")
    casey.mouse.click(room["x"] + room["width"] / 2, room["y"] + room["height"] / 2)
    has_shown(casey, "reply", "counts once")
    shot(casey, "echo")
    assert not any("counts once" in each for each in witnessed(ruth, "reply"))
    actions_left(casey, 1)


def test_starts_are_changed_and_a_stop_with_no_reader_is_tapped_on_the_map(open_house):
    table, phones = open_house(game="spokjagarna").begin("red", "blue", switched=["real-dice"])
    red, blue = phones.values()
    free = [s for s in MAP.starts if not table.locator(f'.piece[data-at="{s}"]').count()]
    look_at(red, "spok-first-turn")
    shot(table, "spok-first-turn")
    carry(table, "blue", free[0])
    expect(figure(red, "blue")).to_have_attribute("data-at", free[0])
    verb(red, "change-start").click()
    look_at(red, "spok-change-start")
    place(red, free[1]).click()
    expect(figure(blue, "red")).to_have_attribute("data-at", free[1])
    expect(piece(table, "red")).to_have_attribute("data-at", free[1])
    settled(red)
    table.get_by_role("switch", name="By themselves").click()

    circle = next(s for s in MAP.within(free[1], 6, ()) if s in WITH_READERS)
    carry(table, "red", circle)
    expect(figure(blue, "red")).to_have_attribute("data-at", circle)
    verb(red, "end-turn").click()
    stone = next(s for s in MAP.neighbours[free[0]] if s not in WITH_READERS)
    place(blue, stone).click()
    verb(blue, "move-and-end").click()
    expect(piece(table, "blue")).to_have_attribute("data-at", stone)
    expect(verb(red, "roll")).to_be_visible()

    unread = [s for s in MAP.within(circle, 6, ()) if s not in WITH_READERS]
    carry(table, "red", unread[0])
    expect(red.locator(".guidance.asking")).to_contain_text("where did you stop")
    for page in (red, table):
        expect(verb(page, "confirm")).to_have_count(0)
        look_at(page, "spok-where")
    place(table, unread[1]).click()
    expect(figure(blue, "red")).to_have_attribute("data-at", unread[1])
    expect(piece(table, "red")).to_have_attribute("data-at", unread[1])

    verb(red, "end-turn").click()
    expect(verb(blue, "roll")).to_be_visible()
    verb(blue, "end-turn").click()
    expect(verb(blue, "still-there")).to_have_text("I stayed")
    look_at(blue, "spok-stayed")
    onward = next(s for s in MAP.within(stone, 6, ()) if s not in WITH_READERS)
    place(blue, onward).click()
    expect(piece(table, "blue")).to_have_attribute("data-at", onward)
