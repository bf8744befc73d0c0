"""Many pictures on one enlarged, labelled sheet."""

from PIL import Image

from firmware.art.fonts import MEDIUM

_MARGIN = 14


def contact_sheet(pictures, columns, scale):
    width, height = (side * scale for side in next(iter(pictures.values())).size)
    pitch_x, pitch_y = width + _MARGIN, height + _MARGIN + 8
    rows = -(-len(pictures) // columns)
    sheet = Image.new("L", (pitch_x * columns + _MARGIN, pitch_y * rows + _MARGIN), 56)
    for place, (name, picture) in enumerate(pictures.items()):
        row, column = divmod(place, columns)
        x, y = _MARGIN + pitch_x * column, _MARGIN + pitch_y * row
        sheet.paste(200, (x, y - 6), MEDIUM.render(name))
        sheet.paste(0, (x - 3, y + 5, x + width + 3, y + height + 11))
        sheet.paste(picture.resize((width, height), Image.Resampling.NEAREST), (x, y + 8))
    return sheet
