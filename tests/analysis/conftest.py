import pytest

from combatkit.analysis.graph.cache import the_cache


@pytest.fixture(autouse=True)
def cold_cache():
    the_cache.cache_clear()
