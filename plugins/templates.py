"""Rendering Mako templates. Each is compiled once, and the result is kept in the cache folder."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import mako
from mako.template import Template

from nirkit.core.cache import cache_folder
from nirkit.core.limits import current_limits


def render_template(path: str | Path, /, **values: object) -> str:
    """The text of a Mako template file. In a `*.html.mako` every expression is escaped.

    Values are never read as template text, so a name such as `${x}` in a shader stays as it is.
    """
    current_limits()  # which makes room on the stack for templates that recurse over control flow
    text: str = _compiled(Path(path).resolve()).render(**values)
    return text


@cache
def _compiled(path: Path) -> Any:
    # Mako goes by modification times, which installing another version may turn back. The content cannot mislead.
    key = hashlib.sha256(f"{mako.__version__} {path} ".encode(errors="replace") + path.read_bytes()).hexdigest()[:32]
    folder = cache_folder()
    load = partial(
        Template,
        filename=str(path),
        uri=key,
        default_filters=["h" if path.name.endswith(".html.mako") else "str"],
        strict_undefined=True,
        enable_loop=False,
    )
    if folder:
        module = folder / "templates" / f"{key}.py"
        try:
            return load(module_filename=str(module))
        except Exception:  # the cache is read-only or damaged; a fault in the template itself comes again below
            with suppress(OSError):
                module.unlink()
    return load()
