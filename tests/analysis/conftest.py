import pytest

from combatkit.analysis.graph.cache import shelf


@pytest.fixture(autouse=True)
def cold_cache():
    shelf.cache_clear()
