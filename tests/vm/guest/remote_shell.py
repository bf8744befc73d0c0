"""Runs in the guest: takes shell commands from the host over a virtio port, a JSON line each."""

import json
import os
import subprocess
from base64 import b64decode, b64encode

# The port can be opened only once.
port = os.open("/dev/virtio-ports/shell", os.O_RDWR)
with os.fdopen(port) as requests, os.fdopen(os.dup(port), "w") as replies:
    print("ready", file=replies, flush=True)
    for line in requests:
        command, stdin = json.loads(line)
        done = subprocess.run(
            ["/bin/bash", "-e", "-o", "pipefail", "-c", command],
            input=b64decode(stdin),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        reply = [done.returncode, b64encode(done.stdout).decode()]
        print(json.dumps(reply), file=replies, flush=True)
