"""The pages and signs by which a handheld gets a seat, and what the seated are told of that."""

from pi_engine.game.city import City
from pi_engine.game.players import Colour
from pi_engine.lights.scene import Cue, Place, Sign
from pi_engine.table.features import help_pages
from pi_engine.table.features.ending import StartAfresh
from pi_engine.table.features.handhelds import name_entry
from pi_engine.table.features.handover import MoveSeat
from pi_engine.table.features.requests import SCAN_FIRST, Ask, Withdraw, buttons_in_words
from pi_engine.table.features.seating import Sit, free_colours
from pi_engine.table.features.setup_access import OpenSetup
from pi_engine.table.model.public import GuestState, PublicState
from pi_engine.table.model.saved import Lobby
from pi_engine.table.model.screens import ON_MAP, Item, Part, Screen, Text, compose, page
from pi_engine.table.model.transient import Request
from pi_engine.table.views.clue_words import position
from pi_engine.table.views.items import seat_item
from pi_engine.table.views.labels import COLOURS, company
from pi_engine.text.messages import Words, joined, listed, say, sentences


def screen(table: GuestState) -> Screen:
    """The first page of a handheld that has no seat."""
    device = table.device
    if not (table.has_board or table.invitation):
        return compose(say("Welcome to P.I."), SCAN_FIRST, company(table), page="uninvited")
    request = table.requests.get(device)
    if request and (request.sign is not None or request.pair):
        return _directions(table, request)
    others = (
        *_way_back(table),
        Item("take-over", say("Take over a seat"), page(_seats)) if table.seats else None,
        Item("afresh", say("Start afresh"), page(_afresh)) if table.seats else None,
        help_pages.ITEM,
    )
    if not isinstance(table.activity, Lobby):
        waits = say("Your request will wait until the table is back in its lobby.")
        later = say("New here? Keep this page open. You can join as soon as the table is free.")
        return compose(
            say("The table is in use"),
            waits if request else later,
            company(table),
            *others,
            Item("cancel", say("Cancel"), Withdraw(device)) if request else None,
            with_map=True,
            page="in-use",
        )
    if not free_colours(table):
        return compose(say("All seats are taken"), company(table), *others, page="full")
    return compose(
        say("Welcome to P.I."),
        name_entry(table, say("Your name")),
        *(_join(device, colour) for colour in free_colours(table)),
        *others,
        Text(seated, hint=ON_MAP) if (seated := company(table)) else None,
        with_map=True,
        page="welcome",
    )


def _directions(table: GuestState, request: Request) -> Screen:
    """The page that says which button to press, or which two to hold."""
    device, phrases = table.device, table.board.phrases
    spoken = spoken_directions(table.city, request, table.typed_name)
    parts: list[Part]
    title: Words
    elsewhere: Words
    if request.sign is None:
        title, elsewhere = say("Go to the board"), say("Use other buttons")
        pair = buttons_in_words(table.city, request.pair)
        hold = say("Hold {buttons} together until the board answers.", buttons=pair)
        parts = [Text(hold, "strong", hint={"places": sorted(request.pair), "spoken": spoken})]
    else:
        title, elsewhere = phrases.find_your_sign, phrases.sign_elsewhere
        press = say("Press the button of {place}.", place=table.city.locations[request.sign])
        parts = [
            Text(str(request.digit), "big") if phrases.shows_digits else None,
            Text(press, "strong", hint={"places": [request.sign], "spoken": spoken}),
            phrases.join_here(colour_of(request)),
        ]
    return compose(
        title,
        *parts,
        Item("elsewhere", elsewhere, Ask(device, request.wish)),
        Item("cancel", say("Cancel"), Withdraw(device), role="back"),
        attention=True,
        with_map=True,
        page="directions",
    )


def spoken_directions(city: City, request: Request, name: str | None) -> Words:
    """Says whose directions they are, and where the buttons lie for whoever finds them by touch."""
    colour = colour_of(request)
    who = joined(", ", [name, COLOURS[colour]]) if colour else say("To start afresh")
    if request.sign is None:
        positions = (position(city, place) for place in sorted(request.pair))
        return sentences(say("{who}: hold two buttons together.", who=who), *positions)
    return say("{who}: press {position}", who=who, position=position(city, request.sign))


def _way_back(table: GuestState) -> list[Part]:
    """Offers the seats whose handhelds may have lost track of the table."""
    lost = [seat for seat in table.seats if seat.lost and not seat.bot]
    if not lost:
        return []
    why = say("Were you playing? A phone forgets its seat when the table's address changes.")
    secret = say(
        "The case that you hold shows again at the next deal, "
        "or on your old page if that is still open."
    )
    return [
        sentences(why, secret if table.progress and table.game.turn is not None else None),
        *(
            seat_item(seat, _ask_for(table, seat.colour), label=say("I am {name}", name=seat.name))
            for seat in lost
        ),
    ]


def _join(device: str, colour: Colour) -> Item:
    label = say("Join as {colour}", colour=COLOURS[colour])
    action = Ask(device, Sit(colour, device))
    return Item(f"join/{colour}", label, action, colour=colour, hint={"colour": colour})


def _ask_for(table: GuestState, colour: Colour) -> Ask:
    return Ask(table.device, MoveSeat(colour, table.device))


def _seats(table: GuestState) -> Screen:
    warning = say("A handheld that is new to its seat is shown no secret until the next deal.")
    return compose(
        say("Whose seat?"),
        warning if table.progress else None,
        *(seat_item(seat, _ask_for(table, seat.colour), leave=1) for seat in table.seats),
        # A bot's seat takes the name of the person who takes it over.
        name_entry(table, say("Your name")) if any(s.named_for for s in table.seats) else None,
    )


def _afresh(table: GuestState) -> Screen:
    return compose(
        say("Start afresh?"),
        say("All seats are cleared. An unfinished game is kept under Past games."),
        Item("yes", say("Yes, start afresh"), Ask(table.device, StartAfresh()), leave=1),
    )


def colour_of(request: Request) -> Colour | None:
    """The colour of the seat that is asked for."""
    return request.wish.colour if isinstance(request.wish, Sit | MoveSeat) else None


def with_signs(table: PublicState, places: tuple[Place, ...]) -> tuple[Place, ...]:
    """The board with each request's sign over its location."""
    signs = {r.sign: Sign(Cue.JOIN_HERE, colour_of(r), r.digit) for r in table.requests.values()}
    return tuple(signs.get(location, place) for location, place in enumerate(places))


def requests_in_words(table: PublicState) -> Words | None:
    """Tells the seated what is asked for, apart from a free seat, which is nobody's loss."""
    wishes = [request.wish for request in table.requests.values()]
    moves = {wish.colour for wish in wishes if isinstance(wish, MoveSeat)}
    names = [seat.name for seat in table.seats if seat.colour in moves]
    asked = [
        say("Asked for: the seat of {names}.", names=listed(names)) if names else None,
        say("Asked for: starting afresh.") if StartAfresh() in wishes else None,
        say("Asked for: set-up.") if any(isinstance(wish, OpenSetup) for wish in wishes) else None,
    ]
    if not any(asked):
        return None
    return sentences(
        say("Someone with no seat is asking."), *asked, say("You can dismiss that under Table.")
    )
