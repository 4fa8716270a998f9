import re
from pathlib import Path

from pi_engine.game import names, record, replay
from pi_engine.handhelds.protocol import link, messages, rate_limit, sessions
from pi_engine.handhelds.transports import lines
from pi_engine.runtime import core
from pi_engine.settings import toml_file
from pi_engine.storage import archive
from pi_engine.table.features import requests
from pi_engine.web import events, guards, server, simulator, sockets
from pi_engine.web.setup import backups

PAGE = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text("utf-8")
LIMITS = {
    "A player's name": [names.LONGEST_PLAYER_NAME],
    "A card's name in a names file": [names.LONGEST_CARD_NAME],
    "A player's name in a record": [replay.LONGEST_RECORDED_NAME],
    "A record": [record.LARGEST_RECORD],
    "A settings or names file": [toml_file.LONGEST_FILE],
    "A line of that file": [toml_file.LONGEST_LINE],
    "A handheld's message": [link.LONGEST_LINE],
    "Its nesting": [messages.DEEPEST],
    "A handheld's token": [messages.LONGEST_TOKEN],
    "Any WebSocket message": [sockets.LONGEST_MESSAGE],
    "Messages on one connection": [rate_limit.MESSAGES_A_SECOND, rate_limit.BURST],
    "A `hello` counts as": [rate_limit.HELLO_COUNTS_AS],
    "Connected handhelds": [sessions.MOST_CONNECTIONS],
    "A handheld's silence": [sessions.SILENCE_SECONDS],
    "Requests for a seat or for set-up": [requests.MOST_REQUESTS, requests.SECONDS],
    "Table screens and simulator pages": [sockets.MOST_SCREENS],
    "Listeners to `/api/events`": [events.MOST_LISTENERS],
    "Events kept for them": [events.EVENTS_KEPT],
    "Connections to the web port": [server.MOST_CONNECTIONS],
    "An idle HTTP connection": [server.IDLE_SECONDS],
    "An HTTP address or header": [server.LONGEST_HEADER],
    "HTTP headers": [server.MOST_HEADERS],
    "An HTTP body": [server.LONGEST_BODY],
    "Silence while a backup is uploaded": [backups.STALL_SECONDS],
    "A press through `/sim/press`": [simulator.LONGEST_PRESS_MS],
    "Unread by a WebSocket, beyond the system's buffer": [sockets.MOST_UNSENT],
    "Unread by a unit, beyond the system's buffer": [lines.MOST_UNSENT],
    "Changes waiting for a stalled disk": [core.MOST_WAITING, core.MOST_WAITING_CHOICES],
    "Past games on a handheld": [archive.LISTED_GAMES],
}


def test_the_table_of_limits_gives_the_codes_numbers():
    table = PAGE[: PAGE.index("## Who can do what")]
    _heading, *rows = re.findall(r"^\| (.*?) \| (.*?) \|", table, re.MULTILINE)
    stated = {
        what: [int(number) for number in re.findall(r"\d+", limit.replace(",", ""))]
        for what, limit in rows
    }
    assert stated == LIMITS


def test_the_page_lists_the_host_names_that_are_allowed():
    assert tuple(re.findall(r"`(\.[a-z.]+)`", PAGE)) == guards.HOME_SUFFIXES


def test_websockets_alone_cannot_fill_the_web_port():
    assert sessions.MOST_CONNECTIONS + sockets.MOST_SCREENS < server.MOST_CONNECTIONS / 2
