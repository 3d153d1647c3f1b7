"""An installed bjtrainer as a new user has it: an empty home folder, an X display and no Python set-up."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

PATIENCE_SECONDS = 180


class SmokeError(Exception):
    """The installed program did not do what it should."""


def expect(condition, complaint):
    if not condition:
        raise SmokeError(complaint)


def wait_for(what, look):
    """Return the first true value that `look` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        expect(time.monotonic() < deadline, f"Waited {PATIENCE_SECONDS} s for {what}.")
        time.sleep(0.2)
    return found


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Desktop:
    def __init__(self, program, home, display):
        self.program = program
        self.home = home
        self.cache = home / ".cache"
        self.environment = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8", "DISPLAY": display}

    def attempt(self, *arguments, **variables):
        return self._call(*self.program, *arguments, **variables)

    def run(self, *arguments, **variables):
        """Return what a command prints. It must succeed."""
        done = self.attempt(*arguments, **variables)
        expect(done.returncode == 0, f"`{' '.join(arguments)}` exited {done.returncode}:\n{done.stderr}")
        return done.stdout

    def decisions(self, mode):
        history = json.loads(self.run("history", "export", "--format", "json"))
        return [decision for decision in history if decision["mode"] == mode]

    def press(self, *keys):
        self._call("xdotool", "key", "--delay", "150", *keys).check_returncode()

    def picture(self):
        """Return a digest of what is on the screen."""
        return self._call("import", "-silent", "-window", "root", "-format", "%#", "info:").stdout

    @contextmanager
    def window(self, *arguments):
        """Open a window, and afterwards quit it. It must leave in good order, having printed nothing."""
        log = self.home / "window.log"
        with log.open("w") as output:
            command = [*self.program, *arguments]
            app = subprocess.Popen(command, cwd=self.home, env=self.environment, stdout=output, stderr=output)
        try:
            wait_for("a window", lambda: app.poll() is not None or self._focus())
            expect(app.poll() is None, f"No window opened:\n{log.read_text()}")
            yield
            self.press("ctrl+q")
            wait_for("the window to close", lambda: app.poll() is not None)
        except SmokeError as error:
            raise SmokeError(f"{error}\n{log.read_text()}") from None
        finally:
            app.kill()
            app.wait()
        expect(app.returncode == 0, f"The app exited {app.returncode}:\n{log.read_text()}")
        expect(not log.read_text(), f"The app complained:\n{log.read_text()}")

    def _focus(self):
        """Do a window manager's part. The class is also what ties the window to its menu entry."""
        search = ("search", "--onlyvisible", "--class", "^bjtrainer$")
        return self._call("xdotool", *search, "windowfocus", "--sync").returncode == 0

    def _call(self, *command, **variables):
        environment = self.environment | variables
        return subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
