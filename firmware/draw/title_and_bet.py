"""The two screens that greet a player: the title, and the empty table waiting for a bet."""

from firmware.animation.seen import SeenCard
from firmware.art.fonts import BIG, LOGO, TINY
from firmware.draw.cards import LARGE, SMALL
from firmware.draw.fan import fan_width, lay_fan
from firmware.draw.figures import money_forms
from firmware.draw.layout import Box
from firmware.draw.ornaments import chip_stacks, sparks
from firmware.draw.pages import paragraph
from firmware.draw.scene import DIM, FONTS, PLAIN, SHADE, Align, Scene
from firmware.view import BetView, TitleView

_NAME = "BLACKJACK"
_ACE_AND_JACK = SeenCard(0, "AS"), SeenCard(1, "JH")
_KING_AND_ACE = SeenCard(2, "AD"), SeenCard(3, "KC")


def draw_title(scene: Scene, view: TitleView) -> None:
    layout = scene.layout
    if layout.wide:
        scene.text(_NAME, Box(60, 18, 136, 18), (LOGO,), Align.CENTRE)
        width = fan_width(2, LARGE) + 1
        lay_fan(scene, _ACE_AND_JACK, Box(8, 6, width, LARGE.height))
        lay_fan(scene, _KING_AND_ACE, Box(203, 6, width, LARGE.height))
        skies = Box(60, 1, 136, 15), Box(60, 38, 136, 15)
    else:
        scene.text(_NAME, Box(0, 4, 128, 18), (LOGO,), Align.CENTRE)
        lay_fan(scene, _ACE_AND_JACK, Box(40, 28, 48, SMALL.height))
        skies = Box(1, 25, 36, 28), Box(91, 25, 36, 28)
    for place, sky in enumerate(skies):
        scene.elements += sparks(sky, view.twinkle + 15 * place, 4, layout.mode)


def draw_bet(scene: Scene, view: BetView) -> None:
    layout = scene.layout
    if view.notice:
        _notice(scene, view)
        return
    if layout.wide:
        logo, line = Box(66, 1, 124, 18), Box(50, 45, 156, 7)
        bank, chips, stake = Box(0, 20, 84, 20), Box(90, 21, 76, 21), Box(172, 20, 84, 20)
    else:
        logo, line = Box(0, 0, 128, 18), Box(0, 49, 128, 5)
        bank, chips, stake = Box(0, 24, 46, 20), Box(46, 21, 36, 25), Box(82, 24, 46, 20)
    scene.text(_NAME, logo, (LOGO,), Align.CENTRE)
    scene.text(view.line, line, layout.line_fonts, Align.CENTRE, PLAIN)
    scene.elements += chip_stacks(view.bet, chips, layout.mode)
    whose = f"{view.name} HAS" if view.name else "BANKROLL"
    for label, amount, box in ((whose, view.bankroll, bank), ("YOUR BET", view.bet, stake)):
        scene.text(label, box.row(0, 5), (TINY,), Align.CENTRE, DIM)
        scene.text(money_forms(amount), box.row(9, 11), (BIG, *FONTS), Align.CENTRE)


def _notice(scene: Scene, view: BetView) -> None:
    """The money moves up to one line, and leaves the rest of the panel to the notice."""
    top = scene.layout.header.row(0, 5)
    taken = scene.text(money_forms(view.bet, "BET "), top.cut(left=78), (TINY,), Align.RIGHT)
    bankroll = money_forms(view.bankroll)
    forms = f"{view.line}  {bankroll[0]}".strip(), *bankroll
    scene.text(forms, top.cut(right=taken + 4), (TINY,))
    scene.fill(top.row(7, 1), SHADE)
    paragraph(scene, view.notice, scene.layout.body)
