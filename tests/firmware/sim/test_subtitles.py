import pytest

from firmware.sim.terminal.subtitles import subtitles_for
from tests.firmware.player import Player


@pytest.mark.parametrize(
    ("taps", "line", "hit"),
    [
        ("", "NEW GAME", "DEAL"),
        ("hit split", "BET $10  NOT A PAIR", "HIT"),
        ("hit down down", "Back  [Surrender]  Double for less", "OK"),
        ("hit up", "hit -51%  stand -54%  double -101%  [surrender -50%]", "HIT"),
        ("hit stand", "BET $10  NET -$10  ON 16, SURRENDER WAS $0.43 BETTER ON AVERAGE", "DEAL"),
    ],
)
def test_the_small_print_as_text(taps, line, hit):
    subtitles = subtitles_for(Player("TS KH 6D 7C", coach=True).taps(taps).cabinet.view)
    assert (subtitles.line, subtitles.labels[2]) == (line, hit)
