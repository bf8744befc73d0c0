"""Any bytes as a script: a line of JSON for each command, or one clear error."""

import json
from random import Random

import pytest

LINES = [
    *(b"hit", b"stand", b"double", b"split", b"up", b"down", b"press hit", b"release hit"),
    *(b"wait 0.3", b"wait 1e-9", b"wait 61", b"shot a.png", b"# note", b""),
]
ODD = [
    *(bytes([byte]) for byte in b"\0\t\r\x1b\x7f\x85\xff #'\"-._"),
    *(b"\xef\xbb\xbf", "\u2028".encode(), "\u0663".encode(), b"nan", b"inf", b"e999", b"x" * 300),
    b"x" * 5000,
]


def mangled_script(seed):
    rng = Random(seed)
    script = bytearray(b"\n".join(rng.choices(LINES, k=6)))
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(script))
        script[at : at + rng.randrange(2)] = rng.choice(ODD)
    return bytes(script)


def check(result):
    assert result.exit_code in (0, 2), result.exception
    assert all("screen" in json.loads(line) for line in result.stdout.splitlines())
    if result.exit_code:
        # The cabinet's journal, which may tell of a stuck button, comes before the error.
        error = result.stderr.split("\n")[-2]
        assert error.startswith("Error: script line ")
        assert error.isprintable()
        assert len(error) < 300


@pytest.mark.parametrize("seed", range(30))
def test_a_mangled_script_plays_or_is_refused(blackjack, seed):
    check(blackjack("sim", "--script", "-", "--json", "--seed", "1", stdin=mangled_script(seed)))
