"""Print HTML to PDF with the Chrome, Edge or Chromium that the computer already has."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_PATIENCE = 180  # seconds for one file


def find_browser() -> str | None:
    return next(filter(None, (shutil.which(os.path.expandvars(name)) for name in _BROWSERS)), None)


def _for_paper(page: Path) -> bytes:
    """A browser would turn a link to another file into the address of this very disk."""
    soup = BeautifulSoup(page.read_bytes(), "html.parser")
    for link in soup.select("a[href]"):
        if not str(link["href"]).lower().startswith(("#", "http:", "https:", "mailto:")):
            link.unwrap()
    for picture in soup.select("img[src]"):
        picture["src"] = urljoin(page.absolute().as_uri(), str(picture["src"]))
    return soup.encode("utf-8")


def pdf_of(page: Path, browser: str) -> bytes:
    """The page, as the browser prints it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy, printed = Path(scratch, "page.html"), Path(scratch, "printed.pdf")
        copy.write_bytes(_for_paper(page))
        flags = ["--headless", "--disable-gpu", "--no-pdf-header-footer"]
        flags += [f"--user-data-dir={scratch}", f"--print-to-pdf={printed}"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium does not start as root without it
        try:
            command = [browser, *flags, copy.as_uri()]
            subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=True)
            return printed.read_bytes()
        except (subprocess.SubprocessError, FileNotFoundError) as error:
            raise OSError(
                f"{browser} could not print {page}. Add --no-pdf, and print it from a browser."
            ) from error
