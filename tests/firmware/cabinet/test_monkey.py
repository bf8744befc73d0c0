from tests.firmware.monkey import Monkey


def test_random_use_breaks_nothing():
    monkeys = [Monkey(seed) for seed in range(4)]
    for monkey in monkeys:
        monkey.play(2500)
        assert monkey.rounds_seen > 10
        assert monkey.locked_money_moved > 0
        assert {"bet", "hand", "more", "result", "menu"} <= {name for name, _ in monkey.visited}
    visited = {name for monkey in monkeys for name, _ in monkey.visited}
    assert {"welcome", "practice", "game_over"} <= visited
    assert sum(monkey.challenge_steps for monkey in monkeys) > 500
