"""A virtual screen, and the viewer's window on it, worked by real key and mouse events."""

import os
import subprocess
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import yaml
from pictures import blue, read_picture
from PIL import ImageGrab
from program import PROGRAM, execute, wait_for
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol import event

SCREEN = (1100, 900)
# Where the default layout has things on that screen.
PICTURE = (758, 657)


@contextmanager
def virtual_display():
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "{}x{}x24".format(*SCREEN),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def xdotool(*words):
    return execute(["xdotool", *map(str, words)]).stdout.strip()


class Viewer:
    def __init__(self, process):
        self.process = process
        search = ["xdotool", "search", "--onlyvisible", "--name", "Spume$"]
        self.window = wait_for(
            lambda: self.running() and subprocess.run(search, capture_output=True, check=False).stdout
        )
        self.window = int(self.window)
        xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window, "mousemove", 5, 300)

    def running(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return True

    def title(self):
        return self.running() and xdotool("getwindowname", self.window)

    def expect(self, words):
        """Waits for them in the title, and for the viewer to have done all that it was told."""
        return wait_for(
            lambda: words in (title := self.title()) and "working" not in title and title, self.title
        )

    def press(self, *keys):
        xdotool("key", *keys)

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB"), dtype=int)

    def sees(self, condition):
        wait_for(lambda: self.running() and condition(self.screen()), self.title)

    def saved(self, key):
        self.press(key)
        return Path(self.process.stdout.readline().split()[-1])

    def scene(self):
        return yaml.safe_load(self.saved("ctrl+s").read_text())

    def screenshot(self):
        return read_picture(self.saved("s"))

    def click(self, x, y):
        xdotool("mousemove", x, y, "click", 1)

    def enter(self, x, y, text):
        """Into the field whose text begins there."""
        self.click(x, y)
        self.sees(lambda screen: blue(screen[y - 8 : y + 8, x : x + 8]).any())
        xdotool("type", "--", text)
        self.press("Return")
        self.sees(lambda screen: not blue(screen[y - 8 : y + 8, x : x + 8]).any())

    def type_into(self, x, y, text):
        """Into an empty field, once that has its cursor."""
        before = self.screen()[y - 8 : y + 8, x - 6 : x + 6]
        self.click(x + 100, y)
        self.sees(
            lambda screen: (
                (screen[y - 8 : y + 8, x - 6 : x + 6].min(axis=2) > 200).sum()
                > (before.min(axis=2) > 200).sum() + 8
            )
        )
        xdotool("type", "--", text)
        self.press("Return")

    def drag(self, start, end, button=1):
        xdotool("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def drop(self, path):
        """As a file manager does it, by the XDND protocol."""
        with closing(Display()) as display:
            atom = display.intern_atom
            target = display.create_resource_object("window", self.window)
            source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
            source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
            for name, words in (("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]), ("XdndDrop", [0] * 4)):
                message = event.ClientMessage(
                    window=target, client_type=atom(name), data=(32, [source.id, *words])
                )
                target.send_event(message)
            while (request := display.next_event()).type != X.SelectionRequest:
                pass
            target.change_property(
                request.property, request.target, 8, f"{path.resolve().as_uri()}\r\n".encode()
            )
            fields = {
                name: getattr(request, name)
                for name in ("time", "requestor", "selection", "target", "property")
            }
            target.send_event(event.SelectionNotify(**fields))
            assert display.next_event().client_type == atom("XdndFinished")

    def set_minimised(self, minimised):
        """As a window manager does it."""
        with closing(Display()) as display:
            window = display.create_resource_object("window", self.window)
            window.set_wm_state(state=3 if minimised else 1, icon=0)
            display.sync()
        xdotool("windowunmap" if minimised else "windowmap", "--sync", self.window)
        if not minimised:
            xdotool("windowfocus", self.window)


def set_dots_per_inch(dots):
    with closing(Display()) as display:
        display.screen().root.change_property(
            Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi: {dots}\n".encode()
        )
        display.sync()


@contextmanager
def viewing(*arguments):
    """It must then quit in good order, with nothing from the validation layers."""
    command = [PROGRAM, "view", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        # It ends a wait for output that never comes.
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        try:
            viewer = Viewer(process)
            yield viewer
            viewer.press("ctrl+q")
            assert (process.communicate(timeout=90)[1], process.returncode) == ("", 0)
        finally:
            watchdog.cancel()
            process.kill()
