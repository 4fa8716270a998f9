import pytest

from tests.pi.fakes import Programs


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    programs = Programs(tmp_path / "programs")
    monkeypatch.setenv("PATH", programs.path)
    return programs
