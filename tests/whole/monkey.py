"""Does at random all that hands, handhelds, bots and failing hardware can do to a table.

`python -m tests.whole.monkey GAMES BOARD [SEED]` is the long run.
"""

import gc
import json
import logging
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from pi_engine.game.codes import Code
from pi_engine.game.moves import Accuse, Investigate
from pi_engine.game.record import dump, record_of
from pi_engine.game.replay import rebuild
from pi_engine.game.rules import KINDS, PUBLISHED, Mode
from pi_engine.lights.power import milliamps
from pi_engine.runtime.saving import RETRY_SECONDS
from pi_engine.runtime.startup import fresh_table, offering
from pi_engine.settings.reader import load
from pi_engine.storage import backup
from pi_engine.storage.history import History
from pi_engine.table import outputs
from pi_engine.table.features.requests import Ask
from pi_engine.table.features.seating import Remove
from pi_engine.table.features.setup_access import CloseSetup, OpenSetup
from pi_engine.table.model.gestures import GAME_BUTTONS, TILE_BUTTONS, WAY_OUT
from pi_engine.table.model.options import Tiles
from pi_engine.table.model.saved import Laying, Lobby, Playing
from pi_engine.table.model.transient import Component
from pi_engine.testing import Refusal, SimulatedTable
from pi_engine.text.catalogues import LANGUAGES
from pi_engine.text.messages import as_json
from tests import internals
from tests.internals import feed, greet, watch_the_wire
from tests.players import LOCATIONS, items_of, move_by_buttons, move_by_handheld, state_of
from tests.speech.ears import Ears
from tests.whole.observer import Observer

NAMES = ["Ann", "ann", "", "<b>&\"'", "é" * 12, "李雷", "x" * 40, "a\x1bb", "Easy bot", "The Tutor"]
NAMES += ["Zoë 🕵️\u200d♀️", "علی\u200cرض", "रमा", "राम", "{n}", "2027-01-31", "2027-02-30"]
EAGER = ("Yes", "Start the", "Next case", "Play", "All correct", "Done", "Join as", "Begin")
EAGER += ("Lend to", "Look at the secret")
PATIENCE = 400
"""Sensible steps within which any state must lead to a move."""


def unruly(position):
    """A guest's bot, which also crashes and cheats."""
    moves = [*position.questions, Accuse(position.cases[0]), Investigate("Nowhere"), None]
    return position.chance.choice(moves) or 1 / 0


class Monkey:
    def __init__(self, seed, board):
        self.chance, self.settings = Random(seed), load(None, board)
        fresh = offering(fresh_table(self.settings, str(seed), Tiles.SCREEN), [unruly])
        self.table = SimulatedTable(fresh, self.settings)
        self.ears = Ears(self.table)
        watch_the_wire(self.table, self.check_frame)
        self.observer = Observer(self.table)
        self.backup = None
        self.devices = [self.table.new_handheld() for _ in range(5)]
        self.devices.append(self.table.new_handheld("phone"))
        self.sent, self.down, self.history = [], set(), {}
        self.finished, self.seen = set(), Counter()
        self.kinds = Counter()

    def play(self, steps):
        acts = {
            self.choose: 40,
            self.progress: 14,
            self.press: 14,
            self.wait: 6,
            self.lean: 4,
            self.bounce: 3,
            self.chord: 3,
            self.type: 2,
            self.resend: 3,
            self.reconnect: 2,
            self.translate: 1,
            self.ask_for_setup: 2,
            self.vouch: 1.5,
            self.arrive: 1,
            self.play_another_way: 3,
            self.seat_without_a_handheld: 0.5,
            self.back_up: 0.2,
            self.restore: 0.6,
            self.wear_out: 0.5,
            self.stall: 1.5,
            self.restart: 0.5,
        }
        for act in self.chance.choices(list(acts), list(acts.values()), k=steps):
            try:
                act()
            except (Refusal, ConnectionError) as error:
                # A handheld raises a plain `Refusal`. A subclass has escaped from the table itself.
                if type(error) not in (Refusal, ConnectionError):
                    raise
            self.check()

    def say(self, device, **message):
        numbered = {"seq": self.seen.total()} if self.chance.random() < 0.5 else {}
        line = json.dumps({"revision": device.screen["revision"], **numbered, **message}).encode()
        self.sent = [*self.sent[-9:], (device, line)]
        device.send(line)
        self.table.advance(self.chance.choice([0.02, 0.02, 0.3]))

    def choose(self):
        device = self.chance.choice(self.devices)
        if items := items_of(device):
            weights = [8 if item["label"].startswith(EAGER) else 1 for item in items]
            self.say(device, type="choose", item=self.chance.choices(items, weights)[0]["id"])

    def type(self):
        self.say(
            self.chance.choice(self.devices), type="enter", item=0, text=self.chance.choice(NAMES)
        )

    def resend(self):
        if self.sent:
            device, line = self.chance.choice(self.sent)
            device.send(line)

    def press(self):
        state = state_of(self.table)
        likely = [LOCATIONS[place] for place in outputs.picture(state).marked]
        likely += [LOCATIONS[r.sign] for r in state.requests.values() if r.sign is not None]
        location = self.chance.choice(self.chance.choice([likely or LOCATIONS, LOCATIONS]))
        self.table.press(location, self.chance.choice([0.00005, 0.08, 0.08, 0.6, 1, 3.5]))

    def chord(self):
        asked_for = [request.pair for request in state_of(self.table).requests.values()]
        pairs = [WAY_OUT, GAME_BUTTONS, TILE_BUTTONS, self.chance.sample(range(14), 2)]
        pairs += filter(None, asked_for)
        pair = (LOCATIONS[place] for place in self.chance.choice(pairs))
        self.table.chord(*pair, self.chance.choice([0.08, 2.5, 6]))

    def lean(self):
        place = self.chance.choice([*sorted(self.down) * 2, self.chance.choice(LOCATIONS)])
        self.down ^= {place}
        (self.table.down if place in self.down else self.table.up)(place)
        self.table.advance(0.01)

    def bounce(self):
        place = self.chance.choice(LOCATIONS)
        for _ in range(self.chance.randrange(1, 6)):
            for contact in (self.table.down, self.table.up):
                contact(place)
                self.table.advance(self.chance.uniform(0, 0.004))

    def wait(self):
        self.table.advance(self.chance.choice([1, 4, 16, 16, 100, 1300]))

    def reconnect(self):
        device = self.chance.choice(self.devices)
        self.chance.choice([device.drop, device.reconnect, device.reconnect])()

    def translate(self):
        greet(self.chance.choice(self.devices[3:]), language=self.chance.choice(list(LANGUAGES)))

    def ask_for_setup(self):
        asking = [who for who in state_of(self.table).requests if who.startswith("setup/")]
        browser = self.chance.choice([f"setup/{self.seen.total()}", *asking])
        ask = Ask(browser, OpenSetup(browser), self.chance.choice(["10.42.0.8", "10.42.0.9"]))
        feed(self.table, self.chance.choice([ask, ask, CloseSetup(browser)]))

    def vouch(self, asker=None):
        """Makes a request's gesture, and lets its announcement run out."""
        requests = state_of(self.table).requests
        if request := requests.get(asker or self.chance.choice([*requests] or [""])):
            if request.pair:
                self.table.chord(*(LOCATIONS[place] for place in request.pair), 2.1)
            elif request.sign is not None:
                self.table.tap(LOCATIONS[request.sign])
            self.observer.check()
            self.table.advance(16)

    def arrive(self):
        """A handheld that the table has never seen replaces one with no seat."""
        number = self.chance.randrange(5)
        if not self.devices[number].screen["colour"]:
            self.devices[number].drop()
            self.devices[number] = self.table.new_handheld()

    def play_another_way(self):
        """Chooses any kind of game, by the buttons or a code. In a game, cuts it short."""
        state, rules = state_of(self.table), self.chance.choice([*KINDS, *[PUBLISHED] * 6])
        buttons = [LOCATIONS[place] for place in sorted(GAME_BUTTONS)]
        if state.saved.activity != Lobby():
            if self.chance.random() < 0.2:
                self.table.chord(*buttons, 2.1)
                self.table.advance(self.chance.choice([1, 16]))
            return
        for seat in state.seats:
            if seat.bot and rules.mode is Mode.PUZZLE:
                feed(self.table, Remove(seat.colour))
        if rules.shares_case and self.chance.random() < 0.5:
            with suppress(LookupError):
                device = self.chance.choice(self.devices[:3])
                device.choose("Game", "Play a case code")
                device.enter(str(Code.from_seed(str(self.chance.randrange(3)), rules)))
        else:
            for _ in KINDS:
                if state_of(self.table).saved.options.rules.kind != rules.kind:
                    self.table.chord(*buttons, 2.1)

    def seat_without_a_handheld(self):
        place = self.chance.choice(LOCATIONS)
        self.table.tap(place)
        self.table.hold(place)

    def back_up(self):
        self.backup = backup.pack(self.table.folder, {}, {})[0]

    def restore(self):
        """As set-up does it, so never while a game is under way."""
        if self.backup and not state_of(self.table).game_under_way:
            before = finished_games(self.table)
            (path := self.table.folder / "upload").write_bytes(self.backup)
            backup.unpack(path, self.table.folder, True)
            backup.adopt(self.table.folder)
            self.table.restart()
            self.ears = Ears(self.table)
            self.history = {}
            assert finished_games(self.table) == before, "A restore lost or doubled a game."
            self.seen["restores"] += 1

    def wear_out(self):
        place = self.chance.choice(LOCATIONS)
        self.table.set_button(place, self.chance.choice(["dead", "stuck"]))
        self.blunder_on()
        self.table.set_button(place, "ok")

    def stall(self):
        self.table.set_disk(self.chance.choice(["stalled", "stalled", "full"]))
        self.blunder_on()
        self.table.set_disk("ok")
        self.table.advance(RETRY_SECONDS if state_of(self.table).system.faults else 0)

    def blunder_on(self):
        for act in self.chance.choices([self.choose, self.press, self.resend, self.wait], k=8):
            act()
            self.observer.check()

    def restart(self):
        before = state_of(self.table).saved
        self.table.restart()
        self.ears = Ears(self.table, self.chance.choice(list(LANGUAGES)))
        assert state_of(self.table).saved == before

    def progress(self):
        """Peeks and solves, so that games come to an end."""
        state = state_of(self.table)
        if state.saved.activity == Playing() and not (seat := state.seats[state.game.turn]).bot:
            by_handheld = seat.device and self.chance.random() < 0.7
            with suppress(LookupError):
                case = state.game.minigames[-1].deal.case_of(state.game.turn)
                (move_by_handheld if by_handheld else move_by_buttons)(self.table, Accuse(case))
        elif isinstance(state.saved.activity, Laying):
            for anywhere in self.chance.sample(range(14), 5):
                wanted = (*outputs.picture(state_of(self.table)).marked, anywhere)
                self.table.tap(LOCATIONS[wanted[0]])
        elif state.saved.match and state.game.finished and state.game.rules.shares_case:
            # Any hold would deal another of the same kind, for ever.
            self.table.chord(*(LOCATIONS[place] for place in WAY_OUT), 2.1)
            self.play_another_way()
        else:
            self.choose()

    def check_frame(self, frame):
        assert milliamps(frame) <= self.settings.milliamps

    def check(self):
        self.observer.check()
        state = state_of(self.table)
        if self.table.events:
            as_json(outputs.table_screen(state), self.chance.choice(list(LANGUAGES)))
        self.table.events.clear()
        assert all(self.ears.heard())
        self.seen[type(state.saved.activity).__name__] += 1
        assert state.system.faults.keys() <= {Component.BOT}
        for field in ("colour", "name"):
            assert len({getattr(seat, field) for seat in state.seats}) == len(state.seats)
        devices = [seat.device for seat in state.seats if seat.device]
        assert len(set(devices)) == len(devices)
        for device in self.devices[:5]:
            assert len(json.dumps(device.screen, separators=(",", ":"))) < 2048
        if (match := state.saved.match) and not match.lesson:
            turns = [turn for minigame in match.game.minigames for turn in minigame.turns]
            self.kinds[match.game.rules.kind] += 1
            # A case that is dealt again gets a new seed, and only its own moves go.
            earlier = self.history.get((match.number, match.seed), [])
            assert turns[: len(earlier)] == earlier, "An answer was taken back."
            self.history = {(match.number, match.seed): turns}
            if match.game.finished and match.number not in self.finished:
                self.finished.add(match.number)
                assert rebuild(record_of(match.game)) == match.game

    def prove_not_stuck(self):
        """Whatever has happened, a stranger with one new handheld gets a game going."""
        table = self.table
        for place in sorted(self.down):
            table.up(place)
        self.down = set()
        table.advance(100)
        guest = table.new_handheld()
        for _ in range(PATIENCE):
            self.observer.check()
            state = state_of(table)
            if guest.screen["colour"]:
                break
            if internals.device(guest) in state.requests:
                self.vouch(internals.device(guest))
            elif not guest.choices:  # The self-test: the board answers it.
                self.chance.choice([table.tap, table.tap, table.hold])(
                    self.chance.choice(LOCATIONS)
                )
            else:
                guest.choose(*(["Start afresh", "Yes"] if state.seats else ["Join as"]))
        guest.choose("Players", "Add a bot", "Easy", "Back", "Options", "Tiles", "Screen", "Back")
        guest.choose("Game", "Way to play", "Rivals", "Start the game")
        table.advance(4)
        assert guest.title == "Your turn"
        guest.choose("Table", "End the game early")
        table.advance(16)
        guest.choose("Options", "Tiles", self.chance.choice(list(Tiles)), "Back")
        guest.choose("Players", state_of(table).seats[0].name, "Remove", "Yes")
        guest.drop()
        assert not list(table.folder.glob("damaged*"))


def finished_games(table):
    history = History(table.folder)
    return sorted(dump(history.record(game.number)) for game in history.games(10**6))


def resident_mib():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


if __name__ == "__main__":
    logging.disable()  # The unruly bot's faults.
    games, board, *seed = sys.argv[1:]
    games, monkey = int(games), Monkey(int(*seed), board)
    reported = 0
    with monkey.table:
        while len(monkey.finished) < games:
            monkey.play(3000)
            monkey.prove_not_stuck()
            if len(monkey.finished) >= reported + games / 10:
                reported = len(monkey.finished)
                print(
                    f"{reported} games, {monkey.seen.total()} acts, {resident_mib():.1f} MiB",
                    flush=True,
                )
        print(f"{len(monkey.finished)} games, {resident_mib():.1f} MiB, {dict(monkey.seen)}")
        print(dict(monkey.observer.seen), dict(monkey.kinds))
