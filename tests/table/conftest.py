import pytest

from tests.support.table_top import FIRST, TableTop


@pytest.fixture
def table() -> TableTop:
    """One turn has been called, and lies there still."""
    table = TableTop()
    table.play("2 3", "4 5")
    assert table.calls == [FIRST]
    return table
