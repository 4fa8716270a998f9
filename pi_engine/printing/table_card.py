"""The card that gets a guest's phone onto the table's Wi-Fi and into the game."""

from dataclasses import dataclass

import segno
from segno.helpers import make_wifi_data

from pi_engine.printing.aids import CARD
from pi_engine.printing.board import Box, square
from pi_engine.printing.lettering import POSTER, TYPED, Face
from pi_engine.printing.ornaments import frame, heading
from pi_engine.printing.pen import FAINT, GREY, INK, Pen
from pi_engine.settings.hotspot import Hotspot

COLUMN = 78
CODE = 54
"""The side of a QR code, with its quiet zone."""


@dataclass(frozen=True)
class Invitation:
    wifi: Hotspot | None
    url: str


def draw_table_card(pen: Pen, invitation: Invitation, face: Face) -> None:
    frame(pen, CARD.grown(-3))
    pen.icon("investigator", Box(9, 8, 12, 12))
    pen.text("Take the case", 24, 17.5, 8, POSTER)
    pen.text("No app. Just your camera.", CARD.right - 9, 17, 3.6, TYPED, GREY, "right")
    with pen.at(9, 30):
        heading(pen, "1  Join the Wi-Fi", 0, 0, COLUMN, 4.6)
        _wifi(pen, invitation.wifi, face)
        warning = "If your phone warns of no internet, stay connected, or turn mobile data off."
        pen.paragraph(warning, 0, 79, 3.3, COLUMN)
    with pen.at(CARD.right - 9 - COLUMN, 30):
        heading(pen, "2  Open the game", 0, 0, COLUMN, 4.6)
        _code(pen, invitation.url)
        size = TYPED.fitted(invitation.url, 4.6, COLUMN)
        pen.text(invitation.url, COLUMN / 2, 64, size, TYPED, align="centre")
        seat = "Pick a colour. Your phone shows a digit: press the button where the board shows it."
        pen.paragraph(seat, 0, 79, 3.3, COLUMN)


def _wifi(pen: Pen, wifi: Hotspot | None, face: Face) -> None:
    pen.text("Network", 0, 62, 3, colour=GREY)
    pen.text("Password", 0, 69, 3, colour=GREY)
    left, room = 16, COLUMN - 16
    if wifi is None:
        pen.icon("location", square(COLUMN / 2, 25, 32), FAINT)
        pen.text("Choose it in your phone's settings.", COLUMN / 2, 50, 3.3, align="centre")
        for baseline in (62.5, 69.5):
            pen.line((left, baseline), (COLUMN, baseline), GREY)
        return
    _code(pen, make_wifi_data(wifi.name, wifi.password, "WPA"))
    pen.text(wifi.name, left, 62, face.fitted(wifi.name, 4.2, room), face)
    for row, line in enumerate(filter(None, (wifi.password[:32], wifi.password[32:]))):
        size = TYPED.fitted(wifi.password[:32], 4.6, room)
        pen.text(line, left, 69 + row * 4, size, TYPED)


def _code(pen: Pen, content: str) -> None:
    code = segno.make_qr(content, error="m", encoding="utf-8")
    rows = [list(row) for row in code.matrix_iter()]
    dark = [Box(x, y, 1, 1) for y, row in enumerate(rows) for x, bit in enumerate(row) if bit]
    with pen.at((COLUMN - CODE) / 2, 2.5, CODE / len(rows)):
        pen.boxes(dark, INK)
