"""Events as outside programs read them. docs/reference/events.md is the contract."""

from typing import Any

import msgspec

from pi_engine.game.players import Colour, Player
from pi_engine.game.record import move_record, result_of
from pi_engine.game.view import View
from pi_engine.lights.palette import ON_LEDS
from pi_engine.table.model import events


def facts_of(event: events.Event) -> dict[str, Any] | None:
    """An event as JSON's types, or None if it is not part of the public interface."""
    match event:
        case events.Seated():
            return {"type": "seated", **_person(event.name, event.colour), "bot": event.bot}
        case events.Unseated():
            return {"type": "unseated", **_person(event.name, event.colour)}
        case events.GameBegan():
            return {"type": "game-began", "players": _everyone(event.players)}
        case events.GameShelved():
            return {"type": "game-shelved", "scores": _scores(event.players)}
        case events.PauseChanged():
            return {"type": "pause", "paused": event.paused}
        case events.FaultChanged():
            return {"type": "fault", "part": event.component, "text": event.words}
        case events.Play():
            return _play(event, event.view)
    return None


def _play(event: events.Play, view: View) -> dict[str, Any] | None:
    players, scores = view.players, _scores(view.players)
    match event:
        case events.CaseBegan():
            return {"type": "case-began", "minigame": view.minigame}
        case events.TurnBegan() if view.turn is not None:
            when = {"minigame": view.minigame, "round": view.round}
            return {"type": "turn", **when, **_player(players, view.turn)}
        case events.Moved():
            turn = view.turns[-1]
            return {
                "type": "move",
                **result_of(view.minigame, turn, players),
                **msgspec.to_builtins(move_record(turn)),
                **_player(players, turn.seat),
            }
        case events.CaseEnded():
            cases = [case and case._asdict() for case in view.revealed]
            return {
                "type": "case-ended",
                "minigame": view.minigame,
                "cases": cases,
                "scores": scores,
            }
        case events.GameEnded():
            return {
                "type": "game-ended",
                "scores": scores,
                "investigators_left": [player.investigators for player in players],
                "winners": event.winners,
                "players": _everyone(players),
            }
    return None


def _person(name: str, colour: Colour) -> dict[str, Any]:
    return {"name": name, "colour": colour, "rgb": list(bytes.fromhex(ON_LEDS[colour][1:]))}


def _player(players: tuple[Player, ...], seat: int) -> dict[str, Any]:
    return {"seat": seat, **_person(players[seat].name, players[seat].colour)}


def _everyone(players: tuple[Player, ...]) -> list[dict[str, Any]]:
    return [_person(player.name, player.colour) for player in players]


def _scores(players: tuple[Player, ...]) -> list[int]:
    return [player.score for player in players]
