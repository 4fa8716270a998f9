import pytest

from tests.whole.monkey import Monkey


@pytest.mark.parametrize("seed", range(4))
def test_a_monkey_breaks_no_invariant_and_leaves_no_table_stuck(seed):
    monkey = Monkey(seed)
    with monkey.table:
        for _ in range(2):
            monkey.play(1000)
            monkey.prove_not_stuck()
    assert {"Lobby", "Playing", "Interval"} <= monkey.seen.keys()
