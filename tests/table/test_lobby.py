import pytest

from pi_engine.testing import Refusal, SimulatedTable
from tests.players import LOCATIONS, NAMES, game_of, sign_of, sit_down, vouch


def seated(table):
    return [(player["name"], player["colour"]) for player in table.public_view()["players"]]


def test_a_press_on_the_sign_gives_the_seat_and_no_other_press_does(lobby):
    guest = lobby.new_handheld()
    guest.enter("  Zoë ")
    guest.choose("Join as green")
    right = sign_of(lobby, guest)
    for location in LOCATIONS:
        if location != right:
            lobby.tap(location)
    assert seated(lobby) == []
    lobby.tap(right)
    assert seated(lobby) == [("Zoë", "green")]
    assert (guest.title, guest.screen["colour"]) == ("Lobby", "green")


def test_five_guests_can_wait_for_their_press_at_once(lobby):
    guests = [lobby.new_handheld() for _ in range(5)]
    for guest, label in zip(guests, list(guests[0].choices), strict=False):
        guest.choose(label)
    for guest in reversed(guests):
        vouch(lobby, guest)
    assert [name for name, _ in seated(lobby)] == ["Purple", "Yellow", "Green", "Blue", "Red"]
    assert lobby.new_handheld().title == "All seats are taken"


def test_of_two_who_want_one_colour_the_second_chooses_again(lobby):
    slow = lobby.new_handheld()
    slow.choose("Join as red")
    sit_down(lobby, "Ann", "red")
    assert slow.choices[0] == "Join as blue"
    assert "Someone already plays red." in slow.text


def test_a_sign_that_nobody_presses_goes_away(lobby):
    guest = lobby.new_handheld()
    guest.choose("Join as red")
    location = sign_of(lobby, guest)
    lobby.advance(91)
    assert "Nobody pressed in time." in guest.text
    lobby.tap(location)
    assert seated(lobby) == []


def test_joining_has_a_way_round_a_dead_button(lobby):
    guest = lobby.new_handheld()
    guest.choose("Join as red")
    dead = sign_of(lobby, guest)
    guest.choose("Use another place")
    assert sign_of(lobby, guest) != dead
    vouch(lobby, guest)
    assert seated(lobby) == [("Red", "red")]


def test_names_are_kept_apart_and_in_bounds(lobby):
    ann = sit_down(lobby, "Ann", "red")
    sit_down(lobby, "ANN", "blue")
    assert seated(lobby)[1] == ("ANN 2", "blue")
    ann.choose("Players", "ANN 2")
    for name, reason in [("ann", "already called"), ("x" * 13, "at most 12"), (" ", "empty")]:
        with pytest.raises(Refusal, match=reason):
            ann.enter(name)
    ann.enter("Bob")
    assert seated(lobby)[1] == ("Bob", "blue")


def test_any_seated_player_can_change_the_order_and_the_options_and_start(lobby):
    ann, bob = sit_down(lobby, "Ann", "red"), sit_down(lobby, "Bob", "blue")
    bob.choose("Players", "Add a bot", "Hard", "Add a seat with no handheld")
    bob.choose("Ann", "Sit one later", "Back", "Back", "Options", "Scoring", "By round", "Back")
    ann.choose("Start the game")
    assert [name for name, _ in seated(lobby)] == ["Bob", "Ann", "Hard bot", "Yellow"]
    assert game_of(lobby).rules.scoring == "by-round"
    assert ann.secret.startswith("Hard bot's case, not yours.")


def test_one_player_cannot_start(lobby):
    ann = sit_down(lobby, "Ann")
    choices = ann.choices
    with pytest.raises(Refusal, match="two players"):
        ann.choose("Start the game")
    sit_down(lobby, "Bob")
    assert ann.choices == [label.replace("Players: 1", "Players: 2") for label in choices]


def test_a_removed_player_is_a_guest_again_and_their_page_closes(lobby):
    ann, bob, cat = (sit_down(lobby, name) for name in NAMES[:3])
    bob.choose("Options")
    cat.choose("Players", "Bob", "Notebook")
    ann.choose("Players", "Bob", "Remove")
    assert (ann.title, len(seated(lobby))) == ("Remove Bob?", 3)
    ann.choose("Yes")
    assert "Your seat has been cleared." in bob.text
    assert (ann.title, bob.title, cat.title) == ("Players", "Welcome to P.I.", "Players")


def test_a_guest_takes_a_seat_that_has_no_handheld(lobby):
    sit_down(lobby, "Ann", "red").choose("Players", "Add a seat with no handheld")
    guest = lobby.new_handheld()
    guest.choose("Take over a seat", "Blue")
    vouch(lobby, guest)
    assert lobby.handheld(0).title == "Any objection?"
    lobby.advance(15)
    assert lobby.handheld(1) is guest


def test_a_handheld_cannot_hide_behind_a_bots_name(lobby):
    sit_down(lobby, "Ann", "red").choose("Players", "Add a bot", "Easy")
    guest = lobby.new_handheld()
    guest.choose("Take over a seat", "Easy bot")
    vouch(lobby, guest)
    lobby.advance(15)
    assert seated(lobby)[1] == ("Blue", "blue")


def test_a_reload_keeps_the_name_and_the_sign(lobby):
    guest = lobby.new_handheld()
    guest.enter("Zoë")
    guest.choose("Join as red")
    location = sign_of(lobby, guest)
    guest.drop()
    guest.reconnect()
    assert sign_of(lobby, guest) == location
    lobby.tap(location)
    assert seated(lobby) == [("Zoë", "red")]


def test_a_crowd_of_tabs_does_not_lock_a_guest_out(lobby):
    tabs = [lobby.new_handheld() for _ in range(40)]
    for tab in tabs:
        tab.choose("Join as red")
    sit_down(lobby, "Ann", "blue")
    assert seated(lobby) == [("Ann", "blue")]
    assert "Too many handhelds" in tabs[0].text


def test_on_the_panels_a_guest_is_also_given_the_digit_that_their_panel_shows():
    with SimulatedTable.empty(board="panels") as lobby:
        guest = lobby.new_handheld()
        guest.choose("Join as red")
        assert guest.text.splitlines()[0] == lobby.lamps(sign_of(lobby, guest)).sign


def test_a_guest_who_was_joining_when_the_lesson_began_is_asked_again_after_it(lobby):
    ann, bob = sit_down(lobby, "Ann"), lobby.new_handheld()
    bob.choose("Join as blue")
    ann.choose("Learn to play")
    assert "already plays" not in bob.text
    ann.choose("Leave the lesson")
    lobby.advance(6)
    assert "Players: 1" in ann.choices
    lobby.tap(sign_of(lobby, bob))
    assert (bob.title, "Players: 2" in ann.choices) == ("Lobby", True)
