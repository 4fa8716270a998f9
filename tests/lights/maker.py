"""Someone who has built a board and follows docs/selftest.md, with no screen to look at."""

from pi_engine.lights.glyphs import BIG_SQUARE, GLYPHS, LETTER_G, LETTER_R
from pi_engine.lights.scene import Symbol
from tests.lights.boards import colours

CORNER_BUTTONS = {0: (0, 2), 7: (1, 4), 56: (12, 9), 63: (13, 11)}


class Maker:
    """`bench` has `tap(location)`, `hold(location)`, `frame()` and `built`."""

    def __init__(self, bench):
        self.bench = bench
        self.silent = []
        self.gestures = 0

    def lit(self):
        """The lit pixels of each panel that has any."""
        frame = self.bench.frame()
        panels = {at: colours(frame, at, self.bench.built) for at in range(14)}
        shapes = {
            at: {p for p, rgb in enumerate(panel) if any(rgb)} for at, panel in panels.items()
        }
        return {at: shape for at, shape in shapes.items() if shape}

    def showing(self, shape, channel):
        """The panels that show a shape in pure red (0) or green (1)."""
        return [
            at
            for at, lit in self.lit().items()
            if lit == shape
            and max(pixel := colours(self.bench.frame(), at, self.bench.built)[min(shape)])
            == pixel[channel]
            == sum(pixel)
        ]

    def tap(self, *locations):
        """The first of these buttons that works."""
        self.gestures += 1
        assert self.gestures < 200, "The self-test goes round in circles."
        self.bench.tap(next(at for at in locations if at not in self.silent))

    def hold(self, first=0):
        """Any button that does something."""
        self.gestures += 1
        before = self.bench.frame()
        for location in (*range(first, 14), *range(first)):
            self.bench.hold(location)
            if self.bench.frame() != before or (location not in self.silent and not any(before)):
                return
            if location not in self.silent and BIG_SQUARE in self.lit().values():
                return

    def buttons(self):
        for location in range(14):
            before = self.bench.frame()
            self.tap(location)
            if self.bench.frame() == before:
                self.silent.append(location)
                self.hold(first=5)

    def chain(self):
        unplaced = list(self.silent)
        for _ in range(14):
            [location] = self.lit() or [None]
            if location is not None and location not in self.silent:
                self.tap(location)
                continue
            self.hold()
            for perhaps in unplaced:
                if perhaps == location:
                    self.tap(*range(14))
                    unplaced.remove(location)
                    break
                self.hold()
            else:
                return

    def corners(self):
        while True:
            lit = self.lit()
            if len(lit) == 1 and len(extra := next(iter(lit.values())) ^ GLYPHS[Symbol.DOT]) == 1:
                self.tap(*CORNER_BUTTONS[extra.pop()])
            elif askew := [at for at, shape in lit.items() if shape != GLYPHS["7"]]:
                self.tap(*askew)
            else:
                return self.hold()

    def colours(self):
        self.tap(*self.showing(LETTER_R, 0))
        self.tap(*self.showing(LETTER_G, 1))

    def whole_test(self):
        self.buttons()
        self.chain()
        self.corners()
        self.colours()
