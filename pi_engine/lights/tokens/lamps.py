"""The token board at rest: the clues at each location, and the status run."""

from collections.abc import Sequence
from math import lcm
from typing import TypeAlias

from pi_engine.game.moves import MISS, Answer
from pi_engine.game.players import Colour
from pi_engine.lights.scene import Indication, Lamps, Status
from pi_engine.lights.styles import (
    BLINKING_WHITE,
    DARK,
    DIM_WHITE,
    FIRST_BOARD_STYLE,
    Hue,
    Palette,
    Pulse,
    faint,
)
from pi_engine.lights.tokens.layout import BELOW_ZERO, StatusField
from pi_engine.lights.tokens.picture import BAR, CARDS, CUBES, DISCS, INVESTIGATORS, PART, STATUS

WHITE, OFFER = FIRST_BOARD_STYLE, FIRST_BOARD_STYLE + 1
STEADY, BREATHING = (
    {colour: OFFER + 1 + 2 * row + use for row, colour in enumerate(Colour)} for use in range(2)
)

# These were chosen with the model of the light. `make light` prints what a change does.
PALETTE = Palette(
    {
        Colour.RED: (1, 0, 0),
        Colour.BLUE: (0, 0.64, 1.43),
        Colour.GREEN: (0, 0.42, 0.05),
        Colour.YELLOW: (1.17, 1.15, 0.03),
        Colour.PURPLE: (0.46, 0.05, 0.38),
        None: (0.85, 1, 0.38),
    }
)
"""Colours that a colour-blind eye confuses differ in brightness. Three equal bytes look lilac."""
OFFER_SHARE = 1.65
"""Of the level. It makes a card on offer the brightest thing in the city."""
CHOICE_SHARES = 0.2, 0.8
"""The choice blinks to a dimmer white, not to black, so a press always shows at once."""
BOTTOM_OF_BREATH = 0.75

Page: TypeAlias = dict[int, int]
"""The styles of some lamps that are lit together."""
Found: TypeAlias = tuple[Colour, Answer]


def lamp_styles(level: int, pulse: Pulse) -> list[tuple[Hue, float]]:
    breath = BOTTOM_OF_BREATH + (1 - BOTTOM_OF_BREATH) * pulse.breath
    choice, offer = level * CHOICE_SHARES[pulse.blink], level * OFFER_SHARE
    return [
        *((None, value) for value in (0, faint(level), choice, level, offer)),
        *((colour, level * share) for colour in Colour for share in (1, breath)),
    ]


def draw_clues(lamps: Lamps, breathing: Colour | None, show_misses: bool) -> tuple[bytes, ...]:
    """The pages of a location. A player's colour is the same in every shape of window."""
    token = {colour: (BREATHING if colour is breathing else STEADY)[colour] for colour in Colour}
    wanted: dict[int, list[int]] = {}
    chosen: list[Sequence[int]] = []
    for (kind, colour), indication in {
        (kind, colour): indication for kind, colour, indication in lamps.tiles
    }.items():
        disc, cube, bar = CARDS[kind]
        match indication:
            case Indication.DISC | Indication.CUBE:
                wanted.setdefault(disc if indication is Indication.DISC else cube, []).append(
                    token[colour]
                )
            case Indication.MISS if show_misses:
                wanted.setdefault(bar, []).append(token[colour])
            case Indication.OFFERED:
                wanted.setdefault(bar, []).append(OFFER)
            case Indication.CHOSEN:
                chosen.append(CARDS[kind])
    found: list[Found] = []
    for colour, answer in lamps.investigators:
        if answer is None:
            chosen.append(INVESTIGATORS)
        elif answer != MISS:
            found.append((colour, answer))
        elif show_misses:
            wanted.setdefault(BAR, []).append(token[colour])

    groups = [[{spot: style} for style in styles] for spot, styles in wanted.items()]
    groups.append([_side_by_side(answers, token) for answers in _in_turns(found)])
    return tuple(_pointed_at(page, lamps, chosen) for page in _pages(groups, PART))


def _in_turns(found: list[Found]) -> list[list[Found]]:
    """Splits answers into pages, keeping each whole.

    Each page shows those that have waited, and any others that fit.
    """
    pages: list[list[Found]] = []
    waiting = found
    while waiting:
        page: list[Found] = []
        for each in dict.fromkeys([*waiting, *found]):
            discs, cubes = map(sum, zip(*(answer for _, answer in (*page, each)), strict=True))
            if discs <= len(DISCS) and cubes <= len(CUBES):
                page.append(each)
        pages.append([each for each in found if each in page])
        waiting = [each for each in waiting if each not in page]
    return pages or [[]]


def _side_by_side(found: list[Found], token: dict[Colour, int]) -> Page:
    discs = [token[colour] for colour, answer in found for _ in range(answer.discs)]
    cubes = [token[colour] for colour, answer in found for _ in range(answer.cubes)]
    return dict(zip(DISCS, discs, strict=False)) | dict(zip(CUBES, cubes, strict=False))


def _pages(groups: list[list[Page]], size: int) -> list[bytearray]:
    """Merges groups of lamps, each going through its own pages, into pages of a whole part."""
    pages = [bytearray(size) for _ in range(lcm(*map(len, groups)))]
    for number, page in enumerate(pages):
        for group in groups:
            for spot, style in group[number % len(group)].items():
                page[spot] = style
    return pages


def _pointed_at(page: bytearray, lamps: Lamps, chosen: list[Sequence[int]]) -> bytes:
    """Adds the choice and the selection to a page, on free lamps, so that no clue is hidden."""
    for spots in chosen:
        for spot in [spot for spot in spots if page[spot] == DARK] or spots[-1:]:
            page[spot] = BLINKING_WHITE
    glowing = [BAR] if lamps.next_to_selection else []
    if lamps.selected and not chosen:
        glowing = [*DISCS, *CUBES, *(spot for card in CARDS.values() for spot in card[:-1])]
    for spot in glowing:
        page[spot] = page[spot] or DIM_WHITE
    return bytes(page)


def score_lamp(score: int) -> int:
    return STATUS[StatusField.SCORE, max(score, BELOW_ZERO)]


def draw_status(status: Status, calm: bool) -> tuple[bytes, ...]:
    """The status run's pages. Equal scores take turns, and the mover's or winner's breathes."""
    steady: Page = {}
    if status.case:
        steady[STATUS[StatusField.CASE, status.case]] = WHITE
    if status.points:
        steady[STATUS[StatusField.POINTS, status.points]] = WHITE
    if status.turn:
        steady[STATUS[StatusField.TURN, None]] = STEADY[status.turn]
        for left in range(1, status.investigators + 1):
            steady[STATUS[StatusField.INVESTIGATORS_LEFT, left]] = STEADY[status.turn]
    track: dict[int, list[Page]] = {}
    for colour, score in status.scores:
        breathes = not calm and colour in (status.turn, *status.winners)
        spot = score_lamp(score)
        track.setdefault(spot, []).append({spot: (BREATHING if breathes else STEADY)[colour]})
    return tuple(map(bytes, _pages([[steady], *track.values()], len(STATUS))))
