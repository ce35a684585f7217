"""Run tests on Windows Python under Wine: python -m tests.tools.wine FOLDER [PYTEST ARGS]

It needs wine, micromamba and uv. FOLDER keeps the Windows environment between runs.
"""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"
# Wine 8 lacks a system call that later builds of this make on import.
FOR_WINE = "rpds-py==0.18.0"


def run(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, cwd=CHECKOUT, **options)


def prepare(folder, env):
    windows, libraries = folder / "python", folder / "python/Lib/site-packages"
    if not (windows / "python.exe").exists():
        channel = ("--override-channels", "--channel", "conda-forge")
        create = ("micromamba", "create", "-qy", "--platform", "win-64", *channel)
        run(*create, "--prefix", windows, f"python={PYTHON}")
        run("wine", "winecfg", "-v", "win10", env=env)
    (folder / "overrides.txt").write_text(FOR_WINE, encoding="utf-8")
    target = ("--python-platform", "windows", "--python-version", PYTHON, "--target", libraries)
    wanted = ("-e", ".", "--group", "dev", "--overrides", folder / "overrides.txt")
    run("uv", "pip", "install", "-q", *target, *wanted)
    return windows / "python.exe"


def main(folder, *arguments):
    folder = Path(folder).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    env = os.environ | {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b",
        "PYTHONPATH": f"Z:{CHECKOUT}",
    }
    python = prepare(folder, env)
    command = ["wine", python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    # Wine's console cannot be a file, so the output goes through a pipe.
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=CHECKOUT, env=env, **pipes) as tests:
        for line in tests.stdout:
            print(line.decode("cp1252", "replace").rstrip(), flush=True)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
