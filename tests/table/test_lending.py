import pytest

from tests.players import game_of, move_by_buttons, sit_down, solve, take_over


def seat_without_a_handheld(host, name):
    host.choose("Players")
    host.enter(name)
    host.choose("Add a seat with no handheld", "Back")


@pytest.fixture
def with_cat(lobby):
    """Cat has no handheld, and holds Ann's case. Bob holds Cat's."""
    ann, _ = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    seat_without_a_handheld(ann, "Cat")
    ann.choose("Start the game")
    return lobby


def look(table):
    table.handheld(1).choose("Look at the secret")
    assert "Cat looks at the secret" in table.handheld(0).text
    assert table.handheld(1).secret is None
    table.advance(5)


def test_a_lent_handheld_shows_each_secret_only_once_all_have_been_told(with_cat):
    ann, bob = with_cat.handheld(0), with_cat.handheld(1)
    own = bob.secret
    bob.choose("Lend to Cat")
    assert bob.secret is None
    look(with_cat)
    assert bob.secret.splitlines()[1:4] == list(game_of(with_cat).minigames[0].deal.cases[0])
    assert "Cat is looking at the secret on Bob's handheld." in ann.text
    bob.choose("Done")
    assert bob.secret is None
    bob.choose("Bob has it back")
    assert (bob.secret, "shows Bob's secret again" in ann.text) == (None, True)
    with_cat.advance(5)
    assert bob.secret == own


def test_a_look_counts_for_its_case_only_and_outlasts_a_restart(with_cat):
    bob = with_cat.handheld(1)
    bob.choose("Lend to Cat")
    look(with_cat)
    with_cat.restart()
    assert bob.choices == ["Bob has it back", "Look at the secret"]
    while with_cat.public_view()["turn"] is not None:
        solve(with_cat, move_by_buttons)
    assert any(turn.seat == 2 for turn in game_of(with_cat).minigames[0].turns)
    assert not game_of(with_cat).unseen
    with_cat.hold("Downtown")
    assert bob.choices == ["Look at the secret", "Bob has it back"]


def cat_goes_to_a_bot(table):
    table.handheld(0).choose("Table", "Seats and bots", "Cat", "Hand to a bot: easy")
    table.advance(15)


def cat_finds_a_phone(table):
    take_over(table, "Cat")
    table.advance(15)


def the_game_is_put_away_and_resumed(table):
    for choices in [("Table", "End the game early"), ("Past games", "1", "Resume it")]:
        table.handheld(0).choose(*choices)
        table.advance(15)


def the_next_case_is_dealt(table):
    while table.public_view()["turn"] is not None:
        solve(table, move_by_buttons)
    table.hold("Downtown")


def a_return_is_vetoed(table):
    table.advance(31)
    table.handheld(1).choose("Bob has it back")
    table.tap("Downtown")
    table.advance(6)


@pytest.mark.parametrize(
    "happens",
    [
        lambda table: table.restart(),
        lambda table: table.advance(31),
        cat_goes_to_a_bot,
        cat_finds_a_phone,
        the_game_is_put_away_and_resumed,
        the_next_case_is_dealt,
        a_return_is_vetoed,
    ],
)
def test_whatever_ends_a_look_the_handheld_stays_lent(with_cat, happens):
    bob = with_cat.handheld(1)
    bob.choose("Lend to Cat")
    look(with_cat)
    happens(with_cat)
    assert (bob.title, bob.secret) == ("Lent to Cat", None)


def test_a_second_lender_does_not_end_the_first_loan(lobby):
    ann, bob, _ = (sit_down(lobby, name) for name in ("Ann", "Bob", "Dan"))
    seat_without_a_handheld(ann, "Cat")
    ann.choose("Start the game")
    dan = lobby.handheld(2)
    dan.choose("Lend to Cat")
    dan.drop()
    bob.choose("Lend to Cat")
    dan.reconnect()
    assert [(each.title, each.secret) for each in (bob, dan)] == [("Lent to Cat", None)] * 2


def test_a_look_can_be_vetoed(with_cat):
    with_cat.handheld(1).choose("Lend to Cat", "Look at the secret")
    with_cat.tap("Downtown")
    with_cat.advance(10)
    assert with_cat.handheld(1).secret is None


def test_nobodys_own_case_comes_to_their_handheld_while_another_can_be_lent(with_cat):
    ann = with_cat.handheld(0)
    assert "Lend to Cat" not in ann.choices
    with_cat.handheld(1).drop()
    assert "Lend to Cat" not in ann.choices
