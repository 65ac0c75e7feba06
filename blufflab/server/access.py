"""Cookies: which browser this is, and whether it holds the host's key."""

import hashlib
import secrets
from typing import Any

from jupyter_server.auth.authorizer import Authorizer
from tornado.web import RequestHandler

from playtests.store.keys import is_host_key

DEVICE_COOKIE = "blufflab-device"
KEY_COOKIE = "blufflab-key"


def remember(handler: RequestHandler, name: str, value: str) -> None:
    handler.set_cookie(name, value, expires_days=365, httponly=True, samesite="Lax")


def device_of(handler: RequestHandler) -> str | None:
    token = handler.get_cookie(DEVICE_COOKIE)
    return _hashed(token) if token else None


def new_device(handler: RequestHandler) -> str:
    token = secrets.token_urlsafe(24)
    remember(handler, DEVICE_COOKIE, token)
    return _hashed(token)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def is_host(handler: RequestHandler) -> bool:
    return is_host_key(handler.settings["bluff_log"].folder, handler.get_cookie(KEY_COOKIE))


class OwnKernelOnly(Authorizer):
    """A kernel answers only the browser whose visit started it."""

    def is_authorized(self, handler: Any, user: object, action: str, resource: str) -> bool:
        owner = handler.kernel_manager.owner_of(handler.path_kwargs.get("kernel_id"))
        return owner is not None and owner == device_of(handler)
