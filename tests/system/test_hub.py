"""hub/, run by the real JupyterHub. Accounts, systemd and Kubernetes are stand-ins."""

import asyncio
import csv
import getpass
import os
import secrets
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bmeg_eval.cli import main

pytest.importorskip("jupyterhub")

import yaml
from jupyterhub.app import JupyterHub
from tornado.web import HTTPError
from traitlets.config import Config, PyFileConfigLoader

from tests.tools.hub import CONFIG, Student, free_address, new_browser, running_hub

pytestmark = [pytest.mark.system, pytest.mark.skipif(sys.platform != "linux", reason="Linux only")]
needs_proxy = pytest.mark.skipif(
    not shutil.which("configurable-http-proxy"), reason="npm install -g configurable-http-proxy"
)
ANSWER = "from bmeg_eval.practice import check; check('people.accuracy', 0.75)"
RUNAWAY = (
    "import numpy\nhoard = [numpy.empty(10**8, 'uint8') for _ in range(40)]"  # 4 GB, untouched
)


@needs_proxy
def test_a_term_on_the_hub(tmp_path):
    hub, class_list = free_address(), tmp_path / "students.txt"
    class_list.write_bytes("S1\r\ns2\r\n\r\ns3\r\n".encode("utf-16"))  # as Windows saves it
    with running_hub(tmp_path, hub):
        assert Student(hub, "visitor").reply.status_code == 403
        first, leaver = Student(hub, "s1"), Student(hub, "s2")
        assert leaver.reply.status_code == 302
        first.study()
        assert first.run(RUNAWAY) == "MemoryError"
        assert first.run(ANSWER) is None
        assert leaver.browser.get(f"{hub}/user/s1/api/contents").status_code == 403

    grades = tmp_path / "grades.csv"
    words = ["--homes", tmp_path / "homes", "--roster", class_list, "--out", grades]
    assert main(["grade", *map(str, words)]) == 0
    rows = csv.DictReader(grades.read_text(encoding="utf-8-sig").splitlines())
    scores = {row["student"].lower(): float(row["score"]) for row in rows}
    assert scores == {"s1": 1, "s2": 0, "s3": 0}

    class_list.write_text("s1\ns3", encoding="utf-8")
    with running_hub(tmp_path, hub):
        assert Student(hub, "s1").reply.status_code == 302
        assert Student(hub, "s2").reply.status_code == 403
        assert "not on the class list" in leaver.browser.get(f"{hub}/hub/spawn").text
        assert not (tmp_path / "homes/s2").exists()


@needs_proxy
def test_a_class_can_start_at_once(tmp_path):
    """JupyterHub's default turns away all but 100."""
    count = int(os.environ.get("BMEG_EVAL_HUB_CLASS", 110))
    hub, names, token = free_address(), [f"s{n}" for n in range(count)], secrets.token_hex()
    (tmp_path / "students.txt").write_text("\n".join(names), encoding="utf-8")
    settings = {
        "Spawner.cmd": ["sleep", "500"],  # servers that are all still starting
        "Spawner.args": [],
        "JupyterHub.tornado_settings": {"slow_spawn_timeout": 0},
        "JupyterHub.services": [{"name": "bell", "api_token": token}],
        "JupyterHub.load_roles": [{"name": "bell", "scopes": ["servers"], "services": ["bell"]}],
    }
    bell = new_browser()
    bell.headers["Authorization"] = f"token {token}"
    with running_hub(tmp_path, hub, settings):
        replies = [bell.post(f"{hub}/hub/api/users/{name}/server").status_code for name in names]
    assert replies == [202] * count


def test_systemd_is_asked_to_limit_all_of_a_students_processes(tmp_path, monkeypatch):
    systemd = pytest.importorskip("systemdspawner.systemd")
    asked = {}

    async def start(unit, **options):
        asked.update(options)

    async def running(unit):
        return bool(asked)

    is_dir = Path.is_dir
    monkeypatch.setattr(Path, "is_dir", lambda at: at == Path("/run/systemd/system") or is_dir(at))
    monkeypatch.setattr(systemd, "start_transient_service", start)
    monkeypatch.setattr(systemd, "service_running", running)
    monkeypatch.setattr(systemd, "service_failed", running)
    monkeypatch.setattr(systemd, "get_systemd_version", lambda: 255)
    (tmp_path / "students.txt").write_text("s1", encoding="utf-8")
    config = PyFileConfigLoader(shutil.copy(CONFIG, tmp_path)).load_config()
    user = SimpleNamespace(name=getpass.getuser(), id=1)
    spawner = JupyterHub(config=config).spawner_class(config=config, user=user)
    monkeypatch.setattr(spawner, "get_env", dict)  # which would need a running hub
    asyncio.run(spawner.start())
    assert asked["properties"]["MemoryMax"] == 2 * 1024**3
    assert asked["cmd"][-1] == "bmeg_eval.course.on_hub"


def test_the_kubernetes_values_let_in_only_the_class():
    """The chart hands `hub.config` to JupyterHub as it is, and then runs `hub.extraConfig`."""
    values = yaml.safe_load((CONFIG.parent / "kubernetes/values.yaml").read_bytes())["hub"]
    config = Config(values["config"])
    exec(values["extraConfig"]["class-list"], {"c": config})
    assert JupyterHub(config=config).authenticator_class.__name__ == "NullAuthenticator"

    config.JupyterHub.authenticator_class = "dummy"
    config.Authenticator.allowed_users = ["1155001"]
    gate = JupyterHub(config=config).authenticator_class(config=config)
    gate.add_user(SimpleNamespace(name="leaver"))  # as for everyone in the hub's database

    def signs_in(name):
        return bool(asyncio.run(gate.get_authenticated_user(None, {"username": name})))

    assert [signs_in(name) for name in ("1155001", "leaver", "visitor")] == [True, False, False]
    spawner = SimpleNamespace(user=SimpleNamespace(name="leaver"), authenticator=gate)
    with pytest.raises(HTTPError, match="Not on the class list"):
        config.Spawner.pre_spawn_hook(spawner)
