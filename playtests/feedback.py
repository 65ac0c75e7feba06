"""What players say. Each answer keeps the wording that was asked, and can be erased."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.trinity import Rules
from playtests import topics
from sessions.session import Session
from sessions.store.log import Log, StaleError
from sessions.store.settings import REVISIONS
from sessions.text import NOTE_LENGTH, folded, tidy
from sessions.versions import Version

RESPONSE = "feedback"
RATINGS = range(1, 6)
USUAL_SCALE = (1, 5)
KINDS = {"rating": "A rating, 1 to 5", "action": "A choice of action", "text": "Their own words"}
"""What the questionnaire can ask."""
STORED_KINDS = (*KINDS, "choice")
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


def new_question(kind: str, wording: str) -> Question:
    """It counts as one of the kit's topics only if it plainly asks that."""
    topic = topics.topic_of(wording)
    if topic and topics.KIND_OF[topic] == kind:
        return Question(topic, kind, wording)
    is_spelt_like_a_topic = wording in (*topics.KIND_OF, "deal")
    return Question(f"{wording}?" if is_spelt_like_a_topic else wording, kind, wording)


def actions_of(rules: Rules) -> tuple[str, ...]:
    """What a player can name as their favourite."""
    names = tuple(action.name for action in rules.actions)
    return (*names, "lock") if rules.allow_lock else names


def actions_in(versions: Sequence[Version]) -> tuple[str, ...]:
    """The same, after a playtest of all these versions."""
    return tuple(dict.fromkeys(name for each in versions for name in actions_of(each.rules)))


def as_given(
    answer: dict[str, Any], given: str | None, scale: Sequence[int] = USUAL_SCALE
) -> dict[str, Any]:
    """Keep an imported answer's own words and its scale, where its value does not tell them."""
    if given and given != given_in(answer):
        answer = answer | {"given": given}
    return answer if tuple(scale) == USUAL_SCALE else answer | {"scale": list(scale)}


def given_in(answer: dict[str, Any]) -> str:
    value = answer.get("given", answer["value"])
    return value if isinstance(value, str) else f"{value:g}"


def response_body(answers: Sequence[Answer], at: float | None) -> dict[str, Any]:
    for question, value in answers:
        if question.kind == "rating" and not (isinstance(value, int | float) and 1 <= value <= 5):
            raise ValueError(f"“{question.wording}” is rated from 1 to 5, not {value!r}.")
    return {"sent": at, "answers": [{**q._asdict(), "value": value} for q, value in answers]}


def respond(
    session: Session, player: str, answers: Sequence[Answer], asked: Sequence[Question] = ()
) -> None:
    """These replace any earlier answers on their topics, or to the questions ``asked``."""
    if not answers:
        raise ValueError("Answer at least one question before you send it.")
    log = session.log
    tidied = [
        (q, tidy(v, "An answer", NOTE_LENGTH) if isinstance(v, str) else v) for q, v in answers
    ]
    with session.changing():
        body = response_body(tidied, log.now())
        if earlier := log.personal.get(session.id, player, RESPONSE):
            kept = _still_standing(earlier["answers"], [q for q, _ in answers], asked)
            body = superseding(earlier, body | {"answers": body["answers"] + kept})
        log.personal.put(session.id, player, RESPONSE, **body)


def _still_standing(
    earlier: list[dict[str, Any]], answered: Sequence[Question], asked: Sequence[Question]
) -> list[dict[str, Any]]:
    """The earlier answers that a new response neither replaces nor withdraws."""
    wordings = {topics.letters(question.wording) for question in (*asked, *answered)}
    settled_topics = {question.topic for question in answered}
    settled_topics |= {question.topic for question in asked if question.kind == "text"}
    return [
        answer
        for answer in earlier
        if topics.letters(answer["wording"]) not in wordings
        and answer["topic"] not in settled_topics
    ]


def digest(body: dict[str, Any]) -> str:
    """A hash of a response's answers, whatever their order or the case of their wording."""
    answers = sorted((topics.letters(a["wording"]), plain_value(a)) for a in body["answers"])
    return hashlib.blake2s(ascii(answers).encode(), digest_size=8).hexdigest()


def erasure_key(body: dict[str, Any]) -> str:
    """Enough to know an erased response again, even with the names in it masked."""
    scores = sorted(plain_value(a) for a in body["answers"] if a["kind"] == "rating")
    return ascii((body["sent"] // 60, scores)) if body["sent"] else digest(body)


def plain_value(answer: dict[str, Any]) -> str:
    return f"{answer['value']:.3g}" if answer["kind"] == "rating" else folded(answer["value"])


def superseding(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """The new response remembers the old, so that an old file does not bring that back."""
    formerly = {*old.get("formerly", ()), *new.get("formerly", ()), digest(old)} - {digest(new)}
    return new | {"formerly": sorted(formerly)}


def erase_player(session: Session, player: str) -> None:
    log = session.log
    with log.transaction():
        if body := log.personal.get(session.id, player, RESPONSE):
            log.erasure.leave(session.id, [("response", erasure_key(body))])
    log.personal.erase(session.id, player)


def answers_of(session: Session, player: str) -> list[dict[str, Any]]:
    return list(session.log.personal.get(session.id, player, RESPONSE).get("answers", ()))


def question_of(answer: dict[str, Any]) -> Question:
    return Question(answer["topic"], answer["kind"], answer["wording"])


def questions_answered(log: Log) -> list[Question]:
    answers = (a for record in log.personal.find(RESPONSE) for a in record.body["answers"])
    return list(dict.fromkeys(map(question_of, answers)))


def set_topic(log: Log, question: Question, topic: str) -> None:
    """Count the stored answers to this wording as another topic."""

    def is_to_it(answer: dict[str, Any]) -> bool:
        return (answer["topic"], answer["wording"]) == (question.topic, question.wording)

    with log.transaction():
        for record in log.personal.find(RESPONSE):
            if any(map(is_to_it, answers := record.body["answers"])):
                answers[:] = [a | {"topic": topic} if is_to_it(a) else a for a in answers]
                log.personal.restore(record)
        log.settings.count(REVISIONS)


def respondents(session: Session) -> set[str]:
    return {record.player for record in session.log.personal.find(RESPONSE, session.id)}


def rate_deal(log: Log, session: str, player: str, deal: str, rating: int) -> None:
    """With no player, it is the whole table's rating. A second rating replaces the first."""
    with log.transaction():
        if log.head(log.aliases.current(session)) is None:
            raise StaleError("The host has deleted this.")
        log.personal.put(session, player, f"rating/{deal}", rating=rating)


def deal_rating(log: Log, session: str, player: str, deal: str) -> int | None:
    return log.personal.get(session, player, f"rating/{deal}").get("rating")
