import shutil

import pytest

from bot.language import loading
from tests.languages.pseudo import write_catalogues


@pytest.fixture(scope="session")
def _folder_with_pseudo(tmp_path_factory):
    folder = shutil.copytree(loading.FOLDER, tmp_path_factory.mktemp("pseudo") / "catalogues")
    write_catalogues(folder)
    return folder


@pytest.fixture
def pseudo(_folder_with_pseudo, monkeypatch):
    """Two more languages, added as a translator would: by a file each."""

    def forget():
        loading.codes.cache_clear()
        loading.nearest.cache_clear()

    monkeypatch.setattr(loading, "FOLDER", _folder_with_pseudo)
    forget()
    yield
    forget()
