"""Run hub/jupyterhub_config.py on loopback, and sign in to it as students.

It needs Linux, with jupyterhub and configurable-http-proxy. A shared password and scratch homes
stand in for the machine's accounts.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import requests
import websocket

CONFIG = Path(__file__).resolve().parents[2] / "hub" / "jupyterhub_config.py"
LESSON = "notebooks/02_imbalance_and_context.ipynb"
PASSWORD = secrets.token_hex()
PATIENCE = 400  # seconds


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


def until(ready):
    deadline = time.monotonic() + PATIENCE
    while not ready():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.5)


def new_browser():
    browser = requests.Session()
    browser.trust_env = False
    return browser


def answers(url):
    try:
        return new_browser().get(url).ok
    except requests.ConnectionError:
        return False


@contextmanager
def running_hub(folder, address, settings=()):
    """Yield the hub's process. `folder` holds its students.txt, its database and `homes/`."""
    shutil.copy(CONFIG, folder)
    stand_ins = {
        "JupyterHub.bind_url": address,
        "JupyterHub.hub_bind_url": free_address(),
        "ConfigurableHTTPProxy.api_url": free_address(),
        "JupyterHub.authenticator_class": "dummy",
        "DummyAuthenticator.password": PASSWORD,
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": f"{folder}/homes/{{username}}",
        "Spawner.env_keep": ["PATH", "PYTHONPATH"],
        "Spawner.args": ["--allow-root"] * (os.geteuid() == 0),
        **dict(settings),
    }
    with (folder / CONFIG.name).open("a", encoding="utf-8") as config:
        config.writelines(f"c.{key} = {value!r}\n" for key, value in stand_ins.items())
    process = subprocess.Popen([sys.executable, "-m", "jupyterhub", "--log-level=WARN"], cwd=folder)
    try:
        until(lambda: process.poll() is not None or answers(f"{address}/hub/login"))
        assert process.poll() is None, "the hub did not start"
        yield process
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Student:
    """A browser that has tried to sign in. `reply` is what the hub said."""

    def __init__(self, hub, name):
        self.hub, self.name, self.browser = hub, name, new_browser()
        self.browser.get(f"{hub}/hub/login")
        form = {"username": name, "password": PASSWORD, "_xsrf": self.browser.cookies["_xsrf"]}
        self.reply = self.browser.post(f"{hub}/hub/login", data=form, allow_redirects=False)

    def open_lesson(self):
        """Start the server and a kernel, and return the lesson's code."""
        browser, home = self.browser, f"/user/{self.name}/"
        until(lambda: f"{home}lab/tree/notebooks/00_" in browser.get(f"{self.hub}/hub/").url)
        browser.headers["X-XSRFToken"] = browser.cookies.get("_xsrf", path=home)
        api = f"{self.hub}{home}api"
        session = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = browser.post(f"{api}/sessions", json=session).json()["kernel"]["id"]
        url = f"{api}/kernels/{kernel}/channels"
        headers = dict(browser.prepare_request(requests.Request("GET", url)).headers)
        self.channel = websocket.create_connection(
            url.replace("http", "ws", 1), PATIENCE, header=headers, http_no_proxy=["127.0.0.1"]
        )
        cells = browser.get(f"{api}/contents/{LESSON}").json()["content"]["cells"]
        return [cell["source"] for cell in cells if cell["cell_type"] == "code"]

    def run(self, code):
        """The name of the error that the code raises, if it does."""
        header = {"msg_id": secrets.token_hex(), "msg_type": "execute_request", "version": "5.3"}
        request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        content = {"code": code, "silent": False, "stop_on_error": False}
        self.channel.send(json.dumps({**request, "content": content}))
        reply = {}
        while reply.get("msg_type") != "execute_reply":
            received = self.channel.recv()
            reply = json.loads(received) if isinstance(received, str) else {}
        return reply["content"].get("ename")

    def study(self):
        for code in self.open_lesson():
            assert self.run(code) is None, code
