"""Rooms under any order of joining, leaving, seating, answering, ending and restarting."""

from contextlib import suppress
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from playtests import answering, feedback
from sessions.rooms.members import RemovedError, enter, let_back_in
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating, has_free_chair
from sessions.store.log import Log
from sessions.tables.autopilot import Autopilot
from tests.conftest import Clock
from tests.sessions.support import finish, move, new_room

picks = st.integers(0, 99)
with_tables = precondition(lambda self: self.room.tables)
with_members = precondition(lambda self: self.room.members)


def one(items, pick):
    return items[pick % len(items)]


class Rooms(RuleBasedStateMachine):
    @initialize(people=st.integers(2, 8), kind=st.sampled_from(["playtest", "class"]))
    def open(self, people, kind):
        fresh, seed = count(), Random.seed
        self.seeded = patch.object(
            Random, "seed", lambda rng, a=None: seed(rng, next(fresh) if a is None else a)
        )
        self.seeded.start()
        self.folder, self.clock = TemporaryDirectory(), Clock()
        self.log = Log(self.folder.name, self.clock)
        self.seating = Seating(new_room(self.log, people, kind))
        self.known, self.devices = set(self.room.members), people
        self.device_of = {player: f"device {n}" for n, player in enumerate(self.room.members)}
        self.erased, self.answered, self.confirmed = set(), set(), {}
        self.owners = {}
        """The person whose cards each seat of each deal holds."""
        self.seat_everyone()
        self.seating.set_timer(20)

    def teardown(self):
        if hasattr(self, "log"):
            self.seeded.stop()
            self.log.database.close()
            self.folder.cleanup()

    @property
    def room(self):
        return self.seating.room

    @precondition(lambda self: self.room.members and not self.room.tables)
    @rule()
    def seat_everyone(self):
        self.seating.seat_everyone(self.room.members)
        self.seating.start()

    @rule()
    def join(self):
        self.devices += 1
        player = enter(self.log, self.room.code, f"device {self.devices}", "school").player
        self.known.add(player)
        self.device_of[player] = f"device {self.devices}"
        self.seating.seat_latecomer(player)

    @with_members
    @rule(pick=picks, how=st.sampled_from(["step_away", "remove", "erase"]))
    def leave(self, pick, how):
        player = one(self.room.members, pick)
        getattr(self.seating, how)(player)
        self.erased |= {player} if how == "erase" else set()

    @rule()
    def come_back(self):
        for player in self.room.removed:
            let_back_in(self.room, player)
        for player in self.room.members[::-1]:
            self.seating.seat_latecomer(player)

    @with_members
    @rule(pick=picks, place=picks)
    def seat(self, pick, place):
        with suppress(ValueError):  # a full table
            self.seating.move(
                one(self.room.members, pick), one([*self.room.tables, None, "new"], place)
            )
        self.room.refresh()

    @with_tables
    @rule(pick=picks, to_the_end=st.booleans())
    def play(self, pick, to_the_end):
        table = one(self.seating.tables, pick)
        if not table.in_play:
            table.start_deal(table.turn, seed=pick)
        elif to_the_end:
            finish(table)
        else:
            move(table, rng=Random(pick))

    @with_tables
    @rule(pick=picks)
    def time_out(self, pick):
        table = one(self.seating.tables, pick)
        pilot, turn = Autopilot(table), table.turn
        self.clock.wait(21)
        if table.in_play and table.turn_seconds:  # a playtest's turns are not timed
            pilot.due()()()
            assert table.turn == turn + 1

    @with_tables
    @rule(pick=picks, which=picks)
    def send_a_bot_away(self, pick, which):
        table = one(self.seating.tables, pick)
        if table.bots and len(table.players) > 2:
            self.seating.send_bot_away(table.id, bot := one(table.bots, which))
            assert bot not in table.bots

    @with_tables
    @rule(pick=picks)
    def add_a_bot(self, pick):
        if has_free_chair(table := one(self.seating.tables, pick)):
            self.seating.add_bot(table.id)

    @precondition(lambda self: self.room.removed)
    @rule(pick=picks)
    def knock_while_removed(self, pick):
        with pytest.raises(RemovedError):
            enter(self.log, self.room.code, self.device_of[one(self.room.removed, pick)], "")

    @precondition(lambda self: not self.room.is_class)
    @rule(pick=picks, then_reopen=st.booleans())
    def answer(self, pick, then_reopen):
        """In the room, or just after it ends. The next room has the same people."""
        before = self.room
        if then_reopen:
            self.seating.end()
        for player in before.removed:
            assert answering.joined_as(self.log, self.device_of[player]) is None
        if before.members:
            player = one(before.members, pick)
            speaker = answering.joined_as(self.log, self.device_of[player]).player
            feedback.respond(before.session, speaker, [(feedback.USUAL_QUESTIONS[-1], player)])
            self.answered.add(player)
        if then_reopen:
            self.seating = Seating(Room.open(before.session))
            for player in before.members:
                assert enter(self.log, self.room.code, self.device_of[player], "").player == player
            self.room.refresh()

    @rule()
    def restart(self):
        self.log.database.close()
        self.log = Log(self.folder.name, self.clock)
        self.seating = Seating(Room(self.log, self.room.id))

    @invariant()
    def cards_stay_with_their_owners(self):
        for table in (table for table in self.seating.tables if table.deal):
            for seat, player in enumerate(table.deal.players):
                if not table.ever_seated[player].bot:
                    key = table.id, len(table.deals), seat
                    assert self.owners.get(key) in (None, player, *self.erased)
                    self.owners[key] = player

    @invariant()
    def chips_stay_with_their_owners(self):
        for table in (t for t in self.seating.tables if t.game.has_chips):
            stacks = {}
            for number, deal in enumerate(table.deals, 1):
                seats = range(len(deal.players))
                owners = [self.owners.get((table.id, number, seat)) for seat in seats]
                for seat, player in enumerate(deal.start.body["players"]):
                    owners[seat] = owners[seat] or player
                    if number == len(table.deals) and stacks.get(player) and player in self.known:
                        assert deal.start.body["stacks"][seat] == stacks[player]
                if deal.end:
                    stacks.update(zip(owners, deal.end.body["stacks"], strict=True))

    @invariant()
    def answers_stay_with_whoever_gave_them(self):
        records = self.log.personal.find(feedback.RESPONSE)
        given_by = {record.player: record.body["answers"][0]["value"] for record in records}
        assert given_by == {player: player for player in self.answered - self.erased}

    @invariant()
    def everyone_sits_where_the_room_says(self):
        at_tables = [(person, table.id) for table in self.seating.tables for person in table.people]
        assert sorted(at_tables) == sorted(seat for seat in self.room.seats.items() if seat[1])

    @invariant()
    def nothing_confirmed_is_lost(self):
        assert set(self.room.session.names()) == self.known - self.erased
        for table in self.room.tables:
            events, before = self.log.read(table), self.confirmed.get(table, [])
            assert events[: len(before)] == before
            self.confirmed[table] = events


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=25, stateful_step_count=30)
