import pytest


@pytest.fixture
def url(any_url):
    """Everything in this folder runs on both databases."""
    return any_url
