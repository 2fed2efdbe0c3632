import pytest

from combatkit import systems
from combatkit.testing import check_system
from tests.case_files import cases_of


@pytest.mark.parametrize("system", systems.names())
def test_random_legal_play_keeps_the_contract(system):
    scripts = [case["script"] for case in cases_of(system) if "refused" not in case]
    headers = dict.fromkeys(script.split("---")[0] for script in scripts)
    check_system(system, headers, fights=2, lines=40, played=0)


@pytest.mark.parametrize("system", systems.names())
def test_exact_odds_simulation_and_real_play_agree(system):
    first, *_, last = systems.find(system).bundled
    foe = f"from: {last}, side: Foes"
    crowd = f"A: {{from: {first}, count: 2}}\nB: {{{foe}}}\nC: {{{foe}, arrives: 2}}"
    check_system(system, [crowd], fights=2, played=60)
