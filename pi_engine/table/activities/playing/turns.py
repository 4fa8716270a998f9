"""The activity of playing a mini-game: its gestures, first page, scene and caption."""

from msgspec.structs import replace

from pi_engine.game.mode_words import task_in_words
from pi_engine.game.players import Colour
from pi_engine.game.rules import Mode
from pi_engine.game.state import Game
from pi_engine.game.view import View
from pi_engine.game.words import points_in_words, turn_in_words
from pi_engine.lights.scene import Cue, Scene, everywhere
from pi_engine.table.activities.playing import move_menus, selection
from pi_engine.table.features import (
    debrief,
    help_pages,
    lending,
    lesson,
    look_up,
    notebook,
    notebook_levels,
    side_guesses,
    table_menu,
    tiles,
)
from pi_engine.table.features.moves import MakeMove, PlayOn
from pi_engine.table.model.gestures import Gesture, Hold
from pi_engine.table.model.inputs import Input, Timer
from pi_engine.table.model.progress import Progress
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import PAUSED, Playing
from pi_engine.table.model.screens import (
    ON_MAP,
    PRIMARY,
    Caption,
    Item,
    NotebookPage,
    Part,
    Screen,
    Text,
    compose,
)
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Spotlight
from pi_engine.table.views import clue_words, clues, shows
from pi_engine.table.views.labels import bot_in_words
from pi_engine.table.views.secret import held_case
from pi_engine.text.messages import Words, say, sentences

SPOTLIGHT_SECONDS = 5.0
SOLVED = say("You have solved this case.")
LAST_CHANCE = say("Last chance: the case closes after this turn.")


class ShowOnly(Input, frozen=True):
    """For a few seconds the board shows one colour's clues and no others."""

    colour: Colour

    during = (Playing,)

    def apply(self, state: State, now: float) -> State:
        return state.with_lights(
            spotlight=Spotlight(self.colour, now + SPOTLIGHT_SECONDS), show=None
        )


SPOTLIGHT_ENDS = Timer(
    lambda state: state.lights.spotlight.until if state.lights.spotlight else None,
    lambda state, now: state.with_lights(spotlight=None),
)


def _on_turn(game: Game | Progress) -> int:
    assert game.turn is not None
    return game.turn


def _whose_turn(table: PublicState) -> Words:
    if table.game.rules.mode is Mode.PUZZLE:
        return say("Puzzle")
    return say("{name}'s turn", name=table.seats[_on_turn(table.game)].name)


def waits_for(table: SeatState) -> bool:
    """Whether the game waits for this handheld's player to move."""
    return table.activity == Playing() and table.view.may_move(table.seat) and not table.me.bot


def meaning(table: PublicState, hold: Hold) -> Input | Hold:
    """The move that a hold stands for now. If it has to wait, it must not become another."""
    if table.activity == Playing() and hold.location in table.buttons.down:
        seat = _on_turn(table.game)
        if move := selection.chosen_move(table, seat, hold.location):
            return MakeMove(seat, move, table.game.moves, hold.location)
    return hold


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    if state.saved.activity == PAUSED:
        return state.apply(PlayOn(), now) if isinstance(gesture, Hold) else state
    seat = _on_turn(state.game)
    if state.seats[seat].bot and state.game.rules.mode is not Mode.PUZZLE:
        return state
    return selection.on_gesture(state, seat, gesture)


def screen(table: SeatState) -> Screen:
    view = table.view
    if table.activity == PAUSED:
        words = caption(table)
        return compose(
            words.headline,
            *words.lines,
            held_case(table),
            Item("play-on", say("Play on"), PlayOn(), hint=PRIMARY),
            notebook.ITEM,
            look_up.ITEM,
            help_pages.ITEM,
            table_menu.ITEM,
            with_map=True,
            notebook=None if table.me.bot else NotebookPage(sentences(*words.lines)),
        )
    mine = waits_for(table)
    shared, puzzle = view.rules.shares_case, view.rules.mode is Mode.PUZZLE
    return compose(
        say("Your turn") if mine and not puzzle else _whose_turn(table),
        *(_prompts(table) if mine else _waiting(table)),
        *(move_menus.items(table) if mine else ()),
        *side_guesses.items(table),
        *_news(table),
        None if table.game.lesson else Text(_standing(view), hint=ON_MAP),
        *(Text(clue_words.question(view.layout, clue), hint=ON_MAP) for clue in view.given),
        held_case(table),
        *lending.offers(table),
        tiles.CORRECT if tiles.correctable(table) else None,
        notebook.ITEM,
        look_up.ITEM,
        None
        if shared or not table.has_board
        else Item("my-lamps", say("My lamps only"), ShowOnly(table.me.colour), role="my-lamps"),
        None if puzzle else notebook_levels.own_item(table),
        debrief.offer(table),
        help_pages.ITEM,
        table_menu.ITEM,
        with_map=True,
        attention=mine,
        notebook=None if table.me.bot else _notebook_page(table),
    )


def _standing(view: View) -> Words:
    if view.rules.shares_case:
        return task_in_words(view)
    return say(
        "Case {number} of {cases}, round {round}. Worth {points}.",
        number=view.minigame,
        cases=view.rules.minigames,
        round=view.round,
        points=points_in_words(view.points_on_offer),
    )


def _notebook_page(table: SeatState) -> NotebookPage:
    """What a phone says above its map, if anything matters more than the latest moves."""
    only = lesson.dictated(table, table.seat)
    if waits_for(table) and (words := selection.in_words(table, table.seat)):
        warning = _objection(table)
        what = say("On the board: {selection}.", selection=words[0])
        return NotebookPage(sentences(warning.text if warning else what, words[1]), only)
    if solution := table.view.solutions.get(table.seat):
        guess = say("Meanwhile you can guess the others' cases, in the menu.")
        news = sentences(SOLVED, guess if side_guesses.items(table) else None)
        return NotebookPage(news if solution == table.view.turns[-1] else None)
    if table.view.rules.mode is Mode.PUZZLE:
        view = table.view
        return NotebookPage(
            turn_in_words(view, view.turns[-1]) if view.turns else task_in_words(view)
        )
    return NotebookPage(lesson.prompt(table) if lesson.is_scripted(table) else None, only)


def _objection(table: SeatState) -> Text | None:
    case = selection.picked_solution(table)
    return move_menus.objection(table, case) if case else None


def above_a_page(table: SeatState, of_a_move: bool) -> list[Text]:
    """What a player on turn must not miss because a page is open: above all, the board's choice."""
    if words := selection.in_words(table, table.seat):
        return [_objection(table) or Text(words[0], "warning")]
    return [] if of_a_move else [Text(say("It is your turn."), "warning")]


def _prompts(table: SeatState) -> list[Part]:
    view, parts = table.view, list[Part]()
    if view.last_chance:
        parts.append(Text(LAST_CHANCE, "warning", hint=ON_MAP))
    if lesson.is_scripted(table):
        parts += [Text(words, hint=ON_MAP) for words in lesson.advice(table, table.seat)]
    if words := selection.in_words(table, table.seat):
        parts += [Text(words[0], "strong"), _objection(table), *words[1:]]
    elif table.has_board and not table.game.lesson and view.rules.mode is not Mode.PUZZLE:
        parts.append(Text(say("Press a location on the board, or:"), hint=ON_MAP))
    return parts


def _waiting(table: SeatState) -> list[Part]:
    if bot := table.me.bot:
        words = say(
            "A bot ({level}) plays for you. Take over again under Table.", level=bot_in_words(bot)
        )
        return [Text(words, "strong")]
    if table.seat in table.view.solutions:
        return [Text(SOLVED, "strong", hint=ON_MAP)]
    return [Text(lesson.prompt(table), hint=ON_MAP)] if lesson.is_scripted(table) else []


def _news(table: SeatState) -> list[Text]:
    """The last move, after this seat's own if that was an earlier one."""
    turns = table.view.turns
    own = [index for index, turn in enumerate(turns) if turn.seat == table.seat][-1:]
    latest = dict.fromkeys([*own, *range(len(turns))[-1:]])
    return [look_up.move(table.view, index) for index in latest]


def scene(table: PublicState) -> Scene:
    view = table.view
    if table.activity == PAUSED:
        status = replace(clues.status(view), turn=None, investigators=0, points=0)
        return Scene(everywhere(Cue.PAUSED), shows.hold(table), status)
    seat = _on_turn(table.game)
    places = selection.lamps(table, seat)
    if spotlight := table.lights.spotlight:
        places = tuple(clues.only(spotlight.colour, place) for place in places)
    if view.rules.mode is Mode.TOGETHER:
        left = view.turns_left
        places = tuple(replace(place, counts_a_turn=at < left) for at, place in enumerate(places))
    colour = table.seats[seat].colour
    hold = shows.hold(table, colour, lambda at: selection.chosen_move(table, seat, at))
    return Scene(places, hold, clues.status(view))


def caption(table: PublicState) -> Caption:
    if table.activity == PAUSED:
        return Caption(
            say("Paused"), table.at_the_board(say("Hold any button on the board to play on."))
        )
    seat, view = _on_turn(table.game), table.view
    lines = selection.in_words(table, seat)
    if lesson.is_scripted(table) and not table.seats[seat].bot:
        lines = [*lesson.advice(table, seat), *lines]
    if view.last_chance:
        lines.insert(0, LAST_CHANCE)
    marked = selection.marked(table)
    if view.rules.shares_case and not lines:
        lines = [task_in_words(view)]
        if marked := tuple(view.layout.indexes[card] for card in clues.broken(view)):
            lines = [turn_in_words(view, view.turns[-1])]
    return Caption(_whose_turn(table), tuple(lines), marked)
