"""A screen as this unit shows it: scrolled somewhere, with a cursor on one of its choices."""

from collections import namedtuple

import board
from font import BOLD
from layout import BATTERY, MARGIN, ROWS, SYMBOL, Layout, Piece, colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from layout import Json

SCROLL = 3
TITLE_ROWS = 2

# A player's place on a page: `choices` counts them, and `label` is the one under the cursor.
Bookmark = namedtuple("Bookmark", ("name", "top", "cursor", "label", "choices", "in_sight"))


class Page:
    """One screen, with its scroll position and its cursor."""

    def __init__(self, screen: Json, battery: bool) -> None:
        self.name = screen.get("page")
        self.revision = screen.get("revision")
        self.attention = bool(screen.get("attention"))
        self.colour = str(screen.get("colour"))
        self.rgb = colour(screen)
        room = board.WIDTH - 2 * MARGIN - (SYMBOL if self.rgb else 0) - (BATTERY if battery else 0)
        self.title = list(BOLD.wrap(screen["title"], room))
        blocks = screen["blocks"]
        if len(self.title) > TITLE_ROWS:
            rest = " ".join(self.title[TITLE_ROWS:])
            blocks = [{"type": "text", "text": rest, "style": "strong"}] + blocks  # noqa: RUF005
            self.title = self.title[:TITLE_ROWS]
        layout = Layout(blocks)
        self.pieces, self.rows, self.secret = layout.pieces, layout.rows, layout.secret
        self.choices = [piece for piece in self.pieces if piece.style == "item"]
        self.height = ROWS - len(self.title)
        self.top = 0
        self.cursor = 0

    def text_page(self, title: str, text: str, battery: bool) -> "Page":
        """A page of mere text in this seat's colour."""
        rgb = None if self.rgb is None else f"#{self.rgb:06x}"
        blocks = [{"type": "text", "text": text}]
        return Page({"title": title, "colour": self.colour, "rgb": rgb, "blocks": blocks}, battery)

    def bookmark(self) -> Bookmark:
        return Bookmark(
            self.name,
            self.top,
            self.cursor,
            self.label(),
            len(self.choices),
            self.cursor_in_sight(),
        )

    def return_to(self, mark: Bookmark) -> None:
        """Finds the player's place again. One who was at the very top stays there."""
        self._scroll_to(mark.top)
        if not (self.choices and mark.choices and (mark.top or mark.cursor)):
            return
        labels = [choice.text for choice in self.choices]
        if len(labels) == mark.choices and labels.count(mark.label) != 1:
            self.cursor = mark.cursor
        elif mark.label in labels:
            self.cursor = labels.index(mark.label)
        if mark.in_sight:
            self.reveal_cursor()

    def carry_on_from(self, old: "Page") -> None:
        """Keeps the place on a page that has changed. Its top says why the table wants them."""
        self.return_to(old.bookmark())
        if self.attention and not old.attention:
            self.top = 0

    def with_role(self, role: str) -> Piece | None:
        for choice in self.choices:
            if choice.role == role:
                return choice
        return None

    def pointed_at(self) -> Piece | None:
        return self.choices[self.cursor] if self.choices else None

    def label(self) -> str | None:
        return self.choices[self.cursor].text if self.choices else None

    def cursor_in_sight(self) -> bool:
        return bool(self.choices) and self._rows_to(self.cursor) == 0

    def reveal_cursor(self) -> None:
        if self.choices:
            self._scroll_to(self.top + self._rows_to(self.cursor))

    def move(self, step: int, may_wrap: bool) -> None:
        """Goes to the next choice up or down, but scrolls through any text on the way."""
        target = self.cursor + step
        if self.choices and 0 < self._rows_to(self.cursor) * step <= SCROLL:
            self.reveal_cursor()
        elif 0 <= target < len(self.choices) and self._is_within_reach(target, step):
            self.cursor = target
            self.reveal_cursor()
        elif not self._scroll_by(step) and may_wrap and self.choices:
            self.cursor = 0 if step > 0 else len(self.choices) - 1
            self._scroll_to(0 if step > 0 else self.rows)

    def _is_within_reach(self, target: int, step: int) -> bool:
        cursor_ahead = self._rows_to(self.cursor) * step > 0
        return not cursor_ahead and self._rows_to(target) * step <= SCROLL

    def _rows_to(self, index: int) -> int:
        """How far the page must scroll to show that choice: up if negative."""
        choice = self.choices[index]
        above: int = choice.first - self.top
        below: int = choice.last - (self.top + self.height - 1)
        return min(above, max(below, 0))

    def _scroll_by(self, step: int) -> bool:
        before = self.top
        for _ in range(SCROLL):
            self._scroll_to(self.top + step)
            if any(piece.style == "qr" and piece.first == self.top for piece in self.pieces):
                break  # a camera needs the whole code
        return self.top != before

    def _scroll_to(self, top: int) -> None:
        self.top = max(0, min(top, self.rows - self.height))
