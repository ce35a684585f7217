"""See a lesson as `bmeg-eval present` shows it: python -m tests.tools.look NOTEBOOK OUTDIR

Runs `present --check` at 1024 x 768, and joins its screenshots into contact sheets of nine.
"""

import sys
from pathlib import Path

from PIL import Image, ImageOps

from bmeg_eval.course import rehearsal


def contact_sheets(shots, folder):
    for first in range(0, len(shots), 9):
        sheet = Image.new("RGB", (1920, 1440), "grey")
        for at, shot in enumerate(shots[first : first + 9]):
            small = Image.open(shot).resize((636, 476), Image.Resampling.LANCZOS)
            sheet.paste(ImageOps.expand(small, 2, "grey"), (at % 3 * 640, at // 3 * 480))
        sheet.save(folder / f"sheet-{first // 9 + 1}.png", compress_level=1)


def main(notebook, folder):
    status = rehearsal.check([notebook.absolute()], [(1024, 768)], folder, every_slide=True)
    shots = folder / notebook.stem
    for old in shots.glob("sheet-*.png"):
        old.unlink()
    contact_sheets(sorted(shots.glob("slide-*.png")), shots)
    print(f"Slides and contact sheets are in {shots}")
    return status


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
