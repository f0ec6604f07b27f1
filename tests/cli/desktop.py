"""A private X server, and a viewer on it that is worked with real keys, mouse and drops."""

import os
import re
import select
import shlex
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event

from program import PROGRAM

TIMEOUT = 120  # seconds; only a failing test waits this long


def wait_until(condition, what):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


@contextmanager
def x_server(*options):
    """Yields an environment whose programs use it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = ":" + server.stdout.readline().strip()
            yield {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


class Viewer:
    def __init__(self, environment, *arguments):
        self.environment = environment
        self.display = Display(environment["DISPLAY"])
        self.log = Path("viewer.log")
        with self.log.open("w") as log:
            command = [PROGRAM, "view", "--validate", *map(str, arguments)]
            self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, bufsize=0)

    def __enter__(self):
        try:
            self.window = self.wait_for_title(" - Raygauge")
            self.xdotool("windowmove", self.window.id, 0, 0, "windowfocus", "--sync", self.window.id)
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, failure, *_):
        with self.process:
            try:
                if not failure:
                    self.press("ctrl+q")
                    assert self.process.wait(TIMEOUT) == 0, self.log.read_text()  # 1 after any validation message
            finally:
                self.process.kill()
                self.display.close()

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True, timeout=TIMEOUT)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def drag(self, button, start, end):
        """Each step waits for the viewer to take it in, as it would a hand's."""
        for step in [("mousemove", *start), ("mousedown", button), ("mousemove", *end), ("mouseup", button)]:
            self.xdotool(*step)
            self.command()

    def click(self, x, y):
        for step in [("mousemove", x, y), ("mousedown", 1), ("mouseup", 1)]:
            self.xdotool(*step)
            self.command()

    def type_technique(self, key, text):
        """Opens the box with this key, and enters the text."""
        self.press(key)
        self.xdotool("type", "--", text)
        self.press("Return")

    def wait_for_title(self, part):
        def find():
            assert self.process.poll() is None, self.log.read_text()
            search = ["xdotool", "search", "--name", re.sub(r"[+|]", r"[\g<0>]", part)]
            return subprocess.run(search, env=self.environment, capture_output=True).stdout.split()

        return self.display.create_resource_object("window", int(wait_until(find, f"'{part}' in the title")[0]))

    def printed_line(self):
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], self.log.read_text()
        return self.process.stdout.readline().decode().removesuffix("\n")

    def command(self, key="c"):
        """The arguments of the command line that the viewer copies."""
        self.press(key)
        return shlex.split(self.printed_line())[1:]

    def option(self, name):
        command = self.command()
        return command[command.index(name) + 1] if name in command else None

    def clipboard(self):
        paste = ["xclip", "-out", "-selection", "clipboard"]
        options = {"env": self.environment, "text": True, "capture_output": True, "timeout": TIMEOUT}
        return subprocess.run(paste, check=False, **options).stdout

    @contextmanager
    def clipboard_holding(self, text):
        Path("clipboard.txt").write_text(text)
        copy = ["xclip", "-in", "-quiet", "-selection", "clipboard", "clipboard.txt"]
        with subprocess.Popen(copy, env=self.environment, stderr=subprocess.DEVNULL) as owner:
            try:
                wait_until(lambda: self.clipboard() == text, "xclip to take the clipboard")
                yield
            finally:
                owner.terminate()

    def screenshot(self):
        self.press("p")
        return self.printed_line()

    def grab(self, file):
        """Saves what the X server shows of the window, as a TGA file."""
        size = self.window.get_geometry()
        pixels = bytearray(self.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data)
        del pixels[3::4]
        Path(file).write_bytes(struct.pack("<2xB9xHHBB", 2, size.width, size.height, 24, 0x20) + pixels)
        return file

    def drop(self, file):
        """Plays a file manager's part in the XDND protocol."""
        atom = self.display.intern_atom
        source = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for name, *data in [
            ("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0),
            ("XdndPosition", 0, 10 << 16 | 10, X.CurrentTime, atom("XdndActionCopy")),
            ("XdndDrop", 0, X.CurrentTime, 0, 0),
        ]:
            message = event.ClientMessage(window=self.window, client_type=atom(name), data=(32, [source.id, *data]))
            self.window.send_event(message)

        def request():
            events = [self.display.next_event() for _ in range(self.display.pending_events())]
            return [each for each in events if each.type == X.SelectionRequest]

        self.display.flush()
        asked = wait_until(request, "the viewer to ask what was dropped")[0]
        asked.requestor.change_property(asked.property, asked.target, 8, Path(file).resolve().as_uri().encode() + b"\r\n")
        fields = {name: getattr(asked, name) for name in ["time", "requestor", "selection", "target", "property"]}
        asked.requestor.send_event(event.SelectionNotify(**fields))
        self.display.sync()
