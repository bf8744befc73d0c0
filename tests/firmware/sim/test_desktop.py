import sys

import pytest

from firmware.sim.live import has_desktop


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", [], False),
        ("linux", ["DISPLAY"], True),
        ("linux", ["WAYLAND_DISPLAY"], True),
        ("linux", ["SSH_CONNECTION"], False),
        ("linux", ["SSH_CONNECTION", "DISPLAY"], True),
        ("darwin", [], True),
        ("darwin", ["SSH_CONNECTION"], False),
        ("win32", [], True),
        ("win32", ["SSH_CONNECTION"], False),
    ],
)
def test_has_desktop(monkeypatch, platform, variables, expected):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", dict.fromkeys(variables, "set"))
        patch.setattr(sys, "platform", platform)
        assert has_desktop() == expected
