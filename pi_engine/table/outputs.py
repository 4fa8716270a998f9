"""What a state looks like: on the board, on each handheld and on the table screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from pi_engine.game.city import Kind
from pi_engine.game.rules import Mode
from pi_engine.game.view import view
from pi_engine.lights.scene import Cue, Look, Scene, everywhere
from pi_engine.table.activities import registry, review
from pi_engine.table.activities.playing import turns
from pi_engine.table.activities.selftest import questions
from pi_engine.table.features import (
    address,
    announcements,
    joining,
    lending,
    power,
    setup_access,
    tiles,
)
from pi_engine.table.model.public import GuestState, PublicState, SeatState
from pi_engine.table.model.saved import (
    Briefing,
    Interval,
    Laying,
    Lobby,
    Playing,
    Review,
)
from pi_engine.table.model.screens import (
    Block,
    Caption,
    Item,
    Lifetime,
    Menu,
    Open,
    Screen,
    Secret,
    Text,
    compose,
)
from pi_engine.table.model.selftest import SelfTest
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Component
from pi_engine.table.views import draw
from pi_engine.table.views.alerts import alerts
from pi_engine.table.views.notebook_view import PhoneView
from pi_engine.table.views.phone_view import held_view, notebook_view
from pi_engine.table.views.picture import Picture
from pi_engine.text.messages import say, sentences

PLEASE_WAIT = say("Please wait")
BACK = Item("back", say("Back"), None, leave=1, role="back")
ACTIVITY_NAMES = {
    Lobby: "lobby",
    Briefing: "playing",
    Laying: "laying",
    Playing: "playing",
    Interval: "interval",
    Review: "review",
    SelfTest: "self-test",
}


def scene(state: State) -> Scene:
    """What the board shows."""
    table = state.public
    system, preferences = table.system, table.preferences
    if system.power_off_at:
        shown = Scene(everywhere(Cue.POWERING_OFF))
    elif Component.DISK in system.faults:
        shown = Scene(everywhere(Cue.FAULT))
    elif table.announcement:
        shown = Scene(everywhere(Cue.ANNOUNCED))
    elif table.lights.spelling:
        shown = Scene(show=table.lights.spelling)
    else:
        shown = Scene() if system.asleep else registry.current(table.activity).scene(table)
        places = joining.with_signs(table, shown.places) if table.requests else shown.places
        shown = replace(shown, places=places, show=shown.show or table.lights.show)
    # A puzzle cannot be solved without its misses.
    puzzle = table.progress is not None and table.progress.rules.mode is Mode.PUZZLE
    look = Look(preferences.brightness, preferences.calm, preferences.show_misses or puzzle)
    return replace(shown, look=look)


def screen(state: State, device: str) -> Screen:
    """What one handheld shows."""
    return _screen(state, state.seen_by(device))


def screen_and_view(state: State, device: str) -> tuple[Screen, PhoneView]:
    """What a phone shows: the screen, and what it draws with that."""
    table = state.seen_by(device)
    shown = _screen(state, table)
    return shown, _phone_view(state, table, shown)


def _screen(state: State, table: GuestState) -> Screen:
    device, handhelds = table.device, state.handhelds
    shown = _page(table, handhelds.pages.get(device, ()))
    warnings = (*alerts(table), table.remark, handhelds.notes.get(device))
    blocks: list[Block] = [*(Text(words, "warning") for words in warnings if words), *shown.blocks]
    # Below the menus, so that no stranger can move them under a finger.
    if set_up := setup_access.in_words(table):
        blocks.append(Text(set_up))
    if isinstance(table, SeatState) and (asked := joining.requests_in_words(table)):
        blocks.append(Text(asked))
    colour = table.me.colour if isinstance(table, SeatState) else None
    return replace(shown, blocks=tuple(blocks), colour=colour)


def _phone_view(state: State, table: GuestState, shown: Screen) -> PhoneView:
    if not (shown.with_map or shown.notebook):
        return PhoneView()
    if not isinstance(table, SeatState) or table.own_view is None:
        return PhoneView(picture(state))
    notebook = notebook_view(table, shown.notebook) if shown.notebook else None
    has_secret = any(isinstance(block, Secret) for block in shown.blocks)
    return PhoneView(picture(state), notebook, held_view(table) if has_secret else None)


def _page(table: GuestState, opened: Sequence[Open]) -> Screen:
    """Whatever has the whole table's attention, or else the handheld's own page."""
    name = table.me.name if isinstance(table, SeatState) else None
    if table.system.power_off_at:
        return compose(say("Powering off"), power.FAREWELL, page="off")
    if table.announcement:
        return announcements.screen(table, table.announcement)
    if Component.DISK in table.system.faults and not name:
        return compose(PLEASE_WAIT, page="fault")
    if isinstance(table.activity, SelfTest):
        shown = questions.screen(table)
        # Without a seat a handheld only reads along: the board gives the answers.
        blocks = tuple(block for block in shown.blocks if name or not isinstance(block, Menu))
        return replace(shown, blocks=blocks, page="self-test")
    if opened:
        return _opened(table, opened)
    if not isinstance(table, SeatState):
        return joining.screen(table)
    if table.lent_to:
        return lending.screen(table)
    shown = registry.current(table.activity).screen(table)
    return replace(shown, page=f"{type(table.activity).__name__.lower()}{'!' * shown.attention}")


def _opened(table: PublicState, opened: Sequence[Open]) -> Screen:
    top = opened[-1]
    shown = top.draw(table, *top.args)
    blocks = (*shown.blocks, Menu((BACK,)))
    on_turn = isinstance(table, SeatState) and turns.waits_for(table)
    on_turn = on_turn and table.game.rules.mode is not Mode.PUZZLE
    if on_turn and isinstance(table, SeatState):
        of_a_move = any(page.lasts is Lifetime.TURN for page in opened)
        blocks = (*turns.above_a_page(table, of_a_move), *blocks)
    name = f"{top.draw.__name__.strip('_')}-{len(opened)}"
    return replace(shown, blocks=blocks, attention=on_turn, page=name)


@lru_cache(maxsize=1)
def picture(state: State) -> Picture:
    """The public state as the pages draw it. Cached, since every page is sent the same one."""
    table = state.public
    waiting = Component.DISK in table.system.faults
    caption = Caption(PLEASE_WAIT) if waiting else registry.current(table.activity).caption(table)
    warnings, refusal = list(alerts(table)), table.lights.refusal
    if table.announcement:
        warnings.append(table.announcement)
    if table.system.power_off_at:
        warnings.append(sentences(say("Powering off."), power.FAREWELL))
    spelling = address.SPELLING if table.lights.spelling else None
    news = spelling, table.remark, refusal.words if refusal else None
    over = isinstance(table.activity, Interval) and table.game.finished
    return replace(
        _table(table),
        activity="finished" if over else ACTIVITY_NAMES[type(table.activity)],
        headline=caption.headline,
        lines=list(filter(None, (*news, *caption.lines, setup_access.in_words(table)))),
        marked=list(caption.marked),
        alerts=warnings,
        join=table.system.address,
        calm=table.preferences.calm,
        asleep=table.system.asleep,
    )


def _table(table: PublicState) -> Picture:
    activity, game, city = table.activity, table.progress, table.city
    if isinstance(activity, Review):
        step = review.current_step(table)
        return draw.past_move(step) if step else draw.lobby(city, activity.game.rules, ())
    if game is None:
        return draw.lobby(city, table.options.rules, table.seats)
    if isinstance(activity, Laying):
        laid = (tiles.lying(city, activity.places, kind) for kind in (Kind.SUSPECT, Kind.CRIME))
        return replace(
            draw.empty_table(city, game.rules, draw.detectives(game, table.seats)),
            places=draw.places(city, *laid),
            minigame=game.minigames + (game.turn is None),
            moves=game.moves,
        )
    return draw.table_with(game, table.view, table.seats)


@lru_cache(maxsize=1)
def table_screen(state: State) -> Picture:
    """The picture, with what only the table screen shows. Cached like the picture."""
    table, shown = state.public, picture(state)
    if isinstance(table.activity, Playing | Interval):
        shown = replace(shown, log=draw.log(table.view))
    match table.activity:
        case Interval() if table.debrief and not table.game.lesson:
            return replace(shown, results=table.debrief.results)
        case Review() if step := review.current_step(table):
            return replace(shown, note=step.note, log=draw.log(view(step.game)))
        case Playing() if table.options.race and table.view.rules.mode is not Mode.PUZZLE:
            return replace(shown, race=draw.race(table.view))
    return shown


def summary(state: State) -> dict[str, Any]:
    """The public interface's small view of the table: `GET /api/table`."""
    seen = picture(state)
    return {
        "activity": seen.activity,
        "players": [
            {"name": p.name, "colour": str(p.colour), "bot": p.bot and str(p.bot)}
            for p in seen.players
        ],
        "mode": str(seen.mode),
        "cases": seen.minigames,
        "par": seen.par,
        "code": seen.code,
        "minigame": seen.minigame,
        "round": seen.round,
        "moves": seen.moves,
        "turn": seen.turn,
        "scores": [player.score for player in seen.players],
        "investigators_left": [player.investigators for player in seen.players],
        "winners": [seat for seat, player in enumerate(seen.players) if player.winner],
        "display": list(seen.display),
        "tiles": {p.name: {"suspect": p.suspect, "crime": p.crime} for p in seen.places},
        "alerts": list(map(str, seen.alerts)),
    }
