"""The real command, in a process of its own."""

import json
import re
import signal
import subprocess
import sys
import threading

from tests.support.streams import wait_for


class Running:
    def __init__(self, *arguments):
        self.events, self.said = [], []
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [
            sys.executable,
            "-m",
            "referee",
            *map(str, arguments),
            "--json",
            "--port",
            "0",
            "--no-browser",
        ]
        self._process = subprocess.Popen(command, **pipes, encoding="utf-8", errors="replace")
        self._readers = [
            threading.Thread(target=self._collect, args=(self._process.stdout, self.events, json.loads)),
            threading.Thread(target=self._collect, args=(self._process.stderr, self.said, str)),
        ]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(pipe, lines, parse):
        for line in pipe:
            lines.append(parse(line))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._finish()
        self._process.__exit__(None, None, None)

    def _finish(self):
        status = self._process.wait(60)
        for reader in self._readers:
            reader.join()
        return status

    def _until(self, condition):
        wait_for(lambda: condition() or self._process.poll() is not None)
        assert condition(), "".join(self.said)

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def event(self, kind, number=1):
        """Waits for that many events of this kind, and gives the last of them."""
        self._until(lambda: len(self.of_kind(kind)) >= number)
        return self.of_kind(kind)[number - 1]

    def hear(self, words):
        self._until(lambda: any(words in line for line in self.said))

    def type(self, *lines):
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def page(self):
        self.hear("page is at")
        return re.search(r"page is at (\S+)", "".join(self.said))[1]

    def interrupt(self, number=signal.SIGINT):
        """Ctrl-C. Gives the exit status."""
        self._process.send_signal(number)
        return self._finish()
