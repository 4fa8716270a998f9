import re

import pytest
from playwright.sync_api import expect

from tests.browser.guests import TABLET, until

pytestmark = pytest.mark.browsers

# A headless browser has no voices. This one notes each line, and ends it at once.
MOUTH = """() => {
    window.said = [];
    speechSynthesis.speak = (line) => {
        said.push([line.text, line.lang, line.volume]);
        setTimeout(() => line.onend?.());
    };
}"""
# This one never ends a line, and counts how often the latest has been cut off.
SLOW_MOUTH = """() => {
    speechSynthesis.speak = (line) => {
        said.push([line.text, line.lang, line.volume]);
        window.cutOff = 0;
    };
    speechSynthesis.cancel = () => window.cutOff++;
}"""
# Counts the tunes that reach the page, and the notes that it plays.
EAR = """() => {
    window.tunes = window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({data}) => (tunes += data.includes('"notes":[[')));
        }
    };
}"""


def switch_on(page):
    page.evaluate(MOUTH)
    if in_the_menu := page.locator("#menu #sound").count():
        page.locator(".more").click()
    with page.expect_websocket(lambda socket: "/ws/voice" in socket.url) as opening:
        page.locator("#sound").click()
    opening.value.wait_for_event("framereceived")
    if in_the_menu:
        page.keyboard.press("Escape")


def test_the_table_screen_obeys_the_table_and_a_phone_its_owner(evening):
    evening.start("--players", "Ann,Bob")
    screen, phone = evening.visit("/table", TABLET), evening.phone_on_turn()
    for page in screen, phone.page:
        switch_on(page)
    phone.choose("Table", "Sound", "Volume: 75%", "25%")
    until(lambda: ["Can you hear me?", "en", 0.25] in screen.evaluate("said"))
    phone.choose("Back", "Off", "Back", "Back")
    phone.send("Downtown")

    def heard(page):
        return [line for line in page.evaluate("said") if "investigator to Downtown" in line[0]]

    assert until(lambda: heard(phone.page))[0][1:] == ["en", 1]
    assert heard(screen) == []


def test_the_table_screen_plays_the_tune_of_a_move_unless_it_is_muted(evening):
    evening.start("--players", "Ann,Bob")
    screen = evening.visit("/table", TABLET)
    screen.evaluate(EAR)
    switch_on(screen)
    until(lambda: screen.evaluate("notes"))

    def notes_of_a_move(location):
        screen.evaluate("tunes = notes = 0")
        evening.phone_on_turn().send(location)
        until(lambda: screen.evaluate("tunes"))
        return screen.evaluate("notes")

    assert notes_of_a_move("Downtown") > 0
    screen.get_by_role("button", name="Mute").click()
    assert notes_of_a_move("Lakeside") == 0


def test_a_phone_speaks_its_own_directions_to_the_end_and_no_other_guests(evening):
    evening.start("--board", "tokens")
    ann, bob = evening.phone(), evening.phone()
    ann.choose("Join as red")
    expect(ann.page.locator("#screen")).to_contain_text(re.compile("press .*: row"))
    switch_on(ann.page)
    ann.page.evaluate(SLOW_MOUTH)
    ann.choose("Use another place")
    until(lambda: sum("press" in line[0] for line in ann.page.evaluate("said")) == 2)
    bob.join(evening, "Bob", "blue")
    *_, (directions, _, _) = ann.page.evaluate("said")
    assert directions.startswith("red: press") and ann.page.evaluate("cutOff") == 0

    evening.press(re.search("press ([^:]+): row", directions)[1])
    expect(ann.title).to_have_text("Lobby")
    ann.page.evaluate(MOUTH)
    evening.phone().join(evening, "Cat", "green")
    said = until(lambda: [s[0] for s in ann.page.evaluate("said") if "Cat" in s[0]])
    assert not any("press" in line for line in said)


def test_the_voice_is_unlocked_by_the_first_tap_after_a_reload(evening):
    """Safari lets a page speak only if it has once done so in answer to a tap."""
    evening.start()
    phone = evening.phone()
    switch_on(phone.page)
    phone.page.reload()
    phone.page.evaluate(MOUTH)
    phone.title.click()
    assert [line[0] for line in phone.page.evaluate("said")] == [""]
