"""What every screen warns of."""

from collections.abc import Iterator

from pi_engine.table.model.public import PublicState
from pi_engine.table.model.selftest import SelfTest
from pi_engine.table.model.transient import Component
from pi_engine.text.messages import Words, joined, say, sentences


def alerts(table: PublicState) -> Iterator[Words]:
    for component, words in table.system.faults.items():
        if component is Component.LIGHTS:
            words = sentences(say("The lights are out. Play goes on on the handhelds."), words)
        yield words
    for seat in table.seats:
        if seat.looked_at_by:
            yield say(
                "{borrower} is looking at the secret on {lender}'s handheld.",
                borrower=seat.looked_at_by,
                lender=seat.name,
            )
    # The self-test names stuck buttons itself, once it knows which they are.
    jammed = sorted(table.buttons.jammed)
    if jammed and not isinstance(table.activity, SelfTest):
        yield say(
            "Stuck, and ignored until it comes up: {locations}. Handhelds can make any move.",
            locations=joined(", ", (table.city.locations[place] for place in jammed)),
        )
