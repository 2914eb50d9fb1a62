import pytest

from bot.language import loading
from tests.languages.pseudo import write_catalogues


@pytest.fixture(scope="session")
def _pseudo_folder(tmp_path_factory):
    write_catalogues(folder := tmp_path_factory.mktemp("pseudo"))
    return folder


@pytest.fixture
def pseudo(_pseudo_folder, monkeypatch):
    """Two other languages, added as a translator would: by a file each."""
    monkeypatch.setattr(loading, "FOLDER", _pseudo_folder)


@pytest.fixture
def catalogues(tmp_path, monkeypatch):
    """An empty folder in place of the real one, which is read at its first use."""
    monkeypatch.setattr(loading, "FOLDER", tmp_path)
    return tmp_path
