"""The system's Firefox, driven by its own Marionette protocol, since Playwright drives only its own build."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

_PREFERENCES = {"marionette.port": 0, "network.captive-portal-service.enabled": False}
_WAIT = 60  # seconds


def find_firefox():
    return next(filter(None, map(shutil.which, (os.environ.get("FIREFOX", "firefox-esr"), "firefox"))), None)


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession", timeouts={"implicit": _WAIT * 1000})

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def find(self, selector):
        """Waits for it."""
        (element,) = self.send("FindElement", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))

    def text(self, selector):
        return self.send("GetElementText", id=self.find(selector))

    def style(self, selector, name):
        return self.send("GetElementCSSValue", id=self.find(selector), propertyName=name)


@contextmanager
def firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find_firefox(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + _WAIT
            while not (port.exists() and port.read_text()):
                assert process.poll() is None, "Firefox stopped."
                assert time.monotonic() < deadline, "Firefox did not start."
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), 2 * _WAIT) as link:
                yield Firefox(link.makefile("rwb"))
        finally:
            process.terminate()
