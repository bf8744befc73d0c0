"""Runs whole processes, for their CPU time and memory."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import NamedTuple

BLACKJACK = Path(sys.executable).with_name("blackjack")


class Finished(NamedTuple):
    seconds: float
    """Of CPU, its workers' included."""
    megabytes: float
    """The peak of its largest process."""
    output: str


def run(*command, script=""):
    with TemporaryFile("w+") as given, TemporaryFile("w+") as printed:
        given.write(script)
        given.seek(0)
        process = subprocess.Popen(map(str, command), stdin=given, stdout=printed)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        printed.seek(0)
        return Finished(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed.read())


def odds(*arguments, **table):
    """The finished process, and its report."""
    changes = [f"--set={key}={value}" for key, value in table.items()]
    with NamedTemporaryFile() as defaults:
        finished = run(BLACKJACK, "odds", *arguments, *changes, "--config", defaults.name, "--json")
    return finished, json.loads(finished.output)


def unit_of_time():
    """The peers were timed beside this loop, so their times can be scaled to any machine."""
    return run(sys.executable, "-c", "sum(i * i % 7 for i in range(5_000_000))").seconds
