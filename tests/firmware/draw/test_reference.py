"""Every screen, pixel for pixel. After changing the art, run `make pictures` and look."""

import pytest
from PIL import Image

from firmware.draw.layout import layout_for
from tests.pictures.checks import faults_in_view
from tests.pictures.gallery import DRIVERS, REFERENCE, gallery, view_of


@pytest.mark.parametrize("panel", DRIVERS)
def test_every_screen_matches_its_reference(panel):
    names, changed = [], []
    for name, player in gallery(DRIVERS[panel]):
        names.append(name)
        with Image.open(REFERENCE / panel / f"{name}.png") as reference:
            if reference.tobytes() != player.picture.tobytes():
                changed.append(name)
        view, layout = view_of(player), layout_for(player.picture.size, player.picture.mode)
        assert not faults_in_view(view, layout), name
    assert not changed
    assert sorted(names) == sorted(path.stem for path in (REFERENCE / panel).iterdir())
