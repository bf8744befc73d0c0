"""Records the panel as an animated GIF."""

from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from hal.panels import TOP_FOUR_BITS

_TICKS_PER_SECOND = 100
# Browsers slow a delay of one tick down to ten, and the format has 16 bits for it.
_SHORTEST_DELAY, _LONGEST_DELAY = 2, 0xFFFF
_GREYS = [level * 17 for level in range(16) for _channel in "RGB"]


class Recording:
    """Frames go to the file as they come, since Pillow's own writer keeps them all in memory."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("wb")
        self._written: Image.Image | None = None
        self._showing: Image.Image | None = None
        """Not written yet, because a frame's delay is known only when the next one comes."""
        self._since = 0

    def add(self, picture: Image.Image, at: float) -> None:
        frame = picture.convert("L").point(TOP_FOUR_BITS)
        tick = round(at * _TICKS_PER_SECOND)
        if self._showing is None:
            self._since = tick
        elif frame != self._showing and tick - self._since >= _SHORTEST_DELAY:
            self._write(self._showing, tick - self._since)
            self._since = tick
        self._showing = frame

    def save(self, at: float) -> None:
        """Show the last picture until `at`, and finish the file."""
        with self._file:
            if self._showing is not None:
                self._write(self._showing, round(at * _TICKS_PER_SECOND) - self._since)
                self._file.write(b";")

    def _write(self, frame: Image.Image, ticks: int) -> None:
        scale = 4 if frame.width <= 128 else 3
        if self._written is None:
            header, _ = GifImagePlugin.getheader(_enlarged(frame, scale), info={"loop": 0})
            self._file.writelines(header)
            changed = (0, 0, *frame.size)
        else:
            changed = ImageChops.difference(frame, self._written).getbbox() or (0, 0, 1, 1)
        self._written = frame
        self._file.writelines(
            GifImagePlugin.getdata(
                _enlarged(frame.crop(changed), scale),
                offset=(changed[0] * scale, changed[1] * scale),
                duration=max(_SHORTEST_DELAY, min(ticks, _LONGEST_DELAY)) * 10,
                disposal=1,  # Leave the frame in place, under the next one.
            )
        )


def _enlarged(frame: Image.Image, scale: int) -> Image.Image:
    large = frame.resize((frame.width * scale, frame.height * scale), Image.Resampling.NEAREST)
    large.putpalette(_GREYS)
    return large
