import time

# Only a failing test waits this long.
PATIENCE = 30


def eventually(condition):
    """Wait for another thread or process to make the condition true."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)
