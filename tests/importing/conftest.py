import pytest

from tests.support import Workspace


@pytest.fixture
def source(tmp_path):
    """The archive that the imported cases come from."""
    return Workspace(tmp_path / "source")
