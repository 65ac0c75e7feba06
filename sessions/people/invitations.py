"""Secret links that let someone record one playtest, or give feedback on it, without the key."""

import secrets

from sessions.session import Session
from sessions.store.log import Log

RECORD, FEEDBACK = "record", "feedback"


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
        session.log.personal.drop(*record[:3])
