import json
from functools import partial
from itertools import combinations, pairwise
from urllib.request import urlopen

import numpy as np
import pytest
from playwright.sync_api import Locator, expect

from pi_engine.lights.tokens.layout import LAMPS, Plan, Shape
from pi_engine.runtime.gestures import CHORD_SECONDS
from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.testing import SimulatedTable
from scripts.light.colours import EYES, TO_SRGB, least_difference
from scripts.light.windows import Appearance
from tests.browser.guests import (
    CUT_SHORT,
    HOST,
    IPHONE,
    LAPTOP,
    PHONE,
    TABLET,
    barriers,
    overflow,
    until,
)
from tests.browser.stage import Stage
from tests.internals import feed
from tests.lights.eyes import linear
from tests.lights.tokens.looking import cards

PLACES_OF_CONTROLS = """() => [...document.querySelectorAll("button:not(.add), a, iframe")]
    .map((control) => JSON.stringify(control.getBoundingClientRect()))"""


def lamps_lit(evening, colour):
    """The locations at which a lamp has that colour, given by its first letter."""
    frame = urlopen(f"http://127.0.0.1:{evening.port}/sim/frame").read()
    return [at for at in range(14) if colour in cards(frame, at)]


def test_a_newcomer_is_led_to_a_first_move(evening):
    evening.start()
    board = evening.board()
    expect(board.guide).to_contain_text("Pick a colour")
    assert barriers(board.page) == []

    for number, colour in ((1, "red"), (2, "blue")):
        board.page.locator(".tab").nth(number - 1).click()
        board.handheld(number).choose(f"Join as {colour}")
        expect(board.guide).to_contain_text("that blinks")
        board.place(until(partial(lamps_lit, evening, colour[0]))[0]).click()
        expect(board.guide).to_contain_text("open Handheld 2" if number == 1 else "Start the game")
    board.handheld(2).choose("Start the game")

    expect(board.guide).to_contain_text("white lamp")
    offered = until(lambda: len(places := lamps_lit(evening, "w")) in range(3, 10) and places)[0]
    # The last click was on a handheld, which still has the keyboard.
    board.page.keyboard.press(board.place(offered).get_attribute("aria-keyshortcuts"))
    expect(board.guide).to_contain_text("Hold to do it")
    with board.holding(offered):
        expect(board.guide).to_contain_text(" took ")
    assert overflow(board.page) == (0, 0)


def test_whatever_the_table_does_no_control_and_no_handheld_moves(evening):
    """Every handheld has its "Hold to see" in the same spot, so one that slid in would leak."""
    evening.start("--players", "Ann,Bartholomew")
    board, first = evening.board(), evening.public()["turn"]
    page = board.page
    expect(page.locator("[data-wanted]")).to_have_count(1)
    before = page.evaluate(PLACES_OF_CONTROLS)
    for turn in (1 - first, first):
        evening.press("Downtown" if turn else "Lakeside")
        with board.holding(10 if turn else 0):
            expect(page.locator(".tab").nth(turn)).to_have_attribute("data-wanted", "")
        assert page.evaluate(PLACES_OF_CONTROLS) == before

    stage = Stage(board)
    with SimulatedTable.empty() as lobby, SimulatedTable.new(list("ABCDE")) as five:
        five.handheld(0).choose("Table", "End the game early")
        for width, height in (PHONE, LAPTOP, TABLET):
            page.set_viewport_size({"width": width, "height": height})
            if (width, height) == TABLET:
                page.get_by_role("button", name="Board only").click()
            stage.show(lobby)
            before = page.evaluate(PLACES_OF_CONTROLS)
            stage.show(five)
            assert page.evaluate(PLACES_OF_CONTROLS) == before


def test_a_mouse_a_finger_and_keys_can_each_hold_two_buttons(evening):
    evening.start("--players", "Ann,Bob")
    board = evening.board("/sim?board", TABLET, has_touch=True)
    page, alerts = board.page, board.page.locator("#alerts")
    hold_two = page.get_by_role("button", name="Hold two buttons")
    for use in (Locator.click, Locator.tap, lambda control: control.press("Enter")):
        use(hold_two)
        use(board.place(1))
        expect(board.guide).to_contain_text("second place")
        use(board.place(12))
        expect(alerts).to_contain_text("ends early")
        expect(page.locator("[data-down]")).to_have_count(0)
        use(board.place(5))
        expect(alerts).to_be_empty()


def test_mouse_keys_and_fingers_can_all_chord_and_hold(evening):
    evening.start("--players", "Ann,Bob")
    board = evening.board("/sim?board", TABLET, has_touch=True)
    page = board.page
    fingers = page.context.new_cdp_session(page)

    def two_fingers():
        boxes = [board.place(location).bounding_box() for location in (1, 12)]
        points = [{"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes]
        fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def two_keys():
        # In one go, since a busy machine could take longer between two calls than a chord allows.
        page.evaluate("""["keydown", "keyup"].forEach((type) => ["q", "f"].forEach((key) =>
            dispatchEvent(new KeyboardEvent(type, {key, code: key}))))""")

    for chord, guidance in [
        (two_fingers, "Solving"),
        (two_keys, "white lamp"),
        (lambda: board.place(5).click(button="right"), "Solving"),
        (page.get_by_role("button", name="Press two").click, "white lamp"),
    ]:
        chord()
        expect(board.guide).to_contain_text(guidance)
        # Any sooner, and the table would take the next buttons for part of this chord.
        page.wait_for_timeout(CHORD_SECONDS * 1000)

    offered = until(partial(lamps_lit, evening, "w"))[0]
    board.place(offered).press("Enter")
    expect(board.guide).to_contain_text("Hold to do it")
    page.keyboard.down(board.place(offered).get_attribute("aria-keyshortcuts"))
    expect(page.locator("#news")).to_contain_text(" took ")
    expect(page.locator("iframe")).to_have_count(0)

    # With no handheld in sight, the page itself has to say why a press was refused.
    page.keyboard.up(board.place(offered).get_attribute("aria-keyshortcuts"))
    two_keys()
    expect(board.guide).to_contain_text("Solving")
    page.wait_for_timeout(CHORD_SECONDS * 1000)
    evening.press("Little Italy")
    expect(board.guide).to_contain_text("Little Italy is a blank")


def test_a_board_at_a_real_game_paints_the_wire_and_opens_no_handheld_unasked(evening):
    evening.start()
    page = evening.board("/sim?board").page
    backwards = {"pixels": [*range(896)][::-1], "order": "BRG", "loopback": False, "tokens": []}
    disc, miss = bytes([0, 85, 0]), bytes([5, 0, 0])

    def table(socket):
        socket.send(json.dumps(backwards))
        socket.send(miss + bytes(894 * 3) + disc)

    def on_a_network(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: socket.send(text.replace("127.0.0.1", HOST)))

    expect(page.get_by_text("--host 0.0.0.0")).to_be_visible()
    page.route_web_socket("**/sim/ws", table)
    page.route_web_socket("**/ws/table", on_a_network)
    page.goto(page.url.removesuffix("?board"))

    def lamp(location, x, y):
        read = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"
        return page.locator("canvas.lamps").nth(location).evaluate(read, [x, y])[:3]

    until(lambda: lamp(0, 0, 0) == [224, 0, 0])
    assert lamp(13, 7, 7) == [0, 0, 92]
    until(lambda: page.get_by_alt_text("QR code").evaluate("(code) => code.naturalWidth"))
    expect(page.locator("iframe")).to_have_count(0)
    for _ in range(5):
        page.get_by_role("button", name="Add a handheld").click()
    expect(page.locator("iframe")).to_have_count(5)
    expect(page.get_by_role("button", name="Add a handheld")).to_have_count(0)


def test_the_tab_names_the_handheld_in_sight_and_a_reload_loses_none(evening):
    evening.start("--players", "Ann,Bob")
    page = evening.board().page
    current = page.locator(".tab[aria-current]")
    for sideways, number, name in [(400, 2, "Bob"), (-400, 1, "Ann")]:
        page.locator("#rack").evaluate("(rack, left) => rack.scrollBy({left})", sideways)
        expect(page.get_by_title(f"Handheld {number}")).to_be_in_viewport(ratio=0.9)
        expect(current).to_have_text(name)

    page.get_by_role("button", name="Add a handheld").click()
    expect(current).to_have_text("Handheld 3")
    page.reload()
    expect(page.locator("iframe")).to_have_count(3)


def test_on_a_phone_the_tiles_can_be_read_and_hide_no_lamp(evening):
    evening.start("--players", "Ann,Bob", "--board", "tokens")
    board, plan = evening.board("/sim?board", IPHONE), Plan()
    names = board.place(0).locator(".names")
    expect(names).to_be_visible()
    assert names.evaluate("(names) => parseFloat(getComputedStyle(names).fontSize)") > 11.5
    assert board.page.locator(".names > *").evaluate_all(CUT_SHORT) == []
    covered, whole = names.bounding_box(), board.page.locator("#board").bounding_box()
    first_lamp = plan.window(LAMPS[0])
    top = (first_lamp.cy - first_lamp.height / 2) * whole["width"] / plan.size[0]
    assert covered["y"] + covered["height"] <= whole["y"] + top + 0.5
    assert overflow(board.page)[0] == 0


def test_the_token_board_is_the_wires_light_through_the_printed_blocks(evening, tmp_path):
    evening.start("--board", "tokens")
    board = evening.board("/sim?board", TABLET)
    stage, plan = Stage(board), Plan()
    assert barriers(board.page) == []

    def photograph(percent):
        config = tmp_path / "lit.toml"
        config.write_text(f"[leds]\nbrightness = {percent / 100}\ncalm = true")
        with SimulatedTable.new(["Ann", "Bob", "Cat"], config=config, board="tokens") as table:
            table.handheld(0).choose("Send an investigator", "Lakeside", "Yes")
            # It is then green's turn, whose bytes never reach 255.
            table.handheld(1).choose("Send an investigator", "Lakeside", "Yes")
            table.advance(6)
            return stage.photograph(table), table.frame()

    def seen(picture, lamp, down=0):
        window, scale = plan.window(lamp), picture.width / plan.size[0]
        return picture.getpixel((window.cx * scale, (window.cy + down) * scale))

    picture, frame = photograph(100)
    assert picture.width / picture.height == pytest.approx(plan.size[0] / plan.size[1], 0.005)
    for lamp in LAMPS:
        lit = any(frame[3 * lamp.led : 3 * lamp.led + 3])
        if lamp.shape is not Shape.NUMBER:
            assert (max(seen(picture, lamp)) > 120) == lit, lamp
        if lamp.shape is Shape.BAR:
            assert max(seen(picture, lamp, down=5)) < 120, "The block hides the rest of the LED."

    dark = next(lamp for lamp in LAMPS if not any(frame[3 * lamp.led : 3 * lamp.led + 3]))
    exposure = 0.6
    unlit = 255 * (exposure * Appearance.committed().unlit) ** (1 / 2.2)
    assert seen(picture, dark) == pytest.approx((unlit,) * 3, abs=3)

    (turn,) = (lamp for lamp in LAMPS if lamp.shape is Shape.ARROW)
    sums = [sum(seen(photograph(percent)[0], turn)) for percent in (100, 70, 40, 30, 10)]
    assert all(brighter - dimmer >= 5 for brighter, dimmer in pairwise(sums)), sums
    stage.reload()
    assert sum(seen(photograph(30)[0], turn)) == sums[3]

    expect(board.guide).to_contain_text("Click a place")
    with SimulatedTable.empty() as table:
        feed(table, StartSelfTest(lamps=True))
        while cards(table.frame(), 0) != "..r.bwgyp":
            table.advance(1)
        sample = stage.photograph(table)
    shown = [linear("#" + bytes(seen(sample, LAMPS[led], 2)).hex()) for led in (0, 2, *range(4, 9))]
    lights = np.array(shown) @ np.linalg.inv(TO_SRGB).T
    for eyes in EYES:
        pairs = combinations(lights[:, None], 2)
        assert min(least_difference(*pair, eyes, 1) for pair in pairs) > 9, eyes

    with SimulatedTable.new(["Ann", "Bob"], board="tokens") as table:
        table.advance(21 * 60)
        stage.photograph(table)
    expect(board.guide).to_contain_text("asleep")
    expect(board.guide).not_to_contain_text("Click a place")
