"""Python aborts if it ends while a daemon thread is in the library, so it waits for those to come out."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_changed = threading.Condition()
_inside: list[int] = []  # a thread's number, once for each call
_ending_thread: int | None = None


def leave_if_ending() -> None:
    if _ending_thread not in (None, threading.get_ident()):
        raise SystemExit


@contextmanager
def in_library() -> Iterator[None]:
    leave_if_ending()
    _inside.append(threading.get_ident())
    try:
        yield
    finally:
        _inside.remove(threading.get_ident())
        if _ending_thread is not None:
            with _changed:
                _changed.notify_all()


@atexit.register
def _wait_for_daemons() -> None:
    global _ending_thread
    _ending_thread = threading.get_ident()
    with _changed:
        _changed.wait_for(lambda: set(_inside) <= {_ending_thread})
