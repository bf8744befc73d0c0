import re
from pathlib import Path

import pytest

from hal.board import Button
from tests.pictures.control_panel import LEGENDS, PAGE
from tests.pictures.gallery import DRIVERS, gallery, view_of

DOCS = Path(__file__).parents[2] / "docs/pictures"
POINTS_PER_MM = 72 / 25.4


def test_each_legend_is_a_label_that_the_screen_gives_that_button():
    assert list(LEGENDS) == list(Button)
    unseen = {(button, legend) for button in Button for legend in LEGENDS[button]}
    for _, player in gallery(DRIVERS["narrow"]):
        if isinstance(strip := view_of(player).strip, tuple):
            unseen -= set(zip(Button, strip, strict=True))
    assert not unseen


def test_the_drawing_in_the_docs_prints_at_full_size():
    sizes = re.findall(
        rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", (DOCS / "control-panel.pdf").read_bytes()
    )
    assert [[float(side) / POINTS_PER_MM for side in size] for size in sizes] == [
        pytest.approx(PAGE)
    ] * 2
