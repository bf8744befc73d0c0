import pytest
from PIL import Image, ImageSequence

from firmware.sim.recording import Recording
from tests.firmware.sim.helpers import noise

MONO = (128, 64)


@pytest.fixture
def record(tmp_path):
    def record(shots, end):
        """Returns the GIF's frames, each with its milliseconds."""
        recording = Recording(tmp_path / "game.gif")
        for picture, at in shots:
            recording.add(picture, at)
        recording.save(end)
        with Image.open(tmp_path / "game.gif") as gif:
            assert gif.info["loop"] == 0
            return [(f.convert("L"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]

    return record


def dot_at(x):
    picture = Image.new("1", MONO)
    picture.putpixel((x, 9), 255)
    return picture


@pytest.mark.parametrize(("size", "mode", "scale"), [(MONO, "1", 4), ((256, 64), "L", 3)])
def test_frames_come_back_pixel_for_pixel(record, size, mode, scale):
    first = noise(size, mode)
    second = first.copy()
    second.paste(noise((9, 7), mode, seed=2), (31, 17))
    frames = record([(first, 100), (second, 100.5), (first, 100.75)], end=102)
    large = (size[0] * scale, size[1] * scale)
    assert [(frame.tobytes(), ms) for frame, ms in frames] == [
        (picture.convert("L").resize(large, Image.Resampling.NEAREST).tobytes(), ms)
        for picture, ms in ((first, 500), (second, 250), (first, 1250))
    ]


def test_sixty_frames_a_second_keep_true_time_and_end_on_the_last(record):
    frames = record([(dot_at(x), x / 60) for x in range(120)], end=3)
    delays = [ms for _, ms in frames]
    assert (min(delays), sum(delays)) == (20, 3000)
    assert frames[-1][0].getbbox() == (476, 36, 480, 40)


def test_an_unchanged_picture_is_one_frame(record):
    assert [ms for _, ms in record([(dot_at(0), at) for at in range(5)], end=5)] == [5000]


def test_a_pause_longer_than_the_format_allows_is_cut_short(record):
    frames = record([(dot_at(0), 0), (dot_at(1), 5000)], end=5000)
    assert [ms for _, ms in frames] == [655_350, 20]


def test_only_what_changed_takes_space(record, tmp_path):
    background = noise(MONO, "1")
    shots = [(Image.composite(dot_at(x), background, dot_at(x)), x) for x in range(100)]
    record(shots[:1], end=1)
    one_frame = (tmp_path / "game.gif").stat().st_size
    record(shots, end=100)
    assert (tmp_path / "game.gif").stat().st_size < 3 * one_frame
