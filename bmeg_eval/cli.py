"""The `bmeg-eval` command. It only dispatches, and imports nothing that the command won't use."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from bmeg_eval import __version__
from bmeg_eval._display.console import STAND_INS

_COMMANDS = {
    "lab": ("course.lab", "open the course in JupyterLab"),
    "init": ("course.folder", "copy the course into a work folder, or update the copy"),
    "present": ("course.present", "show a lesson as live slides"),
    "export": ("course.export", "write handouts, a formula sheet and a quiz"),
    "report": ("report.command", "evaluate your own predictions"),
    "grade": ("teaching.command", "grade a class's answers"),
    "quiz": ("course.quiz", "write a quiz for paper, Moodle, Canvas or Blackboard"),
    "edition": ("course.edition", "check your own edition, and build the file to hand out"),
    "lite": ("course.lite", "build the course as a site that runs in the browser"),
    "store": ("course.store", "run notebooks, and store their outputs"),
    "exercises": ("course.exercises", "make an exercise notebook from your questions"),
}


def _split_at_first_flag(
    words: list[str], options: argparse.ArgumentParser
) -> tuple[list[str], list[str]]:
    """Ours, then Jupyter's. Left to argparse, the 8890 of `--port 8890` would be the folder."""
    for at, word in enumerate(words):
        if word.startswith("-") and word.partition("=")[0] not in options._option_string_actions:
            return words[:at], [flag for flag in words[at:] if flag != "--"]
    return words, []


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=STAND_INS)  # a letter that it lacks must not stop the work
    parser = argparse.ArgumentParser(
        prog="bmeg-eval",
        description="A course on evaluating classifiers and clusterings. Start with: bmeg-eval lab",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        options = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            command = import_module(f"bmeg_eval.{module}")
            command.add_arguments(options)
            options.set_defaults(run=command.run)
            if options.get_default("jupyter_flags") is not None:
                words, flags = _split_at_first_flag(words, options)
                options.set_defaults(jupyter_flags=flags)
    args = parser.parse_args(words)
    if "run" not in args:
        parser.print_help()
        return 0
    try:
        return int(args.run(args))
    except (ValueError, OSError) as error:
        print(f"bmeg-eval {words[0]}:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
