import pytest

from bmeg_eval.practice import registry, session


@pytest.fixture(autouse=True)
def fresh_folder_and_kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session, "_kernel", session._Kernel())
    monkeypatch.setattr(registry, "_added", {})
    for name in ("BMEG_EVAL_STUDENT", "JUPYTERHUB_USER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BMEG_EVAL_SECRET_FILE", str(tmp_path / "secret"))
