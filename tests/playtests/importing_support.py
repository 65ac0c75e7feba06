"""Made-up playtests, and importing them."""

import io
from datetime import date
from pathlib import Path
from random import Random

import openpyxl

from engine import trinity
from playtests import feedback
from playtests.exporting import tidy
from playtests.frames.reading import read_frames
from playtests.frames.rows import ALL_ROW_TYPES
from playtests.importing.options import Options
from playtests.importing.steps import import_files
from playtests.measures.summary import summarise
from playtests.recorder.recording import Recording
from sessions.session import Session
from sessions.versions import Version
from tests.sessions.support import finish, new_table

FIXTURES = Path(__file__).parent / "fixtures"
SHEETS = FIXTURES / "sheets"
HEADER = "session,date,deal,duration\n"
DEALS = HEADER + "Mill,2026-05-02,1,5:00\nMill,2026-05-02,2,6:00\n"
FORM = "session,name,I enjoyed the game.,What would you change?\n"
NAMED = FORM + "Mill,Quillon,4,Fewer rounds\nMill,Vesper,2,Quillon took ages\n"
YES, NO = {"all": True}, {"all": False}


def take(log, *sheets, **options):
    def content(sheet):
        if isinstance(sheet, bytes):
            return sheet
        return sheet.encode() if "\n" in sheet else (SHEETS / f"{sheet}.csv").read_bytes()

    return import_files(log, [("sheet", content(each)) for each in sheets], Options(**options))


def counts(log, *keys):
    return [summarise(read_frames(log))[key] for key in keys]


def as_workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def fill(log, seed=1, text="Zyxwv"):
    """A screen table, a recorded one and sheets, with something of every kind."""
    rng, clock = Random(seed), log.now
    with log.transaction():
        table = new_table(log, trinity.Rules(rounds=2), rng.randint(2, 3), 1, text, seed)
        finish(table, clock, rng.uniform(1, 9))
        feedback.rate_deal(log, table.session, table.people[0], table.deal_id(1), 4)
        table.start_deal(table.turn, seed=seed + 1)
        version = Version("Stealing", trinity.Rules(recover_other="steal"), text)
        session = Session.open(
            log, "playtest", "Night", source="table", place=text, version=version
        )
        players = [session.add_player(text, "new"), session.add_player("Second player")]
        recording = Recording.open(session, players)
        recording.start_deal()
        for _ in range(8):
            clock.wait(rng.uniform(1, 30))
            action = rng.choice(["open", "swap", "remove", "bet"])
            target = rng.choice(players) if action == "remove" else None
            recording.act(rng.choice(players), action, target, 2 if action == "open" else None)
        recording.undo(recording.head)
        recording.stamp("confused")
        recording.correct(recording.head, note=text)
        recording.end(*players)
        recording.start_deal()
        recording.finish(recording.deal)
        questions = feedback.USUAL_QUESTIONS
        feedback.respond(session, players[0], [(questions[0], 5), (questions[-1], text)])
    take(log, "deals", "actions", "feedback")


def everything(log, source=None):
    frames = read_frames(log, source)
    return {name: tidy.plain_rows(getattr(frames, name)) for name in ALL_ROW_TYPES}


def bring(log, content, **options):
    return import_files(log, [("file", content)], Options(**options))


def record(log, lengths=(300, 360), name="Mill"):
    session = Session.open(log, "playtest", name, source="table", day=date(2026, 5, 2))
    players = [session.add_player(each) for each in ("Quillon", "Vesper")]
    recording = Recording.open(session, players)
    for seconds in lengths:
        recording.start_deal(timing_only=True)
        log.now.wait(seconds)
        recording.end(players[0])
    return session


def comments(log):
    return read_frames(log).answers["text"].dropna().tolist()
