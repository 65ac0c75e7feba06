"""Two copies of the kit import, rename, erase, export and merge, in any order.

A made-up world says what is true: each deal has a length of its own, and each response a comment
of its own, so a double, a loss or a return from erasure shows at once.
"""

import re
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from engine.trinity import Rules
from playtests import feedback
from playtests.design import Design
from playtests.erasing import delete_playtest
from playtests.exporting.files import exported
from playtests.frames.reading import read_frames
from playtests.importing import merging
from playtests.importing.options import Options
from playtests.importing.steps import import_files
from sessions.session import playtests_in
from sessions.store.batches import batches
from sessions.store.log import Log
from sessions.versions import Version
from tests.conftest import Clock
from tests.playtests.importing_support import record

NIGHTS = {0: "Harbour", 1: "Orchard"}
NAMES = {0: ("Quillon", "Vesper", ""), 1: ("Zephyrine", "Umberto", "")}
copies, nights, people = st.sampled_from([0, 1]), st.sampled_from([0, 1]), st.sampled_from([0, 1])


def deals_sheet(night, count):
    rows = [
        f"{NIGHTS[night]},2026-03-0{night + 1},{n},{100 * night + 200 + 7 * n} s,"
        f"{NAMES[night][n % 2]}"
        for n in range(1, count + 1)
    ]
    return "\n".join(["session,date,deal,duration,winner", *rows])


def form(night, typo):
    rows = [
        f"{NIGHTS[night]},2026-03-0{night + 1} 21:0{n}:11,{name},{n + 2},"
        f"Remark {night}{n} on {NAMES[night][n == 0]}{'’s bluf' * (typo and not name)}"
        for n, name in enumerate(NAMES[night])
    ]
    return "\n".join(["session,Timestamp,name,I enjoyed the game.,What would you change?", *rows])


def rows_of(log):
    tables = ("streams", "events", "personal", "aliases", "batches")
    return {table: log.database.run(f"SELECT * FROM {table}") for table in tables}


class Copy:
    def __init__(self, log):
        self.log, self.erased, self.deleted = log, set(), set()
        self.has_renamed = False

    def holds(self):
        """Its deals' lengths, and the numbers in its comments."""
        frames = read_frames(self.log)
        remarks = [re.search(r"\d\d", text)[0] for text in frames.answers["text"].dropna()]
        return sorted(frames.deals["seconds"]), sorted(remarks)

    def playtest(self, night):
        frames = read_frames(self.log)
        by_deal = frames.deals.loc[frames.deals["seconds"] // 100 == night + 2, "session"]
        by_remark = frames.answers.loc[frames.answers["text"].str.contains(f" {night}"), "session"]
        found = {*by_deal, *by_remark}
        assert len(found) <= 1, "one night is two playtests"
        return next((each for each in playtests_in(self.log) if each.id in found), None)

    def player(self, night, person):
        playtest, name = self.playtest(night), NAMES[night][person]
        names = playtest.names() if playtest else {}
        return playtest, next((p for p, each in names.items() if each.startswith(name)), None)

    def take(self, content, offered):
        """Everything on offer arrives, unless it was erased here; nothing else changes."""
        before, options = self.holds(), Options(answers={"all": True})
        import_files(self.log, [("file", content)], options)
        deals = {each for each in offered[0] if each // 100 - 2 not in self.deleted}
        gone = {f"{night}{person}" for night, person in self.erased}
        remarks = {each for each in offered[1] if int(each[0]) not in self.deleted} - gone
        assert self.holds() == (sorted({*before[0], *deals}), sorted({*before[1], *remarks}))
        assert not import_files(self.log, [("file", content)], Options()).changes_anything


class Exchange(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.clock, self.files = TemporaryDirectory(), Clock(), []
        self.copies = [Copy(Log(Path(self.folder.name, name), self.clock)) for name in "ab"]
        for copy in self.copies:
            copy.log.database.run("PRAGMA synchronous = OFF")

    def teardown(self):
        for copy in self.copies:
            copy.log.database.close()
        self.folder.cleanup()

    @rule(copy=copies, night=nights, count=st.integers(2, 4))
    def import_deals(self, copy, night, count):
        offered = [100 * night + 200 + 7 * n for n in range(1, count + 1)]
        self.copies[copy].take(deals_sheet(night, count).encode(), (offered, []))

    @rule(copy=copies, night=nights, typo=st.booleans())
    def import_form(self, copy, night, typo):
        offered = [f"{night}{n}" for n in range(3)]
        self.copies[copy].take(form(night, typo).encode(), ([], offered))

    @rule(copy=copies, kind=st.sampled_from([(".jsonl", True), (".zip", True), (".zip", False)]))
    def send(self, copy, kind):
        ours = self.copies[copy]
        if ours.has_renamed and kind[0] != ".jsonl":
            return  # only an archive says what anyone or anything used to be called
        ours.has_renamed = False
        self.files.append((exported(ours.log, kind[0], names=kind[1]), ours.holds()))
        self.copies[1 - copy].take(*self.files[-1])

    @rule(copy=copies, place=st.integers(0, 5))
    def import_an_old_export(self, copy, place):
        if self.files:
            self.copies[copy].take(*self.files[place % len(self.files)])

    @rule(copy=copies, night=nights, day=st.integers(1, 2))
    def rename_playtest(self, copy, night, day):
        if playtest := self.copies[copy].playtest(night):
            name = f"Evening {night}{copy}{playtest.head}"
            playtest.edit(name, date(2026, 4, day), "", playtest.version)
            self.copies[copy].has_renamed = True

    @rule(copy=copies, night=nights, person=people, experience=st.sampled_from(["new", "some"]))
    def edit_player(self, copy, night, person, experience):
        playtest, player = self.copies[copy].player(night, person)
        if player:
            playtest.edit_player(player, f"{NAMES[night][person]} {'KL'[copy]}", experience)
            self.copies[copy].has_renamed = True

    @rule(copy=copies, night=nights, person=people)
    def erase_player(self, copy, night, person):
        playtest, player = self.copies[copy].player(night, person)
        if player:
            feedback.erase_player(playtest, player)
            self.copies[copy].erased.add((night, person))

    @rule(copy=copies)
    def delete_a_playtest(self, copy):
        if playtest := self.copies[copy].playtest(1):
            delete_playtest(self.copies[copy].log, playtest.id)
            self.copies[copy].deleted.add(1)

    @rule(copy=copies, night=nights)
    def double_and_merge(self, copy, night):
        """The designer says that a sheet is another playtest, and then thinks better of it."""
        ours = self.copies[copy]
        before, playtest = ours.holds(), ours.playtest(night)
        if playtest and sum(each // 100 - 2 == night for each in before[0]):
            name = f"Spare {self.clock.now:.0f}"
            sheet = deals_sheet(night, 2).replace(NIGHTS[night], name)
            sheet = re.sub(",[A-Z][a-z]+$", ",", sheet, flags=re.M)
            import_files(ours.log, [("file", sheet.encode())], Options(answers={"all": False}))
            merging.merge_playtests(ours.log, playtests_in(ours.log)[-1].id, playtest.id)
            assert ours.holds() == before

    @rule(copy=copies, night=nights)
    def import_and_take_back(self, copy, night):
        ours, sheets = self.copies[copy], (deals_sheet(night, 5), form(night, False))
        before, changes = ours.holds(), batches(ours.log)
        given = [("file", each.encode()) for each in sheets]
        if import_files(ours.log, given, Options(answers={"all": True})).number:
            merging.take_back(ours.log)
        assert (ours.holds(), batches(ours.log)[-3:]) == (before, changes[-3:])

    @rule(copy=copies, night=nights)
    def correct_a_sheet_and_take_that_back(self, copy, night):
        """Deal 1 changes, and the deals that the copy lacks go."""
        ours, length = self.copies[copy], 100 * night + 207
        before = ours.holds()
        if length in before[0]:
            sheet = deals_sheet(night, 1).replace(f"{length} s", f"{length + 50} s")
            options = Options(answers={"all": True}, skip_conflicts=True)
            report = import_files(ours.log, [("file", sheet.encode())], options)
            if report.plan.updated["deal"]:
                after = set(ours.holds()[0])
                assert (length + 50 in after, length in after) == (True, False)
                assert len(after) == len(before[0]) - report.plan.removed["deal"]
            if report.number:
                merging.take_back(ours.log)
            assert ours.holds() == before

    @rule(copy=copies, undoing=st.sampled_from(["delete", "take back"]))
    def import_a_strangers_archive_and_remove_it(self, copy, undoing):
        """Everything else is left as it was, row for row."""
        log = self.copies[copy].log
        Design(log).save(Version(f"Idea {self.clock.now}", Rules(ante=2)))
        before = rows_of(log)
        with Log.scratch(self.clock) as stranger:
            Design(stranger).save(Version("Theirs", Rules(rounds=2)))
            Design(stranger).ask(feedback.USUAL_QUESTIONS[:2])
            playtest = record(stranger, name=f"Far away {self.clock.now}")
            archive = exported(stranger, ".jsonl", with_design=True)
        assert import_files(
            log, [("file", archive)], Options(answers={"all": True})
        ).changes_anything
        if undoing == "delete":
            delete_playtest(log, playtest.id)
        else:
            merging.take_back(log)
        assert rows_of(log) == before

    @invariant()
    def nobody_doubles_or_returns(self):
        self.clock.wait(60)
        for copy in self.copies:
            profiles = copy.log.personal.find("profile")
            names = [record.body["name"].split()[0] for record in profiles]
            names = [name for name in names if name != "Player"]
            assert len(names) == len(set(names))
            assert not {NAMES[night][person] for night, person in copy.erased} & set(names)
            assert len(playtests_in(copy.log)) <= 2 - len(copy.deleted)
            copy.log.database.verify()


TestExchange = Exchange.TestCase
TestExchange.settings = settings(max_examples=15, stateful_step_count=16, phases=[Phase.generate])
