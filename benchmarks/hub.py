"""Each student's memory on a hub, once five have signed in together and run a lesson."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.measuring import header, row
from tests.tools.hub import Student, free_address, running_hub

NAMES = [f"student{number}" for number in range(1, 6)]


def run(_):
    header("Student", "Server, MB", "Kernel, MB")
    with tempfile.TemporaryDirectory() as folder:
        address = free_address()
        Path(folder, "students.txt").write_text("\n".join(NAMES), encoding="utf-8")
        with running_hub(Path(folder), address) as hub, ThreadPoolExecutor(len(NAMES)) as pool:
            list(pool.map(lambda name: Student(address, name).study(), NAMES))
            for server in psutil.Process(hub.pid).children():
                if name := server.environ().get("JUPYTERHUB_USER"):
                    # Proportional set size counts a library that students share only once in all.
                    parts = [server, *server.children(recursive=True)]
                    sizes = [part.memory_full_info().pss / 1e6 for part in parts]
                    row(name, sizes[0], sum(sizes[1:]))
    return True
