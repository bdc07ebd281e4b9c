import pytest

from dropfiles import DropFileError, read_caller


@pytest.fixture
def read(tmp_path):
    def read(data, name="DROP.TMP", environ=None):
        (tmp_path / name).write_bytes(data)
        return read_caller(tmp_path / name, environ or {})._replace(path="")

    return read


@pytest.fixture
def refused(read):
    def refused(data, name="DROP.TMP"):
        with pytest.raises(DropFileError) as caught:
            read(data, name)
        return str(caught.value)

    return refused
