"""The kinds of input. Each feature declares its own, with the method that handles it."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from pi_engine.text.messages import Words

if TYPE_CHECKING:
    from pi_engine.table.model.state import State


class Input(Struct, frozen=True):
    """Something that happens to the table. Give it to `State.apply`, which checks it first."""

    during: ClassVar[tuple[type, ...]] = (object,)
    """The activities in which it can happen."""

    def obstacle(self, state: "State") -> Words | None:
        """Why it cannot happen. Requests and announcements ask this before their time comes."""
        return None

    @abstractmethod
    def apply(self, state: "State", now: float) -> "State":
        """Returns the state afterwards, or raises a `Refusal`."""
        raise NotImplementedError


class Typed(Input, frozen=True, kw_only=True):
    """The input of a text entry, which is completed with what was typed."""

    text: str = ""


class Proposal(Input, frozen=True):
    """An input that affects other players. When someone chooses it, it is announced first."""

    brief: ClassVar[bool] = False
    even_alone: ClassVar[bool] = False
    """Whether it is announced even if no other person plays."""

    def is_brief(self, state: "State") -> bool:
        """Whether a short wait will do, because little is at stake."""
        return self.brief

    @abstractmethod
    def describe(self, state: "State", time: Words) -> Words:
        """Says what will happen in `time`."""
        raise NotImplementedError


class Timer(Struct, frozen=True):
    """Something that happens by itself. Firing must move or clear the time that it is due."""

    due: Callable[["State"], float | None]
    fire: Callable[["State", float], "State"]
