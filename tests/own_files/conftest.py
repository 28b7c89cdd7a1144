import pytest
from cookware import KITCHEN


@pytest.fixture
def kitchen(saved):
    return saved(KITCHEN, "kitchen.vec")
