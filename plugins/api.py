"""Read, check, run and transform NIR, the shader IR of the Mesa graphics drivers."""

import lazy_loader


def _names_by_module() -> dict[str, list[str]]:
    """This file is installed as `nirkit/__init__.py`, and each line of the stub beside it imports one name."""
    names: dict[str, list[str]] = {}
    with open(f"{__file__}i", encoding="utf-8") as stub:  # parsing it as Python would slow every start
        for words in map(str.split, stub):
            if words[:1] == ["from"]:
                names.setdefault(words[1].lstrip("."), []).append(words[3])
    return names


__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_names_by_module())
