from firmware.art.fonts import TINY


def test_a_last_word_is_not_left_alone():
    text = "The card is full. Trying again."
    width = TINY.width(text) - 1
    assert TINY.wrap(text, width) == ["The card is full.", "Trying again."]


def test_a_word_wider_than_the_line_is_broken_and_loses_nothing():
    assert TINY.wrap("a 0000000", TINY.width("000")) == ["a", "000", "000", "0"]
