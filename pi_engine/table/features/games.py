"""How a game comes onto the table, goes from deal to deal, and leaves."""

from hashlib import sha256

from msgspec.structs import replace

from pi_engine.game.codes import Code
from pi_engine.game.deal import Deal
from pi_engine.game.play import begin
from pi_engine.game.rules import Mode, Rules
from pi_engine.game.state import Game
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.marks import Marks
from pi_engine.table.model.options import Tiles
from pi_engine.table.model.saved import Interval, Laying, Lobby, Match, Playing, Seat
from pi_engine.table.model.state import State
from pi_engine.text.messages import Words, say


class Start(Input, frozen=True, kw_only=True):
    """Begins a game for those who are seated, by the lobby's options unless told otherwise."""

    rules: Rules | None = None
    code: Code | None = None
    """It brings its own rules and tiles."""
    tiles: tuple[int, ...] = ()
    """Where the tiles lie already. The players check them, and need not lay any."""

    during = (Lobby,)

    def _rules(self, state: State) -> Rules:
        return self.code.rules if self.code else self.rules or state.saved.options.rules

    def obstacle(self, state: State) -> Words | None:
        rules = self._rules(state)
        if len(state.seats) < rules.fewest_players:
            if rules.shares_case:
                return say("Nobody is seated yet.")
            return say("A game needs two players. Wait for another, or add a bot under Players.")
        if rules.mode is Mode.PUZZLE and any(seat.bot for seat in state.seats):
            return say("A bot would solve a puzzle at once. Remove the bots under Players.")
        return None

    def apply(self, state: State, now: float) -> State:
        state, options = _new_match(state, self._rules(state), self.code), state.saved.options
        if self.tiles:
            return state.saving(activity=Laying.last_check(self.tiles))
        if self.code and options.tiles is Tiles.SHUFFLED:
            guided = replace(options, tiles=Tiles.GUIDED)
            state = state.saving(options=guided, options_set_aside=options)
        return next_case(state)


class Another(Input, frozen=True):
    """After a shared case, deals another of its kind. Real tiles stay where they lie."""

    during = (Interval,)

    def obstacle(self, state: State) -> Words | None:
        return Start(rules=state.game.rules).obstacle(to_lobby(state))

    def apply(self, state: State, now: float) -> State:
        real = state.saved.options.has_real_tiles and state.city == state.config.city
        layout, state = state.view.layout, _new_match(to_lobby(state), state.game.rules)
        return deal(state, state.dealer.deal(state.game, layout)) if real else next_case(state)


class NextCase(Input, frozen=True):
    during = (Interval,)

    def obstacle(self, state: State) -> Words | None:
        return None if state.game_under_way else say("The game is over.")

    def apply(self, state: State, now: float) -> State:
        return next_case(state)


def _new_match(state: State, rules: Rules, code: Code | None = None) -> State:
    """Puts a game on the table, before its first deal."""
    number, since_start = state.saved.games_begun + 1, state.play.games_since_start + 1
    secret = sha256(f"{state.config.secret}/game/{since_start}".encode()).hexdigest()
    seed = code.seed if code else secret
    game = new_game(state, rules, state.config.dealer(rules, seed).first_seat(len(state.seats)))
    state = state.saving(match=Match(number, seed, game), games_begun=number)
    return state.with_play(games_since_start=since_start)


def new_game(state: State, rules: Rules, first_seat: int) -> Game:
    """A game for those who are seated, before its first deal."""
    seats = ((seat.name, seat.colour) for seat in state.seats)
    return Game.new(state.config.city, seats, rules, first_seat)


def next_case(state: State) -> State:
    """Has the tiles laid if they need it, and otherwise deals."""
    options, game = state.saved.options, state.game
    if options.keep_layout and game.minigames:
        return deal(state, state.dealer.deal(game, state.view.layout))
    if options.tiles is Tiles.SCREEN:
        return deal(state, state.dealer.deal(game))
    if options.tiles is Tiles.SHUFFLED:
        return state.saving(activity=Laying(guided=False))
    return state.saving(activity=Laying.guided_to(state.dealer.layout(game)))


def deal(state: State, cards: Deal) -> State:
    """Begins a mini-game. Each seat's handheld is dealt its secret, whenever it came."""
    seats = tuple(map(_without_its_case, state.seats))
    return state.with_game(begin(state.game, cards)).saving(activity=Playing(), seats=seats)


def to_lobby(state: State) -> State:
    """Takes the game off the table. It stays in the database as it was last saved."""
    saved, connected = state.saved, state.handhelds.connected
    # Whoever a bot stood in for plays the next game in person, unless they have gone.
    seats = tuple(
        replace(_without_its_case(seat), bot=None if seat.device in connected else seat.bot)
        for seat in state.seats
        if not (seat.tutor and seat.bot)
    )
    if saved.match and not saved.match.lesson and (view := saved.match.progress.view):
        state = state.saving(last_tiles={t: view.layout.indexes[t] for t in view.city.tiles})
    options = saved.options_set_aside or saved.options
    return state.saving(
        activity=Lobby(), match=None, seats=seats, options=options, options_set_aside=None
    )


def _without_its_case(seat: Seat) -> Seat:
    return replace(seat, marks=Marks(), taken_over=False, former=None, has_looked=False)


def clean_up(old: State, new: State, now: float) -> State:
    """Remembers the game that has left the table, and drops the lobby's news when one comes."""
    left = old.saved.match
    if old.saved.game_number == new.saved.game_number:
        return new
    if left and not left.lesson:
        new = new.with_play(last_game=left.progress)
    return new.with_notices(from_storage=None) if new.saved.match else new
