"""The main loop: hears the table, follows the keys, and paints when anything has changed."""

import gc
import time

import words
from battery import Battery
from countdown import Countdown
from display import Display
from keyboard import Keyboard
from keys import Keys
from layout import Piece
from outbox import Outbox
from page import Page
from painter import Painter
from table import Table
from trail import Trail
from words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from layout import Json

TICK_MS = 15
TOAST_MS = 4000
GUARD_MS = 500
DOUBLE_PRESS_MS = 300
AWAKE_MS = 30_000
GAUGE_MS = 10_000
BRIGHT, DIM = 100, 8
SECRET_KEY = "x"
CHOOSING = ("a", "press")
ROLES = {"b": "back", "left": "back", "y": "my-lamps", "right": "rules"}
LANGUAGE = -1  # the id of the one item that is not the table's
STEPS = {"up": -1, "down": 1}


class Unit:
    """The whole handheld: keys, display and link."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._keys = Keys()
        self._painter = Painter(display, self._keys.scan)
        self._battery = Battery()
        self._bars = self._battery.bars()
        self._table = Table(self._hear)
        self._page = Page({"title": "", "blocks": []}, battery=False)
        # Each of these covers the table's page while it is there.
        self._notice: Page | None = None
        self._keyboard: Keyboard | None = None
        self._secret: Page | None = None
        self._toast: str | None = None
        self._why_offline: tuple[str, str] | None = None
        self._outbox = Outbox()
        self._trail = Trail()
        self._on_its_way: list[int] = []
        # While it runs, a press was meant for what stood under the cursor before.
        self._guard = Countdown()
        self._last_choice = Countdown()
        self._toast_time = Countdown()
        self._gauge_time = Countdown(GAUGE_MS)
        self._awake = Countdown(AWAKE_MS)
        self._changed = True

    def run(self) -> None:
        while True:
            self._tick()
            time.sleep_ms(TICK_MS)

    def _tick(self) -> None:
        self._table.poll()
        self._watch_link()
        for key, repeated in self._keys.presses():
            self._press(key, repeated)
        self._watch_secret_key()
        self._watch_outbox()
        self._watch_clocks()
        if self._changed:
            self._changed = False
            self._paint()
            gc.collect()  # little and often keeps the heap in large pieces
        self._display.light(DIM if self._awake.over() else BRIGHT)

    def _hear(self, message: Json) -> None:
        if message["type"] == "screen":
            if not message["blocks"]:  # the link makes room, and even a blank page may not fit yet
                self._page.pieces.clear()
                self._page.choices.clear()
            offer_language(message["blocks"])
            self._adopt(Page(message, self._bars is not None))
        elif message["type"] == "done":
            self._outbox.done(int(message["seq"]))
        else:
            self._say(str(message["reason"]))

    def _say(self, toast: str) -> None:
        self._toast, self._changed = toast, True
        self._toast_time.start(TOAST_MS)

    def _adopt(self, page: Page) -> None:
        old, self._page = self._page, page
        self._changed = True
        if page.name == old.name:
            page.carry_on_from(old)
        else:
            self._trail.follow(old, page, self._outbox.turn_page())
        if page.name != old.name or page.label() != old.label():
            self._guard.start(GUARD_MS)
        if page.name != old.name or not self._entry():
            self._keyboard = None
        if page.secret != old.secret:
            self._secret = None
        if page.attention:
            self._awake.start(AWAKE_MS)

    def _entry(self) -> Piece | None:
        """The entry that the keyboard is filling."""
        for choice in self._page.choices:
            if self._keyboard and choice.entry and choice.entry.label == self._keyboard.label:
                return choice
        return None

    def _watch_link(self) -> None:
        seated = self._page.rgb is not None
        why_offline = None if self._table.link() else self._table.why_offline(seated)
        if why_offline != self._why_offline:
            self._why_offline, self._changed = why_offline, True
            self._notice = self._text_page(*why_offline) if why_offline else None

    def _watch_secret_key(self) -> None:
        covered = self._notice or self._keyboard
        text = self._page.secret if self._keys.is_down(SECRET_KEY) and not covered else None
        if bool(text) != bool(self._secret):
            self._secret = self._text_page(say("For your eyes"), text) if text else None
            self._changed = True
        if text:
            self._awake.start(AWAKE_MS)

    def _watch_outbox(self) -> None:
        if not self._notice and self._outbox.gives_up():
            self._say(say("The table did not answer. Check whether your choice was made."))
            self._table.greet_again()
        if self._outbox.slow() != self._on_its_way:
            self._on_its_way, self._changed = self._outbox.slow(), True

    def _watch_clocks(self) -> None:
        if self._toast and self._toast_time.over():
            self._toast, self._changed = None, True
        if self._gauge_time.over():
            self._gauge_time.start(GAUGE_MS)
            bars = self._battery.bars()
            if bars != self._bars:
                self._bars, self._changed = bars, True

    def _text_page(self, title: str, text: str) -> Page:
        return self._page.text_page(title, text, self._bars is not None)

    def _press(self, key: str, repeated: bool) -> None:
        self._awake.start(AWAKE_MS)
        hidden = self._toast is not None
        self._toast, self._changed = None, True
        cover = self._notice or self._secret
        if self._keyboard and not cover:
            self._type(self._keyboard, key)
        elif key in STEPS:
            (cover or self._page).move(STEPS[key], may_wrap=not repeated)
            self._guard.start(0)
            self._last_choice.start(0)
        elif cover or repeated:
            return
        elif key in ROLES:
            self._choose(self._page.with_role(ROLES[key]))
        elif key != SECRET_KEY and not hidden:
            # Nothing is chosen unseen: the first press only brings the cursor into sight.
            if not self._guard.over():
                self._guard.start(GUARD_MS)
            elif self._page.cursor_in_sight() and self._last_choice.over():
                self._last_choice.start(DOUBLE_PRESS_MS)
                self._choose(self._page.pointed_at())
            self._page.reveal_cursor()

    def _choose(self, choice: Piece | None) -> None:
        if choice and choice.entry:
            self._keyboard = Keyboard(choice.entry)
        elif choice and choice.id == LANGUAGE:
            words.choose_next()
            self._table.greet_again()
        elif choice and not self._outbox.holds(choice.id):
            self._send({"type": "choose", "item": choice.id})

    def _type(self, keyboard: Keyboard, key: str) -> None:
        entry = self._entry()
        if key in CHOOSING and not self._last_choice.over():
            return  # the second half of the press that opened the keyboard
        if key == "y" and entry:
            self._send({"type": "enter", "item": entry.id, "text": keyboard.text})
            self._keyboard = None
        elif key == "b" and not keyboard.text:
            self._keyboard = None
        else:
            keyboard.press(key)

    def _send(self, message: Json) -> None:
        link = self._table.link()
        if link:
            message["revision"] = self._page.revision
            message["seq"] = self._outbox.add(message["item"])
            link.send(message)

    def _paint(self) -> None:
        page = self._notice or self._secret or self._page
        self._painter.begin()
        if self._keyboard and not self._notice:
            self._painter.keyboard(self._keyboard)
        else:
            self._painter.page(page, self._on_its_way)
        self._painter.band(page, self._bars)
        if self._toast:
            self._painter.toast(self._toast)
        self._painter.finish()


def offer_language(blocks: list[Json]) -> None:
    """Adds the Language item to a home page, which is one that offers the rules."""
    if any(item.get("role") == "rules" for block in blocks for item in block.get("items", ())):
        # Translators: name your own language here, not English.
        blocks.append(
            {"type": "menu", "items": [{"id": LANGUAGE, "label": say("Language: English")}]}
        )
