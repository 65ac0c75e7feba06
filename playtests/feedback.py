"""What players say. Each answer keeps the wording that was asked, and can be erased."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.trinity.moves import CARD_ACTIONS
from sessions.session import Session
from sessions.store.log import Log, StaleError
from sessions.text import NOTE_LENGTH, tidy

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
    with log.transaction():
        if log.head(session) is None:
            raise StaleError("The host has deleted this.")
        log.personal.put(session, player, f"rating/{deal}", rating=rating)


def deal_rating(log: Log, session: str, player: str, deal: str) -> int | None:
    return log.personal.get(session, player, f"rating/{deal}").get("rating")


def answer_columns(log: Log) -> dict[str, list[Any]]:
    """The columns of ``AnswerRow``, built whole because there may be a great many rows."""
    responses, rated = log.personal.find(RESPONSE), log.personal.find("rating/*")
    given = [answer for response in responses for answer in response.body["answers"]]
    owners = [response for response in responses for _ in response.body["answers"]]
    return {
        "session": [each.session for each in owners + rated],
        "player": [each.player or None for each in owners + rated],
        "deal": [None] * len(given) + [each.key.removeprefix("rating/") for each in rated],
        "topic": [answer["topic"] for answer in given] + ["deal"] * len(rated),
        "question": [answer["wording"] for answer in given] + [DEAL_QUESTION] * len(rated),
        "kind": [answer["kind"] for answer in given] + ["rating"] * len(rated),
        "rating": [a["value"] if a["kind"] == "rating" else None for a in given]
        + [each.body["rating"] for each in rated],
        "text": [None if a["kind"] == "rating" else a["value"] for a in given]
        + [None] * len(rated),
        "at": [each.body["sent"] for each in owners] + [each.at for each in rated],
    }
