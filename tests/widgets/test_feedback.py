import pytest

from playtests import answering, feedback, measures
from playtests.design import Design
from playtests.frames.reading import read_frames
from sessions.people import devices, invitations
from sessions.rooms.members import MEMBER
from sessions.session import Session
from sessions.store.log import StaleError
from sessions.versions import Version
from tests.engine.support import NOVEL
from tests.sessions.support import new_room
from tests.widgets.support import Page
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.playtesting.paper import PlaytestPaper
from widgets.playtesting.playtests import Playtests
from widgets.playtesting.questionnaire import Questionnaire, field_of
from widgets.playtesting.questions import Questions

ENJOYED, FAVOURITE, CHANGE = (field_of(feedback.USUAL_QUESTIONS[n]) for n in (0, 5, 9))


@pytest.fixture
def night(log):
    session = Session.open(log, "playtest", "Night", source="table")
    for name in ("North", "East"):
        session.add_player(name)
    return session


def phone(session, device, token=None):
    query = {"for": token or invitations.token_for(session, invitations.FEEDBACK)}
    return Page(Questionnaire(Visitor(session.log, device, is_host=False, query=query)))


def answer(session, device, name, rating):
    page = phone(session, device)
    page.tap("Go on", name=name)
    page.tap("Send", **{field_of(Design(session.log).questions[0]): str(rating)})
    return page


def enjoyment(log):
    frames = read_frames(log)
    rated = frames.answers[frames.answers["topic"] == "enjoyment"]
    return dict(zip(map(frames.name, rated["player"]), rated["rating"], strict=True))


def test_a_feedback_link_lists_nobody_and_locks_nobody_out(log, night):
    assert "North" not in phone(night, "stranger").screen.html
    answer(night, "stranger", "north", 1)
    assert "as North (2)" in answer(night, "north's", "North", 5).text
    assert enjoyment(log) == {"North": 1, "North (2)": 5}
    assert "Which playtest?" in phone(night, "stranger", "*").text


def test_only_its_owner_changes_an_answer(log, night):
    answer(night, "mine", "North", 2)
    assert not phone(night, "another").buttons("Change my answers")
    page = phone(night, "mine")
    page.tap("Change my answers")
    page.tap("Send", **{CHANGE: "Let me pass"})
    assert read_frames(log).answers["given"].dropna().tolist() == ["2"]
    page.tap("Pass to the next player")
    assert "Let me pass" not in page.screen.html
    assert "Who are you?" in phone(night, "mine").text


def test_a_personal_link_outranks_a_typed_name_and_the_host_can_release_it(log, night):
    stranger, north = answer(night, "stranger", "North", 1), next(iter(night.names()))
    own = phone(night, "north's", answering.personal_token(night, north))
    own.tap("Change my answers")
    own.tap("Send", **{ENJOYED: "5"})
    assert enjoyment(log) == {"North": 5}
    assert "Who are you?" in stranger.text
    host = Page(Playtests(Visitor(log)))
    for label in ("More for North", "Release the name", "Yes, release"):
        host.tap(label)
    assert "Which playtest?" in own.text
    answer(night, "new phone", "North", 3)
    assert enjoyment(log) == {"North": 3}


def test_a_removed_member_cannot_answer(log):
    room = new_room(log, 2, kind="playtest")
    devices.remember(log, "phone", MEMBER, room.session.id, room.members[0])
    page = Page(Questionnaire(Visitor(log, "phone", is_host=False)))
    assert page.buttons("Send")
    assert not page.buttons("That is not me")
    room.record("removed", player=room.members[0])
    assert "Which playtest?" in page.text


@pytest.mark.parametrize("on_the_hosts", [True, False])
def test_an_open_questionnaire_saves_nothing_for_someone_erased(log, night, on_the_hosts):
    page = Page(Questionnaire(Visitor(log))) if on_the_hosts else phone(night, "phone")
    page.tap("North") if on_the_hosts else page.tap("Go on", name="North")
    key = page.soup.form["data-do"]
    log.personal.erase(night.id, next(iter(night.names())))
    with pytest.raises(ValueError, match=r"just changed|erased"):
        page.screen.press(key, {ENJOYED: "4"})
    assert (enjoyment(log), list(night.names().values())) == ({}, ["East"])


def test_a_half_filled_form_survives_a_reload_and_an_edit(log, night):
    before = phone(night, "phone")
    before.tap("Go on", name="East")
    page = phone(night, "phone")
    page.panel.resume(Form(before.panel.tab_state))
    Page(Questions(Visitor(log))).tap("Save the questions", wording0="")
    page.tap("Send", **{ENJOYED: "4"})
    assert "I enjoyed" not in page.text
    assert read_frames(log).answers["question"].tolist() == ["I enjoyed the game."]
    log.erase(night.id)
    assert "Which playtest?" in page.text


@pytest.mark.parametrize(("meaning", "pooled"), [("new", 1), ("same", 2)])
def test_an_edited_question_is_new_unless_it_keeps_its_meaning(log, night, meaning, pooled):
    answer(night, "a", "North", 5)
    editor, other_tab = Page(Questions(Visitor(log))), Page(Questions(Visitor(log)))
    outdated = other_tab.soup.form["data-do"]
    editor.tap(
        "Save the questions", wording0="The game dragged on.", wording1="The rules were clear!"
    )
    assert len(editor.soup.select("fieldset")) == 1
    editor.tap("Save", meaning0=meaning)
    answer(night, "b", "East", 1)
    assert len(enjoyment(log)) == pooled
    with pytest.raises(StaleError):
        other_tab.screen.press(outdated)
    if meaning == "same":
        editor.tap("Count it apart")
    assert enjoyment(log) == {"North": 5}
    assert [q.topic for q in Design(log).questions[:2]] == ["The game dragged on.", "clarity"]


def test_the_forms_offer_a_versions_own_actions(log):
    session = Session.open(log, "playtest", "Night", version=Version("Novel", NOVEL))
    paper = Page(PlaytestPaper(Visitor(log))).text
    assert "☐ snatch" in paper
    assert "☐ remove" not in paper
    page = phone(session, "phone")
    page.tap("Go on", name="North")
    page.tap("Send", **{FAVOURITE: "snatch"})
    table = measures.favourite_actions(read_frames(log))
    assert table.loc[table["estimate"] == 1, "action"].tolist() == ["snatch"]


def test_a_changed_answer_replaces_the_one_given_to_an_earlier_wording(log, night):
    page, editor = answer(night, "a", "North", 5), Page(Questions(Visitor(log)))
    editor.tap("Save the questions", wording0="Tonight was a treat.")
    editor.tap("Save", meaning0="same")
    page.tap("Change my answers")
    assert [each["value"] for each in page.soup.select("input[checked]")] == ["5"]
    page.tap("Send", **{field_of(Design(log).questions[0]): "1"})
    assert read_frames(log).answers["rating"].tolist() == [1]


def test_going_back_to_the_usual_questions_asks_first_and_tells_other_tabs(log):
    editor = Page(Questions(Visitor(log)))
    editor.tap("Save the questions", wording10="The snacks were good.")
    other_tab = Page(Questions(Visitor(log)))
    form = other_tab.soup.form["data-key"]
    Design(log).save(Version("Novel", NOVEL))
    assert other_tab.soup.form["data-key"] == form
    editor.tap("Go back to the usual ones")
    assert len(Design(log).questions) == 11
    editor.tap("Yes, go back")
    assert Design(log).questions == feedback.USUAL_QUESTIONS
    assert "another tab" in other_tab.text
    assert "another tab" not in editor.text
