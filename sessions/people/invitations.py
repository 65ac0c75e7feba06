"""Secret links that let someone record a playtest, give feedback or read results, with no key."""

import secrets

from sessions.session import Session
from sessions.store.log import Log

RECORD, FEEDBACK = "record", "feedback"
_RESULTS = "results link"


def token_for(session: Session, purpose: str) -> str:
    with session.changing():
        if found := session.log.personal.find(f"invitation/{purpose}/*", session.id):
            return found[0].key.rpartition("/")[2]
        token = secrets.token_hex(12)
        session.log.personal.put(session.id, "", f"invitation/{purpose}/{token}")
        return token


def invited_to(log: Log, purpose: str, token: str | None) -> str | None:
    """The playtest that a token opens, if any."""
    if not token or not (token.isascii() and token.isalnum()):
        return None
    found = log.personal.find(f"invitation/{purpose}/{token}")
    return found[0].session if found else None


def withdraw(session: Session, purpose: str) -> None:
    for record in session.log.personal.find(f"invitation/{purpose}/*", session.id):
        session.log.personal.drop(*record.primary_key)


def results_token(log: Log) -> str | None:
    """That of the read-only link to all the results, while there is one."""
    token: str | None = log.settings.get(_RESULTS)
    return token


def share_results(log: Log) -> None:
    with log.transaction():
        log.settings.put(_RESULTS, results_token(log) or secrets.token_hex(12))


def withdraw_results(log: Log) -> None:
    log.settings.put(_RESULTS, None)


def opens_results(log: Log, token: str) -> bool:
    known = results_token(log)
    return bool(known and secrets.compare_digest(known.encode(), token.encode(errors="replace")))
