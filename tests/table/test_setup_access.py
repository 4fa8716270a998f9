import pytest

from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.table.features import requests
from pi_engine.table.features.setup_access import SESSION_SECONDS, OpenSetup
from pi_engine.table.model.gestures import WAY_OUT
from tests.internals import feed, state_of
from tests.players import LOCATIONS, close_the_case, finish, hold_together, sign_of, sit_down


def ask(table, browser="maker", address=None):
    feed(table, requests.Ask(browser, OpenSetup(browser), address or f"address of {browser}"))
    request = state_of(table).requests.get(browser)
    return request and [LOCATIONS[place] for place in request.pair]


def let_in(table, pair):
    hold_together(table, *pair)
    table.advance(5)


def in_set_up(table):
    session = state_of(table).system.setup
    return session and session.browser


def test_its_two_buttons_let_the_phone_in_for_a_while_and_everyone_is_told(lobby):
    ann = sit_down(lobby, "Ann")
    lobby.advance(5)
    frame, pair = [lobby.lamps(at).sign for at in LOCATIONS], ask(lobby)
    assert [lobby.lamps(at).sign for at in LOCATIONS] == frame
    assert "Asked for: set-up." in ann.text
    hold_together(lobby, *pair)
    assert ("set-up opens on a phone" in ann.text, in_set_up(lobby)) == (True, None)
    lobby.advance(5)
    assert (in_set_up(lobby), "Set-up is open" in ann.text) == ("maker", True)
    assert "warning" not in {block.get("style") for block in ann.screen["blocks"]}
    assert lobby.public_view()["alerts"] == []
    lobby.advance(SESSION_SECONDS)
    assert (in_set_up(lobby), "Set-up is open" in ann.text) == (None, False)


def test_a_veto_a_dismissal_or_time_turns_the_phone_away(lobby):
    ann = sit_down(lobby, "Ann")
    hold_together(lobby, *ask(lobby))
    lobby.tap("Downtown")
    for turn_away in (
        lambda: ann.choose("Table", "Dismiss"),
        lambda: lobby.advance(requests.SECONDS),
    ):
        pair = ask(lobby)
        turn_away()
        let_in(lobby, pair)
        assert in_set_up(lobby) is None


@pytest.mark.parametrize("self_test", [False, True])
def test_no_gesture_of_the_table_s_own_lets_a_crowd_of_strangers_in(lobby, self_test):
    if self_test:
        feed(lobby, StartSelfTest())
    for place in LOCATIONS:
        for number in range(requests.MOST_REQUESTS):
            ask(lobby, f"stranger {number}")
        lobby.hold(place)
        lobby.tap(place)
        lobby.chord(place, LOCATIONS[LOCATIONS.index(place) - 5])
        lobby.advance(6)
        assert in_set_up(lobby) is None
    hold_together(lobby, *(LOCATIONS[place] for place in WAY_OUT))
    lobby.advance(6)
    assert (in_set_up(lobby), lobby.public_view()["activity"] == "self-test") == (None, False)


@pytest.mark.parametrize("owner_first", [True, False])
def test_a_guest_who_asks_again_and_again_locks_nobody_out(lobby, owner_first):
    def flood():
        for number in range(200):
            ask(lobby, f"{owner_first} {number}", "the guest's address")

    if not owner_first:
        flood()
    pair = ask(lobby)
    flood()
    let_in(lobby, pair)
    assert in_set_up(lobby) == "maker"


def test_no_joining_sign_shares_a_button_with_a_request_for_set_up(lobby):
    pair, guests = ask(lobby), [lobby.new_handheld() for _ in range(6)]
    for guest in guests * 10:
        guest.choose("Use another" if "Cancel" in guest.choices else "Join as red")
        assert sign_of(lobby, guest) not in pair
    signs = {sign_of(lobby, guest) for guest in guests}
    for _ in range(20):
        assert signs.isdisjoint(ask(lobby, "another"))


def test_hands_that_were_down_before_the_phone_asked_let_nobody_in(lobby):
    held = "Little Italy", "Rick's Café"
    for place in held:
        lobby.down(place)
    lobby.advance(0.1)
    assert any(set(ask(lobby, f"stranger {n}", "one address")) == set(held) for n in range(500))
    lobby.advance(9)
    assert in_set_up(lobby) is None


def test_a_game_closes_it_and_keeps_it_closed_to_the_end(lobby):
    ann, _ = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    let_in(lobby, ask(lobby))
    assert in_set_up(lobby) == "maker"
    ann.choose("Start the game")
    for play_on in (close_the_case, finish):
        assert (in_set_up(lobby), ask(lobby)) == (None, None)
        play_on(lobby)
    let_in(lobby, ask(lobby))
    assert in_set_up(lobby) == "maker"


@pytest.mark.parametrize("apart", [0, 0.5])
def test_a_request_neither_swallows_nor_gives_nor_undoes_an_answer_of_the_self_test(lobby, apart):
    feed(lobby, StartSelfTest())
    pair = ask(lobby)
    lobby.tap("Lakeside")
    answered = state_of(lobby).saved.activity
    assert len(answered.replies) == 1
    hold_together(lobby, *pair, apart=apart)
    lobby.advance(5)
    assert (in_set_up(lobby), state_of(lobby).saved.activity) == ("maker", answered)
