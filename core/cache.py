"""Where nirkit keeps what it can always compute again."""

from __future__ import annotations

import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_CHECKSUM_SIZE = 4


def cache_folder() -> Path | None:
    """A folder that only this user can write to, or None if there cannot be one. Caches hold code, hence the care."""
    try:
        folder = user_cache_path("nirkit", appauthor=False)
        if not folder.is_absolute():  # the user has no home
            return None
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    shared = hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022)
    return None if shared else folder


def read_checked(path: Path, version: int = 0) -> bytes | None:
    """What `write_checked` wrote for this version. None if the file is missing, damaged or of another version."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    data, checksum = content[:-_CHECKSUM_SIZE], content[-_CHECKSUM_SIZE:]
    return data if checksum == _checksum(data, version) else None


def write_checked(path: Path, data: bytes, version: int = 0) -> None:
    """Replace a file by the data and a checksum after it. If that fails, the next run only starts more slowly."""
    draft = draft_of(path)
    with suppress(OSError):
        try:
            draft.write_bytes(data + _checksum(data, version))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def draft_of(path: Path) -> Path:
    """A name beside this one, which no other process or thread is using."""
    return path.with_name(f"{path.name}.{os.getpid()}.{threading.get_ident()}")


def _checksum(data: bytes, version: int) -> bytes:
    return zlib.crc32(data, version).to_bytes(_CHECKSUM_SIZE)
