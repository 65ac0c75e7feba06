"""A class under any order of sharing devices, joining rows, removing and re-marking.

A model keeps who gave each answer. An answer's owner may change only in a rule that stands for a
step which someone confirmed, and only as that step says.
"""

from collections import Counter
from contextlib import suppress
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.exercises import OWN, Asked
from engine.exercises.own import declared
from sessions.classes import arriving, joining, left_work, rulings
from sessions.classes.answers import question_id
from sessions.classes.learner import Learner
from sessions.classes.left_work import LeftWork
from sessions.classes.progress import Progress
from sessions.classes.roster import Entry, enrol
from sessions.rooms.members import Member, let_back_in
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.store.log import Log
from tests.conftest import Clock
from tests.sessions.support import new_room
from widgets.core.visitor import Visitor

picks, devices = st.integers(0, 99), st.sampled_from(["tablet", "phone", "laptop"])
FIRST_KEY = 0
QUESTION = Asked(OWN, 0, declared("Which?", choices=["A", "B", "C"], answer="A"))


class Classroom(RuleBasedStateMachine):
    @initialize()
    def open(self):
        self.folder, self.clock = TemporaryDirectory(), Clock()
        self.log = Log(self.folder.name, self.clock)
        self.room = new_room(self.log, 0)
        enrol(self.room, [Entry("1", "Ann"), Entry("2", "Bo"), Entry("3", "Cy")])
        self.rows = list(self.room.members)
        self.student_of = {row: row for row in self.rows}
        self.signed_in = {}
        self.holder = {}
        """For each answer, by its number: a row of the class, or the device that it was left on."""
        self.brought_from, self.choice = {}, {}
        self.key, self.withdrawn = FIRST_KEY, False
        for device in ("tablet", "phone"):
            self.answer(device, 0)

    def teardown(self):
        if hasattr(self, "log"):
            self.log.database.close()
            self.folder.cleanup()

    def row(self, pick):
        return self.rows[pick % len(self.rows)]

    def row_in_use(self, device):
        row = self.signed_in.get(device)
        return row if row in self.room.members else None

    def learner(self, row):
        return Learner(self.log, self.room.session.id, row)

    @rule(device=devices, choice=st.integers(0, 2))
    def answer(self, device, choice):
        self.clock.wait(1)
        number = len(self.choice)
        learner, key = Visitor(self.log, device).learner(), f"own/which/{number}"
        learner.answer(QUESTION, QUESTION.exercise().mark((choice,)), key, name="Which", n=number)
        self.holder[number], self.choice[number] = self.row_in_use(device) or device, choice

    @rule(device=devices, pick=picks | st.none())
    def type_a_code(self, device, pick):
        is_own = pick is not None
        code = Member(self.room, self.row(pick)).personal_code if is_own else self.room.code
        with suppress(ValueError):  # they were removed, or three have joined on this device
            arriving.arrive(self.log, code, device, "school")
        self.room.refresh()
        newcomers = [row for row in self.room.members if row not in self.rows]
        self.rows += newcomers
        self.student_of |= {row: row for row in newcomers}
        for row in [self.row(pick)] if is_own else newcomers:
            self.signed_in[device] = row

    @rule(device=devices)
    def sign_out(self, device):
        if row := self.signed_in.pop(device, None):
            arriving.sign_out(Member(self.room, row), device)

    @rule(device=devices, is_mine=st.booleans())
    def say_whose_it_is(self, device, is_mine):
        row = self.row_in_use(device)
        work = row and LeftWork.to_ask_about(self.learner(row), device)
        if work and is_mine:
            work.take()
            for number in [n for n, holder in self.holder.items() if holder == device]:
                self.holder[number], self.brought_from[number] = row, device
        elif work:
            work.leave()

    @rule(pick=picks)
    def give_work_back(self, pick):
        left_work.give_back(self.learner(self.row(pick)))
        for number, device in list(self.brought_from.items()):
            if self.student_of.get(self.holder.get(number)) == self.student_of[self.row(pick)]:
                self.holder[number] = device
                del self.brought_from[number]

    @rule(one=picks, other=picks)
    def join(self, one, other):
        joining.join(self.room, self.row(one), self.row(other))
        both, student = {self.student_of[self.row(pick)] for pick in (one, other)}, object()
        self.student_of |= {row: student for row, was in self.student_of.items() if was in both}

    @rule(pick=picks)
    def detach(self, pick):
        joining.detach(self.room, self.row(pick))
        self.student_of[self.row(pick)] = object()

    @rule(pick=picks)
    def remove_or_let_back_in(self, pick):
        if self.row(pick) in self.room.removed:
            let_back_in(self.room, self.row(pick))
        else:
            Seating(self.room).remove(self.row(pick))

    @rule(pick=picks)
    def delete(self, pick):
        if len(self.rows) > 2:
            row = self.row(pick)
            Seating(self.room).erase(row)
            self.rows.remove(row)
            del self.student_of[row]
            self.holder = {n: holder for n, holder in self.holder.items() if holder != row}
            self.signed_in = {d: each for d, each in self.signed_in.items() if each != row}

    @rule(key=st.integers(0, 2) | st.none())
    def re_mark(self, key):
        if key is None:
            rulings.restore_key(self.room, QUESTION)
        else:
            rulings.mark_again(self.room, QUESTION, [(key,)], [])
        self.key = FIRST_KEY if key is None else key

    @rule()
    def withdraw_or_put_back(self):
        (rulings.put_back if self.withdrawn else rulings.withdraw)(self.room, question_id("Which"))
        self.withdrawn = not self.withdrawn

    @rule()
    def restart(self):
        self.log.database.close()
        self.log = Log(self.folder.name, self.clock)
        self.room = Room(self.log, self.room.id)

    def owned_by(self, row):
        student = self.student_of[row]
        return sorted(n for n, at in self.holder.items() if self.student_of.get(at) == student)

    @invariant()
    def an_answers_owner_changes_only_by_a_confirmed_step(self):
        self.room.refresh()
        progress = Progress(self.room)
        assert Counter(row for each in progress.everyone for row in each.rows) == Counter(self.rows)
        for row in self.rows:
            on_the_board = [each.record.body["n"] for each in progress.student(row).answers]
            on_their_page = [each.body["n"] for each in self.learner(row).notes("own/*")]
            assert on_the_board == on_their_page == self.owned_by(row)

    @invariant()
    def no_answer_is_lost_or_doubled(self):
        stored = [each.body["n"] for each in self.log.personal.find("own/*")]
        assert sorted(stored) == sorted(self.holder)

    @invariant()
    def marks_follow_the_key_that_holds(self):
        for student in Progress(self.room).everyone:
            right = [self.choice[number] == self.key for number in self.owned_by(student.player)]
            counts = right and not self.withdrawn
            assert student.share_right() == (sum(right) / len(right) if counts else None)


TestClassroom = Classroom.TestCase
TestClassroom.settings = settings(max_examples=30, stateful_step_count=40)
