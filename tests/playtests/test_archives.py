"""An archive holds its own playtests, and reaches no further."""

import json
from dataclasses import replace

import pytest

from engine.trinity import Rules
from playtests import feedback
from playtests.design import Design
from playtests.exporting.files import exported
from playtests.importing.merging import take_back
from sessions.session import Session
from sessions.versions import Version
from tests.engine.support import PEEK
from tests.playtests.importing_support import YES, everything, record, take
from tests.sessions.support import new_room


def with_line(archive, **line):
    *lines, _ = archive.decode().splitlines()
    end = {"type": "end", "lines": len(lines) + 1}
    return "\n".join([*lines, json.dumps(line), json.dumps(end)]).encode()


@pytest.mark.parametrize("stands_for", ["playtest", "player"])
@pytest.mark.parametrize("claimed", ["design", "class", "room", "student", "player", "table"])
def test_an_archive_cannot_claim_what_is_not_its_own(log, theirs, claimed, stands_for):
    room, ours, far = new_room(log, 1), record(log), record(theirs, name="Far away")
    old = {
        "design": "design",
        "class": room.session.id,
        "room": room.id,
        "student": room.members[0],
        "player": next(iter(ours.names())),
        "table": log.streams("recording")[0].id,
    }[claimed]
    new = far.id if stands_for == "playtest" else next(iter(far.names()))
    archive = with_line(exported(theirs, ".jsonl"), type="alias", old=old, new=new, session=far.id)
    with pytest.raises(ValueError, match=r"belongs to something else|not one that Bluff Lab makes"):
        take(log, archive)
    assert not log.aliases.all()


def test_an_archive_cannot_put_deals_or_ratings_in_another_playtest(log, theirs):
    ours, far = record(log), record(theirs, (70,), "Far away")
    before, archive = everything(log), exported(theirs, ".jsonl")
    own, other = (
        f'"body":{{"players":{json.dumps(list(far.names()))},"session":"{each.id}"'.replace(" ", "")
        for each in (far, ours)
    )
    with pytest.raises(ValueError, match="belongs to another playtest"):
        take(log, archive.replace(own.encode(), other.encode()))
    rating = {"key": f"rating/{before['deals'][0][0]}", "at": 1, "body": {"rating": 1}}
    take(log, with_line(archive, type="record", session=far.id, player="", **rating))
    assert everything(log)["answers"] == []


def test_versions_and_questions_travel_only_when_both_sides_choose(log, theirs):
    design = Design(theirs)
    design.save(Version("Unplayed", Rules(ante=2), "A private thought"))
    design.ask(feedback.USUAL_QUESTIONS[:2])
    Session.open(theirs, "playtest", "Far away", version=Version("Short", Rules(rounds=2)))
    assert b"private thought" not in exported(theirs, ".jsonl")
    archive = exported(theirs, ".jsonl", with_design=True)
    offered = dict.fromkeys(take(log, archive, answers=YES).plan.questions, True)
    ours = Design(log)
    assert (list(ours.versions()), len(ours.questions)) == (["Standard", "Short"], 10)
    take(log, archive, answers=offered)
    assert (list(ours.versions())[2:], len(ours.questions)) == (["Unplayed"], 2)
    ours.save(Version("Mine", Rules(ante=3)))
    take_back(log)
    assert (list(ours.versions())[2:], len(ours.questions)) == (["Mine"], 10)


def test_rules_that_differ_only_inside_an_action_are_other_versions(log):
    rules = [Rules(actions=(replace(PEEK, cost=cost),)) for cost in range(3)]
    for each in (*rules, rules[1]):
        Session.open(log, "playtest", "Night", version=Version("Peek", each))
    assert [each.rules for each in Design(log).played().values()] == [Rules(), *rules]
