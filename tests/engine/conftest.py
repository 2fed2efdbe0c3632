import pytest

from tests.engine.games import game_named


@pytest.fixture
def game(request):
    return game_named(request.param)
