"""python -m benchmarks [SUITE] [-k WORD]. It exits with 1 if a target is missed."""

import argparse
import os
import sys
from importlib import import_module

SUITES = ("peers", "scaling", "sliders", "commands", "reports", "lite", "hub")

# Before NumPy is imported, here and in every child process.
for library in ("OMP", "OPENBLAS", "MKL"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("suite", nargs="?", choices=SUITES, default="peers")
parser.add_argument("-k", default="", metavar="WORD", help="only the rows whose name holds this")
args = parser.parse_args()
sys.exit(not import_module(f"benchmarks.{args.suite}").run(args.k.lower()))
