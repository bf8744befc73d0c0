import pytest

from tests.firmware.monkey import Monkey


@pytest.mark.parametrize("seed", range(4))
def test_random_use_breaks_nothing(seed):
    monkey = Monkey(seed)
    monkey.play(2500)
    assert monkey.rounds_seen > 10
    assert monkey.locked_money_moved > 0
    assert {"bet", "hand", "more", "result", "menu"} <= {name for name, _ in monkey.visited}
