import pytest
from playwright.sync_api import expect

from tests.browser.guests import SMALLEST_PHONE, TABLET, WATCH_THE_CONTROLS, until

pytestmark = pytest.mark.browsers

UNREADABLE = {"body": "syntax from a later year", "content_type": "text/javascript"}


def test_the_table_screen_moves_only_as_far_as_is_wanted(evening):
    evening.start("--players", "Ann,Bob")
    phone, screen = evening.phone_on_turn(), evening.visit("/table", TABLET)
    card = screen.locator(".card").first
    expect(card).to_have_css("animation-name", "arrive")
    screen.emulate_media(reduced_motion="reduce")
    expect(card).to_have_css("animation-name", "none")
    screen.emulate_media(reduced_motion="no-preference")
    phone.choose("Table", "Lights and buttons", "Calm lights: off")
    expect(card).to_have_css("animation-name", "none")


def test_the_table_screen_plays_a_video_to_stay_awake_and_is_never_blank(evening):
    evening.start()
    screen = evening.visit("/table", TABLET)
    assert not screen.evaluate("'wakeLock' in navigator")
    until(lambda: screen.locator("video").evaluate("(video) => video.currentTime"))
    expect(screen.locator("video")).to_be_in_viewport()
    expect(screen.get_by_text("too old")).to_have_count(0)

    screen.route("**/table/main.js", lambda script: script.fulfill(**UNREADABLE))
    screen.reload()
    expect(screen.get_by_text("this browser is too old")).to_be_visible()
    evening.complaints.pop()


def test_a_control_of_the_table_screen_that_the_table_moves_ignores_the_next_tap(evening):
    evening.start("--players", "Ann,Bob")
    phone = evening.phone_on_turn()
    # So narrow that the controls lie below the headline, whose length changes.
    screen = evening.visit("/table", SMALLEST_PHONE, has_touch=True)
    expect(screen.locator("h1")).to_contain_text("'s turn")
    screen.evaluate(WATCH_THE_CONTROLS)
    phone.choose("Table", "Pause")
    expect(screen.locator("h1")).to_contain_text("Paused")
    evening.stop()
    expect(screen.locator("#offline")).to_contain_text("not answering")
    changed = screen.evaluate("changed")
    assert (changed["unguarded"], set(changed["guarded"])) == ([], {"Sound on", "Past games"})
