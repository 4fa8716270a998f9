from pi_engine.game.moves import Accuse, Case, Investigate, TakeEvidence
from pi_engine.table import outputs
from tests.internals import state_of
from tests.players import (
    close_the_case,
    finish,
    items_of,
    move_by_handheld,
    sit_down,
    solve,
    whole_text,
)


def test_each_handheld_holds_its_left_neighbours_case(table):
    assert table.handheld(2).secret == (
        "Ann's case, not yours.\nMaurice\nMurder\nLakeside\nRule them out, but do not mark them."
    )


def test_only_the_handheld_on_turn_offers_moves(table):
    assert table.handheld(0).choices[:3] == ["Take a card", "Send an investigator", "Solve"]
    assert table.handheld(1).title == "Ann's turn"
    assert "Solve" not in table.handheld(1).choices


def test_a_move_on_the_handheld_needs_a_confirming_step(table):
    table.handheld(0).choose("Take a card", "Murder")
    assert table.public_view()["moves"] == 0
    table.handheld(0).choose("Yes")
    assert "Ann took Murder: 1 disc." in table.handheld(2).text


def test_selecting_a_location_explains_its_lamps(table):
    move_by_handheld(table, Investigate("Waterfront"))
    move_by_handheld(table, TakeEvidence("Murder"))
    table.tap("Waterfront")
    assert "Ann's investigator: 1 cube (0 here, 1 next door)." in table.handheld(2).text
    table.tap("Skid Row")
    assert "Bob on Murder: miss, not here or next door." in table.handheld(2).text


def test_everything_open_can_be_looked_up(table):
    move_by_handheld(table, Accuse(Case("Doc", "Murder", "Downtown")))
    cat = table.handheld(2)
    cat.choose("Look up")
    for labels, expected in [
        (["Cards"], "Rusty at Little Italy"),
        (["Tiles"], "Trocadero: blank and Bank Job"),
        (["Locations", "Lakeside"], "Next door: Forest Park, Little Italy and Trocadero."),
        (["Clues", "Ann"], "Not Doc, Murder, Downtown."),
        (["Scores"], "Ann: -2 points, 5 investigators"),
        (["Latest moves"], "Ann tried Doc, Murder, Downtown: wrong."),
    ]:
        cat.choose(*labels)
        assert expected in whole_text(cat)
        cat.choose(*["Back"] * len(labels))


def test_the_rules_are_one_key_away(table):
    bob = table.handheld(1)
    assert [item["label"] for item in items_of(bob) if item.get("role") == "rules"] == ["Rules"]
    bob.choose("Rules")
    assert bob.choices == [
        "The goal",
        "Cards",
        "Investigators",
        "Solving and points",
        "The buttons",
        "The lamps",
        "Back",
    ]


def test_a_player_who_is_reading_is_told_of_their_turn(table):
    table.handheld(1).choose("Rules", "Cards")
    solve(table)
    assert table.handheld(1).text.startswith("It is your turn.")


def test_the_last_chance_is_warned_of(table):
    solve(table)
    assert "Last chance" not in table.handheld(1).text
    solve(table)
    assert "Last chance" in table.handheld(2).text


def test_one_key_shows_only_your_own_lamps_for_five_seconds(table):
    for _ in range(2):
        move_by_handheld(table, Investigate("Trocadero"))
    table.handheld(1).choose("My lamps only")
    table.advance(4.9)
    assert list(table.lamps("Trocadero").investigators) == ["blue"]
    table.advance(0.2)
    assert list(table.lamps("Trocadero").investigators) == ["red", "blue"]


def test_the_unsolved_case_is_shown_with_the_story(table):
    solve(table)
    solve(table)
    move_by_handheld(table, TakeEvidence("Downtown"))
    cat = table.handheld(2)
    assert "Your case was Shorty, Jewellery Heist, China Town." in cat.text
    assert "Cat's case was Shorty" in table.handheld(0).text
    cat.choose("The story")
    assert "Cat took Downtown: a miss.\nNothing to gain: It was the last turn" in whole_text(cat)


def test_play_again_keeps_the_seats_and_deals_another_game(table):
    first = table.handheld(1).secret
    finish(table)
    assert table.handheld(0).title == "Ann, Bob and Cat win"
    table.handheld(1).choose("Play again", "Start the game")
    assert table.public_view()["scores"] == [0, 0, 0]
    assert table.handheld(1).secret not in (first, None)


def test_a_finished_game_can_be_stepped_through_on_the_board(table):
    move_by_handheld(table, TakeEvidence("Murder"))
    finish(table)
    ann = table.handheld(0)
    ann.choose("Play again", "Past games", "1", "Step through it")
    table.advance(16)
    table.tap("Road House")
    table.advance(4)
    assert ann.text.startswith("Ann took Murder: 1 disc.")
    assert table.lamps("Skid Row").crime == {"red": "disc"}
    table.tap("China Town")
    assert table.lamps("Skid Row").crime == {}
    ann.choose("Go to case 3")
    assert ann.title == "Case 3, the deal"
    table.hold("Downtown")
    table.advance(6)
    assert ann.title == "Lobby"


def notebook_of(lobby, level):
    ann, _ = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    ann.choose("Players", "Ann", "Notebook", level, "Back", "Back", "Start the game", "Notebook")
    return ann


def test_a_plain_notebook_deduces_nothing_and_its_pencil_marks_last_one_case(lobby):
    ann = notebook_of(lobby, "Plain")
    assert "left" not in ann.text + ann.secret
    ann.choose("Pencil marks", "Suspects", "Doc", "Pop", "x Pop", "Back")
    assert ann.text.endswith("Crossed out: Doc.")
    lobby.restart()
    ann.choose("Notebook", "Pencil marks")
    assert ann.text.endswith("Crossed out: Doc.")
    ann.choose("Back", "Back")
    close_the_case(lobby)
    ann.choose("Next case", "Notebook", "Pencil marks")
    assert "Doc" not in ann.text


def test_what_rests_on_the_held_cards_is_in_the_secret_block(lobby):
    ann = notebook_of(lobby, "Assisted")
    assert "1,680 possible cases by public clues." in ann.text
    assert ann.secret.startswith("1,287 possible cases.")
    ann.choose("Ruled out")
    assert ann.text.endswith("Nothing yet.")


def test_the_coach_suggests_a_move_in_secret_and_everyone_sees_the_level(lobby):
    ann = notebook_of(lobby, "Coach")
    assert ann.secret.startswith(("Take ", "Investigate "))
    assert ann.secret.splitlines()[0] not in ann.text
    lobby.handheld(1).choose("Look up", "Scores")
    assert "Ann (coach)" in lobby.handheld(1).text


def test_the_table_screen_has_the_latest_twelve_moves_oldest_first(table):
    places = [place.name for place in outputs.picture(state_of(table)).places]
    for place in places:
        move_by_handheld(table, Investigate(place))
    log = outputs.table_screen(state_of(table)).log
    assert [place for line in log for place in places if place in str(line.text)] == places[2:]
