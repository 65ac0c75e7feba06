"""Which language a visitor reads: the one they chose, or their class's, or their browser's."""

from contextlib import suppress

from tornado.web import RequestHandler

from blufflab.server import access
from engine.languages import Language
from engine.languages.catalogues import LANGUAGES, browsers_tags, first_known
from sessions.rooms.members import Member
from sessions.store.database import StorageError

COOKIE = "blufflab-language"


def choose(handler: RequestHandler, code: str) -> None:
    if code in LANGUAGES:
        access.remember(handler, COOKIE, code)


def chosen_by(handler: RequestHandler) -> str | None:
    code = handler.get_cookie(COOKIE)
    return code if code in LANGUAGES else None


def read_by(handler: RequestHandler) -> Language:
    browsers = browsers_tags(handler.request.headers.get("Accept-Language", ""))
    return first_known([chosen_by(handler) or _of_their_room(handler), *browsers])


def _of_their_room(handler: RequestHandler) -> str | None:
    with suppress(StorageError):  # the page itself says what is wrong with the log
        device = access.device_of(handler)
        member = Member.on(handler.settings["bluff_log"], device) if device else None
        return member.room.language if member else None
    return None
