import pytest

from firmware.config.problems import ConfigError
from firmware.config.reader import read_config


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.yaml"


@pytest.fixture
def read(path):
    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_config(path)

    return read


@pytest.fixture
def refuse(read):
    def refuse(content):
        with pytest.raises(ConfigError) as caught:
            read(content)
        return caught.value

    return refuse
