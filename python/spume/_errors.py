"""What the package raises and warns of."""

import re
import warnings
from pathlib import Path
from sys import _getframe


class Error(Exception):
    """Spume cannot go on. The message names the cause and the remedy, as the command line's does."""

    exit_code = 1
    """What the command `spume` would have ended with."""


class InputError(Error, ValueError):
    """A scene, a file or an argument is wrong."""

    exit_code = 2


class UnavailableError(Error):
    """The backend, the precision or the memory is not there."""

    exit_code = 3


class DivergedError(Error):
    """The simulation blew up, or a solve did not converge."""

    exit_code = 4


class WrongTypeError(InputError, TypeError):
    pass


class UnknownNameError(InputError, KeyError):
    def __str__(self) -> str:
        # KeyError would quote it.
        return str(self.args[0])


class NoSuchFrameError(InputError, IndexError):
    pass


class SceneWarning(UserWarning):
    """The scene runs, but perhaps not as it was meant to."""


# What is given as a dict or a list goes by this name, and has no lines to point to.
UNWRITTEN = "scene"


def plain(message: str) -> str:
    return re.sub(rf"^(.*/)?{UNWRITTEN}:1: ", "", message)


def error_for(exit_code: int, message: str) -> Error:
    kinds = {kind.exit_code: kind for kind in (InputError, UnavailableError, DivergedError)}
    return kinds.get(exit_code, Error)(plain(message))


def warn(message: str) -> None:
    """At the caller's own line."""
    level = 1
    while Path(_getframe(level - 1).f_code.co_filename).parent == Path(__file__).parent:
        level += 1
    warnings.warn(plain(message), SceneWarning, stacklevel=level)
