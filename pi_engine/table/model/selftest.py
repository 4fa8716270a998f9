"""The state of the self-test: the replies so far, from which all else follows."""

from functools import cached_property
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from pi_engine.lights.boards import BOARDS
from pi_engine.lights.questions import Findings, Reply, WiringQuestion
from pi_engine.lights.wiring import Wiring
from pi_engine.settings.keys import BoardKind


class SelfTest(Struct, frozen=True, dict=True):
    believed: Wiring
    """The wiring from before, which fills in whatever cannot be learnt."""
    replies: tuple[Reply, ...] = ()
    stuck: frozenset[int] = frozenset()
    """The pins that were jammed at the last reply."""
    lamps: bool = False
    """The lamp test runs, and the questions have not begun."""

    def to_saved(self) -> dict[str, Any]:
        return {
            "believed": self.believed.to_saved(),
            "replies": list(self.replies),
            "stuck": sorted(self.stuck),
            "lamps": self.lamps,
        }

    @classmethod
    def from_saved(cls, saved: dict[str, Any], board: BoardKind) -> Self:
        believed = BOARDS[board].recommended.from_saved(saved["believed"])
        test = cls(believed, stuck=frozenset(saved["stuck"]), lamps=saved.get("lamps") is True)
        for reply in saved["replies"]:
            if not test.accepts(reply):
                break
            test = test.after(reply)
        return test

    def after(self, reply: Reply) -> Self:
        """The test with one more reply."""
        return replace(self, replies=(*self.replies, reply))

    def accepts(self, reply: Reply) -> bool:
        if self.lamps or isinstance(self.stage, Findings):
            return False
        return reply is None or reply in self.stage.pins

    @cached_property
    def stage(self) -> WiringQuestion | Findings:
        """The question that is open, or the findings once all are answered."""
        script = BOARDS[self.believed.kind].examine(self.believed)
        try:
            question = next(script)
            for reply in self.replies:
                question = script.send(reply)
        except StopIteration as end:
            findings: Findings = end.value
            return findings
        return question
