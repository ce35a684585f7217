"""Start JupyterLab on loopback, with its token on and nothing fetched from the network."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_PATIENCE = 240  # seconds to start or stop
_SETTINGS = {
    "ServerApp.ip": "127.0.0.1",
    "ServerApp.allow_root": True,  # the only user that many containers have
    "LabApp.news_url": None,
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
}


def accept_jupyter_flags(parser: argparse.ArgumentParser) -> None:
    """Have the flags that this command does not know collected as `jupyter_flags`."""
    parser.set_defaults(jupyter_flags=[])
    parser.epilog = "Jupyter's own flags go last, such as --no-browser --port 8890."


def arguments(settings: Mapping[str, object], flags: Sequence[str]) -> list[str]:
    """Jupyter's command line. It refuses a setting given twice, so ours yield to the user's."""

    def trait(flag: str) -> str:
        name = flag.lstrip("-").partition("=")[0].rpartition(".")[2].replace("-", "_")
        return "root_dir" if name == "notebook_dir" else name

    taken = {trait(flag) for flag in flags if flag.startswith("--")}
    ours = {**_SETTINGS, **settings}
    return [*(f"--{key}={value}" for key, value in ours.items() if trait(key) not in taken), *flags]


def serve(
    settings: Mapping[str, object], flags: Sequence[str], routes: Sequence[tuple[Any, ...]] = ()
) -> None:
    """Run JupyterLab, with any further `routes`, until the user stops it."""
    # A "python3" kernel that the user once registered elsewhere would not have this package.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    from jupyterlab.labapp import LabApp

    app = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        arguments(settings, flags), tornado_settings={"page_config_hook": _without_news}
    )
    app.web_app.add_handlers(".*$", [(app.base_url + path, *rest) for path, *rest in routes])
    app.start()


@contextmanager
def running(
    *words: object, command: Sequence[str] = (sys.executable, "-m", "bmeg_eval"), **options: Any
) -> Iterator[str]:
    """Run a command that serves, in the background. Yield its address, token and all."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        # The user's own Jupyter settings could move the server, or swap its token for a password.
        options["env"] = {**os.environ, "JUPYTER_CONFIG_DIR": scratch, **options.get("env", {})}
        words = (*command, *words, "--no-browser", "--port", 0)
        with log.open("wb") as output:
            process = subprocess.Popen(
                list(map(str, words)),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **options,
            )
        try:
            deadline = time.monotonic() + _PATIENCE
            while True:
                ended = process.poll() is not None or time.monotonic() > deadline
                printed = log.read_text(encoding="utf-8", errors="replace")
                if address := re.search(r"(http://127\.0\.0\.1:[1-9]\S+token=\w+)\s", printed):
                    break
                if ended:
                    raise OSError(f"Jupyter did not start. {printed[-1000:]}")
                time.sleep(0.1)
            yield address[1]
        finally:
            process.terminate()
            process.wait(_PATIENCE)


def _without_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Otherwise a box that offers Jupyter's news covers a corner of the first lesson."""
    news = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), news]}
