"""A real `pi-table simulate`, and people around it with browsers."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import expect

from tests.browser.wifi import Wifi
from tests.tools import missing
from tests.web.live import WebSocket

HOST = "table.local"
PATIENCE = 45
PHONE, TABLET, LAPTOP, TELEVISION = (360, 740), (1024, 768), (1440, 900), (1920, 1080)
IPHONE, SHORT_PHONE, SMALLEST_PHONE = (390, 664), (375, 553), (320, 568)
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TABLE_AWAY = re.compile(r"WebSocket connection|net::ERR_.*/(edition|ws/|streams/)")
DOUBLE_TAP_MS = 150

CUT_SHORT = """(boxes) => boxes
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (getComputedStyle(box).overflowY !== "visible"
            && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.textContent)"""

WORDS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const {data, parentElement: box} = walker.currentNode;
        const size = parseFloat(getComputedStyle(box).fontSize);
        if (data.trim()) found.push([data, size, Boolean(box.closest("[translate=no], time"))]);
    }
    for (const box of document.querySelectorAll("[aria-label]"))
        found.push([box.ariaLabel, 14, Boolean(box.closest("[translate=no]"))]);
    return found;
}"""
BROKEN_WORDS = r"""() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode())
        for (const {0: word, index} of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({top}) => Math.round(top)));
            if (lines.size > 1) found.push(word);
        }
    return found;
}"""
# After each change of the page, notes the controls that have moved or lead elsewhere, unguarded.
WATCH_THE_CONTROLS = """() => {
    const controls = () => [...document.querySelectorAll("button, select, input, a[href]")];
    const stateOf = (control) => {
        const {x, y} = control.getBoundingClientRect();
        return [Math.round(x), Math.round(y), control.getAttribute("href")].join();
    };
    const look = () => new Map(controls().map((control) => [control, stateOf(control)]));
    let before = look();
    window.changed = {guarded: [], unguarded: []};
    new MutationObserver(() => {
        const now = look();
        for (const [control, state] of now)
            if (state !== before.get(control))
                changed[control.closest("[data-unsteady]") ? "guarded" : "unguarded"]
                    .push(control.textContent);
        before = now;
    }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Evening:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder
        self.port = free_port()
        self.server = None
        self.contexts = []
        self.complaints = []
        self.wifi = None

    def start(self, *options, settings="", command=("simulate", "--seed", "1")):
        config = self.folder / "table.toml"
        config.write_text(f"[network]\nhandheld_port = 0\nusb = false\n{settings}", "utf-8")
        command = [sys.executable, "-m", "pi_engine", *command, "--no-browser"]
        places = ["--port", self.port, "--state", self.folder / "state", "--config", config]
        self.server = subprocess.Popen([*command, *map(str, places), *options])
        until(self._listening)

    def _listening(self):
        assert self.server.poll() is None, "The simulator stopped."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.server:
            self.server.kill()
            self.server.wait()

    def close(self):
        for context in self.contexts:
            context.close()
        if self.wifi:
            self.wifi.close()
        self.stop()

    def poor_wifi(self, **faults):
        """For the pages that are opened from now on."""
        self.wifi = Wifi(self.port, **faults)
        return self.wifi

    def visit(self, path, size, **device):
        """Opens a page on a device of its own."""
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, **device)
        context.set_default_timeout(PATIENCE * 1000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("console", self._heard)
        page.goto(f"http://{HOST}:{(self.wifi or self).port}{path}")
        return page

    def _heard(self, message):
        """Missing files and whatever the content policy blocks end up on the console."""
        complaint = f"{message.text} {message.location['url']}"
        if message.type == "error" and not TABLE_AWAY.search(complaint):
            self.complaints.append(complaint)

    def board(self, path="/sim", size=LAPTOP, **device):
        return Board(self.visit(path, size, **device))

    def phone(self, size=PHONE, path="/", **device):
        return Phone(self.visit(path, size, has_touch=True, **device))

    def seat_paths(self):
        """What a phone opens to sit in each of the seats of `--players`."""
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            tokens = json.loads(WebSocket(connection, "/sim/ws").read()[1])["tokens"]
        return [f"/#token={token}" for token in tokens]

    def public(self, path="/api/table"):
        with urlopen(f"http://127.0.0.1:{self.port}{path}") as reply:
            return json.load(reply)

    def press(self, location):
        urlopen(
            f"http://127.0.0.1:{self.port}/sim/press", json.dumps({"location": location}).encode()
        ).close()

    def phone_on_turn(self, size=PHONE, **device):
        phone = self.phone(size, self.seat_paths()[self.public()["turn"]], **device)
        expect(phone.secret).to_be_visible()
        return phone


class Board:
    def __init__(self, page):
        self.page = page
        self.guide = page.locator("#guide")
        expect(page.locator(".brick")).to_have_count(14)

    def place(self, location):
        return self.page.locator(".brick").nth(location)

    @contextmanager
    def holding(self, location):
        self.place(location).hover()
        self.page.mouse.down()
        yield
        self.page.mouse.up()

    def handheld(self, number):
        frame = self.page.get_by_title(f"Handheld {number}").element_handle()
        return Phone(frame.content_frame())


class Phone:
    def __init__(self, page):
        self.page = page
        self.title = page.locator("h1")
        self.secret = page.locator("#secret")
        self.dossier = page.locator("#dossier")
        self.panel = page.locator("#panel")
        self.news = page.locator(".strip-news")

    def item(self, label):
        return self.page.locator(".item, .back").get_by_text(label, exact=True)

    def choose(self, *labels):
        for label in labels:
            expect(self.item(label)).to_be_attached()
            if self.page.locator("#menu:not([open])").get_by_text(label, exact=True).count():
                self.open_the_menu()
            self.item(label).click()

    def open_the_menu(self):
        self.page.locator(".more").click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tile(self, card):
        """A card on the map."""
        return self.page.locator(".slot").filter(has=self.page.get_by_text(card, exact=True))

    def big_card(self, card):
        """A card of the selected place, which a tap marks."""
        return self.panel.locator("button.big-card").get_by_text(card, exact=True)

    def select(self, card):
        if not self.big_card(card).count():
            self.tile(card).click()

    def marked(self, mark="crossed"):
        marked = self.page.locator(f".slot:has([data-mark={mark}]) .caption")
        return set(marked.all_text_contents())

    def offered(self):
        return self.page.locator(".slot:has([data-offered]) .caption").all_text_contents()

    def take(self, card):
        self.select(card)
        self.button(f"Take {card}").click()
        self.confirm("Yes, take it")

    def send(self, location):
        self.select(location)
        self.button("Send an investigator").click()
        self.confirm("Yes, send one")

    def confirm(self, label):
        self.panel.get_by_role("button", name=re.compile(label)).click()
        expect(self.page.locator("#panel .action", has_text="Cancel")).to_have_count(0)

    def tap(self, target, times=1):
        """As a finger does: on the same spot of the glass, whatever comes to lie there."""
        target.tap(trial=True)
        box = target.bounding_box()
        for tap in range(times):
            self.page.wait_for_timeout(DOUBLE_TAP_MS if tap else 0)
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def settled(self):
        expect(self.page.locator("[data-sending]")).to_have_count(0)

    def join(self, evening, name, colour):
        self.page.get_by_label("Your name").fill(name)
        self.choose(f"Join as {colour}")
        self.press_the_sign(evening)

    def press_the_sign(self, evening):
        evening.press(self.page.locator("[data-selected] .plate").text_content())
        expect(self.item("Options")).to_be_visible()

    def peek(self):
        """The suspect, crime and location of the case that this player holds."""
        expect(self.secret).to_be_visible()
        self.secret.dispatch_event("pointerdown", {"button": 0})
        expect(self.dossier.locator(".exhibit")).to_have_count(3)
        case = self.dossier.locator(".exhibit").all_inner_texts()
        self.secret.dispatch_event("pointerup")
        return case

    def on_turn(self):
        return self.title.inner_text() == "Your turn"

    def pick(self, case):
        for card in case:
            self.tile(card).click()

    def solve(self, case):
        self.button("Solve").click()
        self.pick(case)
        self.confirm("Yes, solve|Solve anyway")


def barriers(page):
    """What axe finds serious or worse."""
    if not AXE.exists():
        missing("axe-core", "npm install")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({iframes: false, resultTypes: ['violations']})")["violations"]
    return [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def cut_short(page):
    """The names and notes that do not show whole."""
    boxes = ".strip .name, .card, .tile, .note, #guide, .plate, .label, .action, .question, .corner"
    boxes += ", #secret, .strip-news"
    return page.locator(boxes).evaluate_all(CUT_SHORT)


def hard_to_read(page):
    """Text under 14 px, and words that are broken over two lines."""
    small = [text for text, size, _ in page.evaluate(WORDS) if size < 14]
    return small + page.evaluate(BROKEN_WORDS)


def enlarge_the_text(page):
    """To twice its size, as the browser's own setting does."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(page.locator("html")).to_have_css("font-size", "32px")
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def overflow(page):
    """By how many pixels the page is too wide and too tall for its window."""
    return tuple(
        page.evaluate(
            "[document.body.scrollWidth - innerWidth, document.body.scrollHeight - innerHeight]"
        )
    )
