"""Start a `bmeg-eval` server as a user would, and open Chromium on it."""

import re
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bmeg_eval.course.server import running

COMMAND = (sys.executable, "-m", "bmeg_eval")
PATIENCE = 240  # seconds; only a failure waits this long


@contextmanager
def serving(*words, command=COMMAND, cwd=None, env=None):
    """Yield the address that the command prints, token and all."""
    with tempfile.TemporaryDirectory() as scratch:
        private = {name: str(Path(scratch, name)) for name in ("JUPYTER_DATA_DIR", "IPYTHONDIR")}
        with running(*words, command=command, cwd=cwd, env={**private, **(env or {})}) as address:
            yield address


@contextmanager
def chromium(**options):
    """Yield a 1280 x 720 page. Its `outside` lists the requests that were kept from the network."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        context = browser.new_context(viewport={"width": 1280, "height": 720}, **options)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.outside = []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        yield page
        browser.close()
