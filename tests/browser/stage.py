"""The simulator's page showing a `SimulatedTable`, so that any instant can be photographed."""

import io

from PIL import Image

from pi_engine.table import outputs
from pi_engine.text.messages import as_json
from tests.internals import state_of

DRAWN = """async () => {
    await new Promise((done) => setTimeout(requestAnimationFrame, 30, done));
    await Promise.all([...document.images].map((image) => image.decode()));
}"""


class Stage:
    def __init__(self, board):
        """The running simulator must have the same kind of board. It only serves the page."""
        self.page = board.page
        self._lines = {}
        self.page.route_web_socket("**/sim/ws", lambda line: self._cut_in("frames", line))
        self.page.route_web_socket("**/ws/table", lambda line: self._cut_in("pictures", line))
        self.reload()

    def reload(self):
        self.page.reload()
        self.page.locator(".brick").first.wait_for()

    def _cut_in(self, name, line):
        """Lets the first message through, which sets the page up, and the pongs."""
        self._lines[name], heard = line, []

        def from_the_server(message):
            if message == "pong" or not heard:
                heard.append(message)
                line.send(message)

        line.connect_to_server().on_message(from_the_server)

    def show(self, table):
        self._lines["pictures"].send(as_json(outputs.table_screen(state_of(table))).decode())
        self._lines["frames"].send(table.frame())
        self.page.evaluate(DRAWN)

    def photograph(self, table, clip=None):
        """Of the board, unless another part of the window is given."""
        self.show(table)
        box = clip or self.page.locator("#board").bounding_box()
        return Image.open(io.BytesIO(self.page.screenshot(clip=box))).convert("RGB")

    def push(self, location, down):
        """Only the look of the button."""
        brick = self.page.locator(".brick").nth(location)
        brick.evaluate("(brick, down) => brick.toggleAttribute('data-down', down)", down)
