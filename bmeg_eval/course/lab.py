"""`bmeg-eval lab`: bring the work folder up to date, and open its first lesson."""

import argparse
from urllib.parse import quote

from bmeg_eval.course import folder, server
from bmeg_eval.course.lessons import work_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    folder.add_arguments(parser)
    server.accept_jupyter_flags(parser)


def run(args: argparse.Namespace) -> int:
    root = work_folder(args.folder)
    first = folder.prepare(root, args.instructor).lessons[0]
    settings = {"ServerApp.root_dir": root, "LabApp.default_url": f"/lab/tree/{quote(first.path)}"}
    server.serve(settings, args.jupyter_flags)
    return 0
