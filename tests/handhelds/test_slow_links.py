"""Numbered choices. Over a slow link, a handheld chooses from a screen that is out of date."""

import json

import pytest

from pi_engine.runtime.core import Received
from pi_engine.table.features.handhelds import Chosen
from tests.internals import device, feed_at_once
from tests.limits.test_handhelds import Wire


class Phone(Wire):
    def __init__(self, table):
        super().__init__(table, "the-token-of-seat-0")
        self.seq = 0

    @property
    def screen(self):
        return [message for message in self.heard if message["type"] == "screen"][-1]

    def choice(self, label, seen=None):
        seen, self.seq = seen or self.screen, self.seq + 1
        items = [item for block in seen["blocks"] for item in block.get("items", [])]
        item = next(item["id"] for item in items if item["label"].startswith(label))
        self.last = {"type": "choose", "revision": seen["revision"], "item": item, "seq": self.seq}
        return self.last

    def choose(self, label, seen=None):
        message = self.choice(label, seen)
        self.heard = [self.screen]
        self.say(message)
        return [message["type"] for message in self.heard[1:]]


@pytest.fixture
def phone(table):
    return Phone(table)


def test_a_move_is_done_only_when_it_is_saved_and_shown(table, phone):
    phone.choose("Take a card")
    phone.choose("Murder")
    table.set_disk("stalled")
    assert phone.choose("Yes") == []
    table.set_disk("ok")
    table.advance(0.1)
    assert phone.heard[-2:] == [phone.screen, {"type": "done", "seq": 3}]
    assert phone.screen["title"] == "Bob's turn"


def test_a_choice_that_changes_no_screen_is_done_too(phone):
    assert phone.choose("My lamps only") == ["done"]


def test_a_choice_is_judged_by_a_screen_that_the_table_has_had_no_time_to_send(table, phone):
    phone.choose("Take a card")
    phone.choose("Murder")
    yes = Received(phone, json.dumps(phone.choice("Yes")).encode())
    phone.heard = []
    feed_at_once(table, Chosen(device(table.handheld(0)), None, leave=1), yes)
    assert [message["type"] for message in phone.heard] == ["screen", "refused", "done"]
    assert table.public_view()["moves"] == 0


def test_a_burst_of_choices_ends_with_the_last_screen_and_then_done(table, phone):
    for label in "Notebook", "Pencil marks", "Suspects":
        phone.choose(label)
    marks = [json.dumps(phone.choice(card)).encode() for card in ("Doc", "Earl", "Pop")]
    feed_at_once(table, *(Received(phone, line) for line in marks))
    assert phone.heard[-2:] == [phone.screen, {"type": "done", "seq": phone.seq}]
    assert json.dumps(phone.screen).count('"x ') == 3


def test_four_pencil_marks_from_one_screen_all_count(table, phone):
    for label in "Notebook", "Pencil marks", "Suspects":
        phone.choose(label)
    seen = phone.screen
    for card in "Doc", "Earl", "Pop", "Rusty":
        assert phone.choose(card, seen) == ["screen", "done"]
    assert sum(label.startswith("x ") for label in table.handheld(0).choices) == 4


def test_an_item_that_has_changed_its_meaning_is_stale(phone):
    for label in "Notebook", "Pencil marks", "Suspects":
        phone.choose(label)
    seen = phone.screen
    phone.choose("Doc")
    phone.choose("x Doc")
    assert phone.choose("Doc", seen) == ["refused", "done"]


def test_back_from_one_screen_goes_back_once(phone):
    for label in "Notebook", "Pencil marks":
        phone.choose(label)
    seen = phone.screen
    phone.choose("Back")
    assert phone.choose("Back", seen) == ["refused", "done"]
    assert phone.screen["title"] == "Notebook"


def test_a_numbered_choice_that_comes_again_is_answered_and_no_more(table, phone):
    phone.choose("Take a card")
    phone.choose("Murder")
    phone.choose("Yes")
    phone.heard.clear()
    phone.say(phone.last)
    assert (phone.heard, table.public_view()["moves"]) == ([{"type": "done", "seq": 3}], 1)


def test_a_choice_that_the_board_overtook_is_not_said_to_have_counted(table, phone):
    phone.choose("My lamps only")
    seen = phone.screen
    table.tap("Lakeside")
    table.hold("Lakeside")
    phone.choose("Solve", seen)
    assert phone.heard[-2]["reason"] == "That choice came too late."
