"""What players say. Each answer keeps the wording that was asked, and can be erased."""

from collections.abc import Iterator, Sequence
from math import nan
from typing import Any, NamedTuple

from engine.trinity.moves import CARD_ACTIONS
from playtests.facts.rows import AnswerRow, or_nan
from playtests.session import Session
from playtests.store.log import Log
from playtests.text import NOTE_LENGTH, tidy

RESPONSE = "feedback"
RATINGS = range(1, 6)
ACTIONS = (*CARD_ACTIONS[:4], "lock")
KINDS = {"rating": "A rating, 1 to 5", "action": "A choice of action", "text": "Their own words"}
DEAL_QUESTION = "How was that deal?"
WORDING_LENGTH = 300


class Question(NamedTuple):
    topic: str
    kind: str
    wording: str


USUAL_QUESTIONS = (
    Question("enjoyment", "rating", "I enjoyed the game."),
    Question("clarity", "rating", "The rules were clear."),
    Question("control", "rating", "My choices mattered more than luck."),
    Question("pace", "rating", "The game moved at a good pace."),
    Question("again", "rating", "I would play it again."),
    Question("favourite", "action", "Which action was your favourite?"),
    Question("least useful", "action", "Which action was least useful?"),
    Question("best", "text", "What was the best moment?"),
    Question("confusing", "text", "What was confusing or dull?"),
    Question("change", "text", "What would you change?"),
)
Answer = tuple[Question, float | str]


def response_body(answers: Sequence[Answer], at: float | None) -> dict[str, Any]:
    for question, value in answers:
        if question.kind == "rating" and not (isinstance(value, int | float) and 1 <= value <= 5):
            raise ValueError(f"“{question.wording}” is rated from 1 to 5, not {value!r}.")
    return {"sent": at, "answers": [{**q._asdict(), "value": value} for q, value in answers]}


def respond(session: Session, player: str, answers: Sequence[Answer]) -> bool:
    """False if this player has already answered: then their first answers stand."""
    if not answers:
        raise ValueError("Answer at least one question before you send it.")
    log = session.log
    tidied = [
        (q, tidy(v, "An answer", NOTE_LENGTH) if isinstance(v, str) else v) for q, v in answers
    ]
    with session.changing():
        if log.personal.get(session.id, player, RESPONSE):
            return False
        log.personal.put(session.id, player, RESPONSE, **response_body(tidied, log.now()))
    return True


def respondents(session: Session) -> set[str]:
    return {record.player for record in session.log.personal.find(RESPONSE, session.id)}


def rate_deal(log: Log, session: str, player: str, deal: str, rating: int) -> None:
    """With no player, it is the whole table's rating. A second rating replaces the first."""
    log.personal.put(session, player, f"rating/{deal}", rating=rating)


def deal_rating(log: Log, session: str, player: str, deal: str) -> int | None:
    return log.personal.get(session, player, f"rating/{deal}").get("rating")


def answer_rows(log: Log) -> Iterator[AnswerRow]:
    for session, player, _, _, body in log.personal.find(RESPONSE):
        for answer in body["answers"]:
            is_rating, value = answer["kind"] == "rating", answer["value"]
            asked = answer["topic"], answer["wording"], answer["kind"]
            rating, text = (float(value), None) if is_rating else (nan, str(value))
            yield AnswerRow(session, player, None, *asked, rating, text, or_nan(body["sent"]))
    for session, player, key, at, body in log.personal.find("rating/*"):
        deal, rating = key.removeprefix("rating/"), float(body["rating"])
        yield AnswerRow(
            session, player or None, deal, "deal", DEAL_QUESTION, "rating", rating, None, at
        )
