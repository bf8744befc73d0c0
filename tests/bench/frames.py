"""Drawing and sending, against stock luma.oled. Both write to a spidev that only counts."""

import time
from statistics import median
from unittest import mock

from luma.core.render import canvas
from PIL import ImageFont

from engine.money import format_money
from firmware.draw.frame import draw_frame
from firmware.draw.layout import layout_for
from firmware.view import TableView
from tests.bench.games import eights, fresh_seed, play_rounds
from tests.fakes.fake_spi import our_display, stock_device
from tests.firmware.player import Player

# The bitmap font, because it is several times quicker than Pillow's default one.
FONT = ImageFont.load_default_imagefont()


def measure():
    for driver in ("ssd1309", "sh1106", "ssd1322"):
        grey = driver == "ssd1322"
        games = {
            "one deck": views_of_a_game(driver, 25, "", decks=1),
            "eight hands": views_of_a_game(driver, 1, eights(fresh_seed()), decks=8, max_splits=7),
        }
        ours, stock = full_frame(driver, games["one deck"])
        yield compare(f"{driver}: send a full frame", ours, stock, 40 if grey else 10)
        for game, views in games.items():
            ours, stock, our_bytes, stock_bytes = real_game(driver, views)
            yield compare(f"{driver}: draw and send, {game}", ours, stock, 2 if grey else 5)
            if not grey:
                figures = (
                    f"{our_bytes:.0f} against {stock_bytes:.0f}: {stock_bytes / our_bytes:.1f}x"
                )
                yield (
                    f"{driver}: bytes a frame, {game}",
                    figures,
                    "5x",
                    stock_bytes >= 5 * our_bytes,
                )


def compare(what, ours, stock, goal):
    figures = f"{ours * 1e6:.0f} us against {stock * 1e6:.0f}: {stock / ours:.1f}x"
    return what, figures, f"{goal}x", stock >= goal * ours


def views_of_a_game(driver, rounds, cards, **settings):
    """Recorded without drawing them, so that the drawing is timed with cold caches."""
    player = Player(cards, driver=driver, seed=fresh_seed(), **settings)
    blank = player.machine.display.frame
    with mock.patch("firmware.cabinet.panel.draw_frame", return_value=blank) as drawing:
        play_rounds(player, rounds)
    views = (call.args[0] for call in drawing.call_args_list)
    return [view for view in views if isinstance(view.picture, TableView)]


def cpu_per_item(work, items):
    began = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - began) / len(items)


def full_frame(driver, views):
    """Each frame is the inverse of the last, so that neither side can leave anything out."""
    (display, _), (device, _) = (
        our_display(driver, decode=False),
        stock_device(driver, decode=False),
    )
    frame = draw_frame(views[len(views) // 2], layout_for(display.size, display.mode))
    frames = [frame, frame.point(lambda level: 255 - level)] * 10
    converted = [frame.convert(device.mode) for frame in frames]
    trials = [
        (cpu_per_item(display.show, frames * 10), cpu_per_item(device.display, converted))
        for _ in range(5)
    ]
    return map(median, zip(*trials, strict=True))


def real_game(driver, views):
    (display, ours), (device, stock) = (
        opener(driver, decode=False) for opener in (our_display, stock_device)
    )
    layout = layout_for(display.size, display.mode)
    our_cpu = cpu_per_item(lambda view: display.show(draw_frame(view, layout)), views)
    sample = views[:: max(1, len(views) // 600)] if device.mode == "1" else views[:600]
    stock_cpu = cpu_per_item(lambda view: redraw(device, view), sample)
    return our_cpu, stock_cpu, ours.bytes_sent / len(views), stock.bytes_sent / len(sample)


def redraw(device, view):
    """The same table the way luma's examples draw: all of it, on a canvas, every frame."""
    table = view.picture
    seen = table.seen
    slide = int(20 * (1 - table.motion.progress)) if table.motion else 0
    with canvas(device) as draw:
        for y, piles in ((0, [seen.dealer]), (32, seen.hands)):
            for seat, pile in enumerate(piles):
                left = seat * device.width // len(piles)
                draw.text((left, y + 6), str(pile.face_up.total), "white", FONT)
                for place, card in enumerate(pile.cards):
                    x = left + 16 + 11 * place + slide * (place == len(pile.cards) - 1)
                    draw.rounded_rectangle((x, y, x + 22, y + 22), 2, "white", "black")
                    for row, letter in enumerate(card.face or "##"):
                        draw.text((x + 2, y + 10 * row), letter, "black", FONT)
        draw.text((80, 0), format_money(seen.bankroll), "white", FONT)
        draw.text((80, 10), format_money(table.bet), "white", FONT)
        draw.text((0, 22), table.line[0], "white", FONT)
        draw.text((0, 54), " ".join(view.strip), "white", FONT)
