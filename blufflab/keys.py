"""The host's key, kept in the data folder so that the host's link outlives a restart."""

import secrets
from pathlib import Path

from sessions.store.database import StorageError

_FILE_NAME = "host-key"


def host_key(folder: Path) -> str:
    path = folder / _FILE_NAME
    try:
        path.touch(mode=0o600)
        key = path.read_text(encoding="ascii").strip()
        if not key:
            key = secrets.token_urlsafe(24)
            path.write_text(key, encoding="ascii")
    except (OSError, UnicodeError) as error:
        raise StorageError(f"The host's key in {path} cannot be used: {error}.") from None
    return key


def is_host_key(folder: Path, offered: str | None) -> bool:
    return secrets.compare_digest(
        (offered or "").encode(errors="replace"), host_key(folder).encode()
    )
