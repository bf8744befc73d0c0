"""The two screens that greet a player: the title, and the empty table waiting for a bet."""

from engine.money import format_money
from firmware.art.fonts import BIG, LOGO, MEDIUM, TINY
from firmware.draw.cards import LARGE, SMALL
from firmware.draw.fan import fan_width, lay_fan
from firmware.draw.figures import money_forms
from firmware.draw.layout import Box
from firmware.draw.ornaments import chip_stacks, sparks
from firmware.draw.pages import paragraph
from firmware.draw.scene import DIM, FONTS, PLAIN, SHADE, Align, Scene
from firmware.felt import Laid
from firmware.view import BetView, TitleView

_NAME = "BLACKJACK"
_ACE_AND_JACK = Laid(0, "AS"), Laid(1, "JH")
_KING_AND_ACE = Laid(2, "AD"), Laid(3, "KC")


def draw_title(scene: Scene, view: TitleView) -> None:
    layout = scene.layout
    if layout.grey:
        scene.text(_NAME, Box(60, 18, 136, 18), (LOGO,), Align.CENTRE)
        width = fan_width(2, LARGE) + 1
        lay_fan(scene, _ACE_AND_JACK, Box(8, 6, width, LARGE.height))
        lay_fan(scene, _KING_AND_ACE, Box(203, 6, width, LARGE.height))
        skies = Box(60, 1, 136, 15), Box(60, 38, 136, 15)
    else:
        scene.text(_NAME, Box(0, 4, 128, 18), (LOGO,), Align.CENTRE)
        lay_fan(scene, _ACE_AND_JACK, Box(42, 28, 44, SMALL.height))
        skies = Box(2, 25, 36, 28), Box(90, 25, 36, 28)
    for place, sky in enumerate(skies):
        scene.elements += sparks(sky, view.twinkle + 15 * place, 4, layout.mode)


def draw_bet(scene: Scene, view: BetView) -> None:
    layout = scene.layout
    top = Box(0, 1, layout.size[0], 7)
    if view.notice:
        taken = scene.text(
            money_forms(view.bet, "BET "), top.cut(left=top.w // 2 + 10), (TINY,), Align.RIGHT
        )
        scene.text(
            (f"{view.line}  {format_money(view.bankroll)}", *money_forms(view.bankroll)),
            top.cut(right=taken + 4),
            (TINY,),
        )
        scene.fill(top.row(8, 1), SHADE)
        paragraph(scene, view.notice, layout.body.cut(top=2, bottom=-1))
        return
    if layout.grey:
        scene.text(_NAME, Box(0, 6, 122, 18), (LOGO,))
        scene.text(view.line, Box(0, 30, 120, 7), align=Align.CENTRE, ink=PLAIN)
        bank, chips, stake = Box(0, 42, 120, 7), Box(130, 6, 54, 43), Box(186, 14, 70, 24)
    else:
        scene.text(view.line, Box(0, 48, 128, 5), (TINY,), Align.CENTRE)
        scene.fill(top.row(9, 1), SHADE)
        bank, chips, stake = top, Box(2, 12, 52, 32), Box(56, 18, 72, 24)
    taken = scene.text("BANKROLL", bank, (TINY,), ink=DIM)
    scene.text(money_forms(view.bankroll), bank.cut(left=taken + 4), align=Align.RIGHT)
    scene.elements += chip_stacks(view.bet, chips, layout.mode)
    scene.text("YOUR BET", stake.row(0, 7), (MEDIUM,), Align.CENTRE, DIM)
    scene.text(money_forms(view.bet), stake.row(11, 11), (BIG, *FONTS), Align.CENTRE)
