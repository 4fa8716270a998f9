"""The pages by which the player came to this one, so that going back finds the cursor again."""

from page import Bookmark, Page

LONGEST = 6


class Trail:
    """A bookmark for each page that the player has left by a choice, the latest last."""

    def __init__(self) -> None:
        self._marks: list[Bookmark] = []

    def follow(self, old: Page, new: Page, chosen: list[int]) -> None:
        """Notes a change of page, to which those `chosen` items have led, if any."""
        names = [mark.name for mark in self._marks]
        if not chosen:
            self._marks.clear()
        elif new.name in names:
            depth, back = names.index(new.name), old.with_role("back")
            # The last step of a move also leads home, but to a new turn.
            if depth == len(names) - 1 or (back and back.id in chosen):
                new.return_to(self._marks[depth])
            del self._marks[depth:]
        else:
            self._marks = self._marks[1 - LONGEST :]
            self._marks.append(old.bookmark())
