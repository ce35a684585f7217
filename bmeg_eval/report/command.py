"""`bmeg-eval report`."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options, which are those of `make_report`."""
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV, TSV, text or xlsx file with one row per sample")
    add("--truth", metavar="COL", required=True, help="the column of right answers")
    for option, what in (("--pred", "a model's answers"), ("--score", "probabilities or scores")):
        add(option, metavar="COL", action="append", default=[], help=f"{what}; may be repeated")
    add("--pos-label", metavar="X", help="the class being looked for")
    add("--group", metavar="COL", help="each row's patient, if a patient has several rows")
    add(
        "--task",
        choices=["classification", "clustering", "regression"],
        default="classification",
        help="default: classification",
    )
    add("--out", metavar="PAGE.html", help="write the report as one self-contained page")
    add("--json", action="store_true", help="print only JSON")
    add = parser.add_argument_group("reading the file").add_argument
    add("--missing", metavar="X", action="append", default=[], help="a text that means no value")
    add("--keep-case", action="store_true", help="keep labels such as Aa and AA apart")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", metavar="MARK", choices=[".", ","], help="the decimal mark: '.' or ','")


def run(args: argparse.Namespace) -> int:
    """Print or write the report. Bad input raises ValueError or OSError, with a one-line text."""
    from bmeg_eval.report._page import check_destination
    from bmeg_eval.report.making import make_report

    if args.out is not None:
        out, source = Path(args.out).expanduser(), Path(args.file).expanduser()
        if out.exists() and source.exists() and out.samefile(source):
            raise ValueError("--out is the input file. Choose another name, such as report.html.")
        check_destination(out)
    names = [
        "truth",
        "pred",
        "score",
        "pos_label",
        "group",
        "task",
        "missing",
        "keep_case",
        "sheet",
        "decimal",
    ]
    report = make_report(args.file, **{name: getattr(args, name) for name in names})
    if args.out is not None:
        report.save(args.out)
    if args.json:
        print(report.to_json())
    else:
        print(str(report) if args.out is None else f"{report}\n\nWrote {args.out}")
    return 0
