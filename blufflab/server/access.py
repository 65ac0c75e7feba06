"""Cookies: which browser this is, and whether it holds the host's key."""

import hashlib
import secrets
from typing import Any

from jupyter_server.auth.authorizer import Authorizer
from jupyter_server.auth.identity import PasswordIdentityProvider
from tornado.web import RequestHandler

from blufflab import policy
from blufflab.keys import is_host_key
from blufflab.server import limits
from playtests import answering
from sessions.people import invitations
from sessions.rooms.members import Member
from sessions.store.database import StorageError
from sessions.store.settings import LETS_OTHERS_IN

DEVICE_COOKIE = "blufflab-device"
KEY_COOKIE = "blufflab-key"
INVITATION_COOKIE = "blufflab-invitation"


def remember(handler: RequestHandler, name: str, value: str) -> None:
    path, secure = handler.settings["base_url"], handler.request.protocol == "https"
    handler.set_cookie(
        name, value, path=path, expires_days=365, httponly=True, samesite="Lax", secure=secure
    )


def device_of(handler: RequestHandler) -> str | None:
    token = handler.get_cookie(DEVICE_COOKIE)
    return _device(handler, token) if token else None


def new_device(handler: RequestHandler) -> str:
    token = secrets.token_urlsafe(24)
    remember(handler, DEVICE_COOKIE, token)
    return _device(handler, token)


def _device(handler: RequestHandler, token: str) -> str:
    """Inside Jupyter, not even the host's own cookie makes a guest one of the host's devices."""
    entrance = handler.settings["bluff_entrance"]
    mark = "host-" if entrance and entrance.is_hosts else ""
    return mark + hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def is_host(handler: RequestHandler) -> bool:
    if entrance := handler.settings["bluff_entrance"]:
        return bool(entrance.is_hosts)
    return is_host_key(handler.settings["bluff_log"].folder, handler.get_cookie(KEY_COOKIE))


def is_invitation(handler: RequestHandler, token: str | None) -> bool:
    return bool(invitations.invited_to(handler.settings["bluff_log"], invitations.RECORD, token))


def may_open(handler: RequestHandler, notebook: str) -> bool:
    if policy.is_public(notebook) or is_host(handler):
        return True
    token = handler.get_cookie(INVITATION_COOKIE)
    return policy.opens_by_invitation(notebook) and is_invitation(handler, token)


def is_expected(handler: RequestHandler) -> bool:
    """On the open internet, only the host, a room's members and the invited get a page."""
    log, device = handler.settings["bluff_log"], device_of(handler)
    member, token = device and Member.on(log, device), handler.get_query_argument("for", "")
    return bool(
        is_host(handler)
        or (member and member.player in member.room.members)
        or is_invitation(handler, handler.get_cookie(INVITATION_COOKIE))
        or invitations.invited_to(log, invitations.FEEDBACK, token)
        or answering.owner_of(log, token)
    )


def has_room(handler: RequestHandler, device: str) -> bool:
    """For another of this device's pages, if need be in place of those that it has lost."""
    pool, kernels = handler.settings["bluff_pool"], handler.settings["kernel_manager"]

    def fits() -> bool:
        light, real = pool.pages_by_device(), kernels.pages_by_device()
        return limits.has_room(device, light, real, is_host=is_host(handler))

    if not fits():
        pool.reap(device)
    return fits()


def others_are_let_in(handler: RequestHandler) -> bool:
    try:
        return bool(handler.settings["bluff_log"].settings.get(LETS_OTHERS_IN))
    except StorageError:  # the page itself says what is wrong with the log
        return False


def owns(handler: RequestHandler, kernel_id: str) -> bool:
    """A kernel answers only the browser whose visit started it."""
    managers = (handler.settings[name] for name in ("bluff_pool", "kernel_manager"))
    device = device_of(handler)
    return device is not None and any(each.owner_of(kernel_id) == device for each in managers)


class NoLogin(PasswordIdentityProvider):
    """Jupyter would give each visitor a cookie of its own, which nothing here reads."""

    def set_login_cookie(self, *_: object, **__: object) -> None:
        pass


class OwnKernelOnly(Authorizer):
    def is_authorized(self, handler: Any, user: object, action: str, resource: str) -> bool:
        return owns(handler, handler.path_kwargs["kernel_id"])
