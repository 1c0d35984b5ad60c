import pytest

from tests.support import Workspace


@pytest.fixture
def archive(tmp_path):
    return Workspace(tmp_path / "archive")
