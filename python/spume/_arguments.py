"""Checks what a caller gives, before the library sees it."""

import json
import math
import numbers
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from spume._errors import InputError, WrongTypeError

StrPath = str | os.PathLike[str]


def refuse_type(what: str, wanted: str, given: object) -> WrongTypeError:
    return WrongTypeError(f"{what}: expected {wanted}, not {type(given).__name__}")


def number(what: str, given: object, low: float = -math.inf, high: float = math.inf) -> float:
    if isinstance(given, np.ndarray) and given.size == 1:
        given = given.flat[0]
    if isinstance(given, np.floating):
        given = float(str(given))  # so that an fp32 0.04 is 0.04
    if isinstance(given, bool | np.timedelta64) or not isinstance(given, numbers.Real):
        raise refuse_type(what, "a number", given)
    if not abs(given) < 1e300:  # type: ignore[operator]
        raise InputError(f"{what}: expected a finite number")
    if not low <= (value := float(given)) <= high:
        raise InputError(f"{what}: {value:g} is out of range; give {low:g} to {high:g}")
    return value


def whole_number(what: str, given: object, low: int, high: int) -> int:
    if not isinstance(given, numbers.Integral):
        raise refuse_type(what, "a whole number", given)
    return int(number(what, given, low, high))


def path(what: str, given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise refuse_type(what, "a path", given)
    text = os.fsdecode(given)
    try:
        is_possible = b"\0" not in os.fsencode(text) and text != ""
    except UnicodeError:
        is_possible = False
    if not is_possible:
        raise InputError(f"{what}: no file can have the name {text!r}; give a path")
    return Path(os.path.expanduser(text))  # noqa: PTH111, since Path's raises for an unknown user


def as_yaml(what: str, value: object) -> str:
    """JSON is YAML too. NumPy's numbers and arrays count as Python's."""

    def as_data(part: object) -> object:
        if isinstance(part, np.ndarray | np.generic) and not isinstance(part, np.floating):
            return part.tolist()
        if isinstance(part, Mapping):
            return dict(part)
        if isinstance(part, os.PathLike):
            return os.fsdecode(part)
        if isinstance(part, numbers.Real):
            return float(part)
        raise refuse_type(what, "numbers, text, lists and dicts", part)

    try:
        return json.dumps(value, default=as_data, ensure_ascii=False).encode().decode()
    except WrongTypeError:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{what}: {error}; give numbers, text, lists and dicts") from None


def assignments(changes: object) -> list[str]:
    """As for --set."""
    if not isinstance(changes, Mapping):
        raise refuse_type("changes", 'a dict, such as {"time.end": 1}', changes)
    for key in changes:
        if not isinstance(key, str) or "=" in key or not key.isprintable():
            raise InputError(f'changes: {key!r} is no dotted key; write, for example, {{"time.end": 1}}')

    def text_of(key: str, value: object) -> str:
        is_word = isinstance(value, str) and value.isidentifier() and value.lower() != "null"
        return str(value) if is_word else as_yaml(key, value)

    return [f"{key}={text_of(key, value)}" for key, value in changes.items()]
