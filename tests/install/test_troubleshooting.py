import re
from pathlib import Path

from firmware import notices

GUIDE = (Path(__file__).parents[2] / "docs/troubleshooting.md").read_text()


def test_the_guide_quotes_exactly_the_messages_that_the_panel_shows():
    section = GUIDE.split("## The screen shows a message")[1].split("\n## ")[0]
    fixed = {text for name, text in vars(notices).items() if name.isupper() and name[0] != "_"}
    assert set(re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)) == fixed | {
        notices.broken_config("Line 6, decks: ...", has_last_good=True),
        notices.upkeep_done(["backup"]),
        notices.stuck_buttons(["HIT"]),
    }
