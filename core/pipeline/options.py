"""The options of a pass or a backend: its keyword-only parameters, with their types and defaults."""

import typing
from collections.abc import Callable, Mapping
from keyword import iskeyword
from typing import Any, Literal, NamedTuple

from nirkit.core.registry import did_you_mean, nearest

# A keyword-only parameter of this name is no option: it is handed everything that the plugins provide.
CATALOG_PARAMETER = "catalog"
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}


class UsageError(ValueError):
    """A pipeline, or the choice of a backend, is not well formed."""


class Option(NamedTuple):
    name: str  # as users write it, with `-` for `_`
    type: Any  # bool, int, float, str, or a Literal of choices
    default: object

    @property
    def expected(self) -> str:
        if choices := typing.get_args(self.type):
            return f"one of {', '.join(map(str, choices))}"
        return {bool: "true or false", int: "an integer", float: "a number"}.get(self.type, "text")

    def convert(self, text: str) -> object:
        """Raises ValueError or KeyError for text that does not fit."""
        if choices := typing.get_args(self.type):
            return {str(choice): choice for choice in choices}[text]
        return _BOOLEANS[text] if self.type is bool else int(text, 0) if self.type is int else self.type(text)


def keyword_parameters(function: Callable[..., object]) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]


def options_of(function: Callable[..., object]) -> tuple[Option, ...]:
    options, defaults = [], function.__kwdefaults__ or {}
    for name in keyword_parameters(function):
        if name == CATALOG_PARAMETER:
            continue
        if name not in defaults:
            raise TypeError(f"the option '{name}' of {function.__name__} needs a default")
        # Only this annotation is evaluated: the others may name what is imported just for type checking.
        annotation = function.__annotations__.get(name, type(defaults[name]))
        hint = eval(annotation, function.__globals__) if isinstance(annotation, str) else annotation
        if hint not in (bool, int, float, str) and typing.get_origin(hint) is not Literal:
            raise TypeError(f"the option '{name}' of {function.__name__} must be a bool, int, float, str or Literal")
        # `pass_` is how Python spells the option `pass`.
        shown = name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name
        options.append(Option(shown.replace("_", "-"), hint, defaults[name]))
    return tuple(options)


def convert_options(owner: str, options: tuple[Option, ...], given: Mapping[str, str]) -> dict[str, object]:
    """Keyword arguments from the text of `{name=value}`."""
    by_name, converted = {option.name: option for option in options}, {}
    for name, text in given.items():
        option = by_name.get(name.replace("_", "-")) or by_name.get(name.rstrip("_-"))
        if option is None:
            hint = did_you_mean(nearest(name, by_name)) or f"; it has {', '.join(by_name) or 'none'}"
            raise UsageError(f"{owner} has no option '{name}'{hint}")
        try:
            parameter = f"{option.name}_" if iskeyword(option.name) else option.name.replace("-", "_")
            converted[parameter] = option.convert(text)
        except (KeyError, ValueError):
            raise UsageError(f"the option '{name}' of {owner} must be {option.expected}, not '{text}'") from None
    return converted
