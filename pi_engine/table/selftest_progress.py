"""How far the self-test has got."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class SelfTest:
    def to_saved(self) -> dict[str, Any]:
        return {}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        return cls()
