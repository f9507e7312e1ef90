"""Checks what a caller gives, before the library sees it."""

import difflib
import json
import math
import numbers
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from spume._errors import InputError, UnknownNameError, WrongTypeError

StrPath = str | os.PathLike[str]
Value = TypeVar("Value")


def refuse_type(what: str, wanted: str, given: object) -> WrongTypeError:
    return WrongTypeError(f"{what}: expected {wanted}, not {type(given).__name__}")


def number(what: str, given: object, low: float = -math.inf, high: float = math.inf) -> float:
    if isinstance(given, np.ndarray) and given.size == 1:
        given = given.item()
    if isinstance(given, bool) or not isinstance(given, numbers.Real):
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
    return [f"{key}={as_yaml(key, value)}" for key, value in changes.items()]


def unknown_name(kind: str, name: object, names: list[str]) -> UnknownNameError:
    nearest = difflib.get_close_matches(str(name), names, n=12, cutoff=0)
    remedy = f"give one of {', '.join(nearest)}" if names else "there are none"
    return UnknownNameError(f"there is no {kind} {name!r}; {remedy}")


class Named(Mapping[str, Value], Generic[Value]):
    """Values by name, which cannot be assigned to."""

    def __init__(self, kind: str, values: Mapping[str, Value]) -> None:
        self._kind = kind
        self._values = values

    def __getitem__(self, name: str) -> Value:
        if not isinstance(name, str) or name not in self._values:
            raise unknown_name(self._kind, name, list(self._values))
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


class Table(dict[str, "np.typing.NDArray[np.float64]"]):
    """Columns by name. It is a dict, so `pandas.DataFrame` takes it."""

    def __missing__(self, name: str) -> "np.typing.NDArray[np.float64]":
        raise unknown_name("column", name, list(self))
