import re

import pytest
from msgspec.structs import replace

from pi_engine.deduction import notebook
from pi_engine.game.city import Kind
from pi_engine.game.errors import Refusal
from pi_engine.game.moves import CUBE, DISC, MISS, Accuse, Investigate, TakeEvidence
from pi_engine.game.view import view
from tests.players import NAMES, game_of, move_by_buttons, sit_down, whole_text

STROKES = [
    ["Cross out the rest"],
    ["Cross these out"],
    ["Cross out the rest"],
    ["Cross out here", "Cross out the rest"],
]


def as_told(handheld):
    text = whole_text(handheld)
    if card := re.search(r"[Tt]ake the (.+) card, at", text):
        return TakeEvidence(card[1])
    return Investigate(re.search(r"Send one to (.+)\.", text)[1])


def cross_out(handheld, *strokes):
    handheld.choose("Notebook", "Pencil marks", "From a clue")
    handheld.choose(handheld.choices[0], *strokes, *["Back"] * 4)


@pytest.mark.parametrize("newcomers", [1, 2, 4, 5])
def test_newcomers_get_each_kind_of_answer_and_are_left_a_small_case(lobby, newcomers):
    guests = [sit_down(lobby, name) for name in NAMES[:newcomers]]
    phones = [lobby.new_handheld("phone", twin_of=guest) for guest in guests]
    guests[0].choose("Learn to play")
    lobby.advance(6)
    assert all("not yours" in guest.secret for guest in guests)
    lobby.hold("Downtown")
    for guest in guests[1:]:
        guest.choose("Begin the lesson")
    for strokes in STROKES:
        for guest, phone in zip(guests, phones, strict=True):
            told, page = as_told(guest), phone.screen["notebook"]
            offered = [*map(TakeEvidence, page["cards"]), *map(Investigate, page["locations"])]
            assert offered == [told]
            move_by_buttons(lobby, told)
            assert "Cross" in phone.screen["notebook"]["prompt"]
            cross_out(guest, *strokes)
            assert "Cross" not in phone.screen["notebook"]["prompt"]
        lobby.advance(10)

    cases = game_of(lobby).minigames[0].deal.cases
    for seat, phone in enumerate(phones):
        seen, page = replace(view(game_of(lobby), seat), held=None), phone.screen["notebook"]
        assert [clue.answer for clue in seen.questions(seat)] == [DISC, MISS, CUBE, (0, 3)]
        left = {kind: set(seen.city.of_kind(kind)) - set(page["crossed"]) for kind in Kind}
        assert (left[Kind.SUSPECT], left[Kind.CRIME]) == (
            {cases[seat].suspect},
            {cases[seat].crime},
        )
        assert cases[seat].location in left[Kind.LOCATION] and len(left[Kind.LOCATION]) in (3, 4)
        assert notebook.count(seen) > 1 and "on your own" in page["prompt"]

    *quick, slowest = cases[:newcomers]
    for case in quick:
        move_by_buttons(lobby, Accuse(case))
    if newcomers == 5:  # There is no seat for the tutor, who waits as long as anyone needs.
        assert "your last turn" in phones[-1].screen["notebook"]["prompt"]
    else:
        for location in ("Forest Park", "Waterfront", "Road House"):
            move_by_buttons(lobby, Investigate(location))
            lobby.advance(10)
    move_by_buttons(lobby, Accuse(slowest))
    lobby.advance(10)
    assert min(lobby.public_view()["scores"]) > 0
    guests[0].choose("To the lobby", "Past games")
    assert guests[0].text == "None yet."
    assert [player["name"] for player in lobby.public_view()["players"]] == NAMES[:newcomers]


@pytest.mark.parametrize("quickest", [0, 1, 2])
def test_each_learner_keeps_the_first_page_until_they_leave_it(lobby, quickest):
    guests = [sit_down(lobby, name) for name in NAMES[:3]]
    guests[0].choose("Learn to play")
    lobby.advance(6)
    secrets = [guest.secret for guest in guests]
    guests[quickest].choose("Begin the lesson")
    assert ("It is your turn." in whole_text(guests[0])) == (quickest != 0)
    for seat, guest in enumerate(guests):
        assert ("not yours. Look at it now" in whole_text(guest)) == (seat != quickest)
        assert guest.secret == secrets[seat]
        if seat != quickest:
            guest.choose("Begin the lesson")
    assert [guest.title for guest in guests] == ["Your turn", "Ann's turn", "Ann's turn"]


def test_a_learner_with_no_handheld_is_read_each_question_by_the_others(lobby):
    ann = sit_down(lobby, "Ann")
    phone = lobby.new_handheld("phone", twin_of=ann)
    ann.choose("Players", "Add a seat with no handheld")
    lobby.advance(6)
    ann.choose("Back", "Learn to play")
    lobby.advance(6)
    ann.choose("Begin the lesson")
    for _ in STROKES:
        move_by_buttons(lobby, as_told(ann))
        assert phone.screen["notebook"]["prompt"].startswith("Read this to Blue: ")
        move_by_buttons(lobby, as_told(ann))
        assert "Cross" in phone.screen["notebook"]["prompt"]
        lobby.advance(10)
    assert lobby.public_view()["moves"] == 3 * len(STROKES)


def test_a_learner_is_told_of_a_wrong_attempt_until_the_next_question(lobby):
    ann = sit_down(lobby, "Ann")
    phone = lobby.new_handheld("phone", twin_of=ann)
    ann.choose("Learn to play", "Begin the lesson")
    for strokes in STROKES:
        move_by_buttons(lobby, as_told(ann))
        cross_out(ann, *strokes)
        lobby.advance(10)
    wrong = Accuse(game_of(lobby).minigames[0].deal.cases[1])
    for move, prompt in (wrong, "not your case"), (Investigate("Waterfront"), "on your own"):
        move_by_buttons(lobby, move)
        lobby.advance(10)
        assert prompt in phone.screen["notebook"]["prompt"]


def test_a_stray_move_and_a_wrong_stroke_are_explained_and_the_lesson_can_be_left(lobby):
    ann = sit_down(lobby, "Ann")
    phone = lobby.new_handheld("phone", twin_of=ann)
    ann.choose("Learn to play", "Begin the lesson")
    with pytest.raises(Refusal, match=r"Not yet\. .*Take the Blackmail card, at Downtown\."):
        ann.choose("Send an investigator", "Waterfront", "Yes")
    ann.choose("Back", "Back", "Take a card")
    assert "Take the Blackmail card" in ann.text
    ann.choose("Blackmail", "Yes")
    cross_out(ann, "Cross these out")
    assert "Undo that" in phone.screen["notebook"]["prompt"]
    ann.choose("Table", "Leave the lesson")
    assert ann.title == "Lobby"


def test_a_guest_who_arrives_during_the_lesson_is_told_to_wait_and_can_then_join(lobby):
    ann = sit_down(lobby, "Ann")
    ann.choose("Learn to play")
    late = lobby.new_handheld("phone")
    assert "You can join as soon as the table is free." in whole_text(late)
    ann.choose("Leave the lesson")
    assert "Join as blue" in late.choices
