"""What a JupyterHub runs to start a student's server: python -m bmeg_eval.course.on_hub"""

import os
import sys
from pathlib import Path
from urllib.parse import quote

from bmeg_eval._shared.edition import DEFAULT_FOLDER
from bmeg_eval.course import folder

_SETTINGS = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    # Every lesson left open holds a kernel, so give the memory back after an idle hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=3600",
]


def limit_memory() -> None:
    """Hold each process to the hub's `mem_limit`, which the default spawner only announces.

    A cell that asks for more then gets a MemoryError, and its kernel lives on.
    """
    if sys.platform != "win32" and (limit := int(os.environ.get("MEM_LIMIT", 0))):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def main() -> None:
    root = Path.home() / DEFAULT_FOLDER
    try:
        first = folder.prepare(root).lessons[0]
        os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{quote(first.path)}")
    except (ValueError, OSError) as error:  # a student with a full disk must get in to clear it
        print(f"The course in {root} could not be updated. {error}", file=sys.stderr, flush=True)
    os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(root if root.is_dir() else root.parent))
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")
    programs = [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
    os.environ["PATH"] = os.pathsep.join(programs)  # so that a terminal finds `bmeg-eval`
    limit_memory()
    command = [sys.executable, "-m", "jupyterhub.singleuser", *_SETTINGS, *sys.argv[1:]]
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()
