from itertools import product

import pytest

import combatkit as ck
from combatkit.systems.hell.rules.grid import SKILLS, nearest_routes


@pytest.mark.parametrize(
    ("named", "learned", "options", "distance"),
    [
        ("Doctor", "Tattoo", {}, 5),
        ("Jobless", "Official", {}, 10),
        ("Jobless", "Death", {}, 10),
        ("Jobless", "Death", {"filled": "AE"}, 8),
        ("Jobless", "Death", {"filled": "AE", "skips": 9}, 5),
        ("Jobless", "Official", {"diagonals": 2}, 10),
        ("Jobless", "Cut", {"diagonals": 9}, 2),
        ("Jobless", "Cut", {"diagonals": 9, "filled": "A"}, 2),
    ],
)
def test_distance(named, learned, options, distance):
    assert nearest_routes(named, [learned], **options)[0].distance == distance


def test_every_path_is_joined_up_and_ends_on_its_skill():
    for named, learned in product(SKILLS, list(SKILLS)[::7]):
        (route,) = nearest_routes(named, [learned], "B", skips=1, diagonals=1)
        x, row = route.start.x, route.start.row
        for square in route.squares:
            assert max(abs(square.x - x), abs(square.row - row)) == 1
            x, row = square.x, square.row
        assert (x, row) == (route.end.x, route.end.row)


def test_the_ladder_table_follows_its_inputs():
    table = ck.rules("hell", "ladder", countering="Suplex", charge=1, their_charge=2, blocks=2).table
    takedown = table.set_index("ability").loc["Takedown"]
    assert table[table.legal].risk.tolist() == [7, 6]
    assert (takedown.modifier, takedown.target, takedown["raised risk"]) == (0, 5, 7)
    assert takedown[["critical", "success", "failure", "fumble"]].tolist() == pytest.approx(
        [1 / 36, 14 / 36, 0, 21 / 36]
    )


def test_the_ability_table_counts_further_checks():
    table = ck.rules("hell", "abilities", countering="Aerial Assault").table.set_index("ability")
    assert len(table) == 14
    assert table.passes["Chain Slash"] == pytest.approx(10 / 36 * (1 + 5 / 36))


def test_the_grid_with_nothing_learned_says_so():
    grid = ck.rules("hell", "skills", learned=[], named="メガネ")
    assert "No skill is learned" in grid.render()
    assert len(grid.table) == 66
