"""`bmeg-eval report`."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from bmeg_eval._shared.arithmetic import listed

_QUIET_SECONDS = 3  # a quicker run shows no progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options, which are those of `make_report`."""

    def several(flag: str, metavar: str, what: str) -> None:
        add(flag, metavar=metavar, action="append", default=[], help=f"{what}; may be repeated")

    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV, TSV, text or xlsx file, or a folder of masks' folders")
    add("--truth", metavar="COL", required=True, help="the column (or folder) of right answers")
    several("--pred", "COL", "the column (or folder) of a model's answers")
    several("--score", "COL", "a model's probabilities or scores")
    add("--pos-label", metavar="X", help="the class being looked for")
    several("--threshold", "T", "a score of T or more is a positive answer; for each score")
    several("--by", "COL", "also score each sub-group, such as each sex")
    add("--group", metavar="COL", help="each row's patient, if a patient has several rows")
    tasks = ["classification", "clustering", "regression", "segmentation"]
    add("--task", choices=tasks, default=tasks[0], help="default: classification")
    add = parser.add_argument_group("what to write").add_argument
    several("--out", "FILE", "the page (.html), or the tables (.csv, .xlsx, .md, .tex)")
    add("--figures", metavar="FOLDER", help="save each figure there, as SVG and PDF")
    add("--json", action="store_true", help="print only JSON")
    add = parser.add_argument_group("reading the file").add_argument
    several("--missing", "X", "a text (or a mask's label) that means no value")
    add("--keep-case", action="store_true", help="keep labels such as Aa and AA apart")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", metavar="MARK", choices=[".", ","], help="the decimal mark: '.' or ','")
    add("--encoding", metavar="NAME", help="if it is not UTF-8: cp1252, gbk, big5, ...")
    add = parser.add_argument_group("masks").add_argument
    add("--spacing", metavar="MM", nargs="+", help="a voxel's sides, if no header gives them")
    add("--tolerance", metavar="MM", type=float, help="add surface Dice at this distance")


def run(args: argparse.Namespace) -> int:
    """Print or write the report. Bad input raises ValueError or OSError, with a one-line text."""
    from bmeg_eval.report.making import enough_memory, make_report
    from bmeg_eval.report.showing.files import check_destination

    source, options = Path(args.file).expanduser(), dict(vars(args))
    for out in (Path(each).expanduser() for each in args.out):
        if out.exists() and source.exists() and out.samefile(source):
            raise ValueError("--out is the input file. Choose another name, such as report.html.")
        check_destination(out)
    if source.is_dir() and args.task != "segmentation":
        raise ValueError(f"{args.file!r} is a folder. Name a table, or add --task segmentation.")
    for name in ("file", "out", "figures", "json", "run"):
        options.pop(name, None)
    progress = _progress()
    report = make_report(args.file, **options, progress=progress)
    written = [f"Wrote {out}" for out in args.out]
    with enough_memory():
        for done, out in enumerate(args.out):
            progress("Writing", done / len(args.out))
            report.save(out)
        if args.figures is not None:
            saved = report.save_figures(args.figures)
            written.append(f"Wrote {len(saved) // 2} figures to {args.figures}, as SVG and PDF")
            if others := sorted({*Path(args.figures).expanduser().glob("*.svg")} - {*saved}):
                names = listed([path.name for path in others])
                written.append(f"Also there, but not from this run: {names}")
    print(report.to_json() if args.json else "\n".join([str(report), "", *written]).rstrip())
    return 0


def _progress() -> Callable[[str, float], None]:
    """A line every few seconds, on standard error, which suits a terminal and a log alike."""
    last = time.monotonic()

    def show(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last >= _QUIET_SECONDS:
            last = time.monotonic()
            print(step + f" ({share:.0%})" * bool(share) + "...", file=sys.stderr, flush=True)

    return show
