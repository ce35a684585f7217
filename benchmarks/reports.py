"""`bmeg-eval report` as a whole process, on simulated files: long, wide, and of many models."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nibabel
import numpy as np
import pandas as pd

from benchmarks import simulated
from benchmarks.measuring import MEASURED, header, row

NAMES = np.array(["No", "Yes"], dtype=object)
TABLE = ["rows.csv", "--truth", "truth", "--pos-label", "Yes"]


def labels_and_score(folder, rows, unused=0):
    truth, score = simulated.scores(rows)
    table = {"truth": NAMES[truth], "a": NAMES[1 * (score > 0.5)], "b": NAMES[1 * (score > 1)]}
    table |= {"score": score.round(4)} | {f"x{at}": score.round(4) for at in range(unused)}
    pd.DataFrame(table).to_csv(folder / "rows.csv", index=False)
    return [*TABLE, "--pred", "a", "--pred", "b", "--score", "score"]


def risks(folder, rows, models):
    truth, _ = simulated.scores(rows)
    noise = np.random.default_rng(1).normal(size=(models, rows))
    table = {
        f"m{at}": (1 / (1 + np.exp(1 - truth - each))).round(6) for at, each in enumerate(noise)
    }
    pd.DataFrame({"truth": NAMES[truth], **table}).to_csv(folder / "rows.csv", index=False)
    return [*TABLE, *(word for name in table for word in ("--score", name))]


def volumes(folder, cases):
    """A ball and a shifted ball, in a CT scan's grid."""
    x, y, z = np.ogrid[:512, :512, :100]
    for name, centre in (("truth", 250), ("model", 254)):
        ball = (x - centre) ** 2 + (y - 250) ** 2 + (3 * (z - 50)) ** 2 < 70**2
        image = nibabel.Nifti1Image(ball.astype(np.uint8), np.diag([0.8, 0.8, 2.4, 1]))
        (folder / name).mkdir()
        for case in range(cases):
            nibabel.save(image, folder / name / f"{case}.nii.gz")
    return [".", "--task", "segmentation", "--truth", "truth", "--pred", "model"]


JOBS = {
    "1e6 rows, two models and a score": (labels_and_score, 10**6),
    "1e6 rows, the same with 40 unused columns": (labels_and_score, 10**6, 40),
    "1e7 rows, two models and a score": (labels_and_score, 10**7),
    "1e6 rows, two risks": (risks, 10**6, 2),
    "2,000 rows, 8 risks": (risks, 2000, 8),
    "2,000 rows, 20 risks": (risks, 2000, 20),
    "5 cases of 512 x 512 x 100 voxels": (volumes, 5),
    "20 cases of 512 x 512 x 100 voxels": (volumes, 20),
}


def run(word):
    header("`bmeg-eval report --out report.html`", "Files, MB", "CPU seconds", "Peak MB")
    for name, (prepare, *sizes) in JOBS.items():
        if word in name.lower():
            with tempfile.TemporaryDirectory() as folder:
                words = ["report", *prepare(Path(folder), *sizes), "--out", "report.html"]
                size = sum(path.stat().st_size for path in Path(folder).rglob("*.*")) / 1e6
                before = sum(os.times()[2:4])
                command = [sys.executable, "-c", MEASURED, *words]
                done = subprocess.run(command, cwd=folder, capture_output=True)
                assert not done.returncode, done.stderr
                row(name, size, sum(os.times()[2:4]) - before, int(done.stdout.split()[-1]) / 1000)
    return True
