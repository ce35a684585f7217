"""Lesson 06: drag cells between clusters, and see which pairs agree with the truth."""

from collections import Counter
from itertools import combinations

import ipywidgets as widgets

from bmeg_eval.datasets import load_five_cells
from bmeg_eval.metrics.clustering import pair_counts, rand_index
from bmeg_eval.plots.style import BLUE, ORANGE
from bmeg_eval.widgets.handled import Handled
from bmeg_eval.widgets.scene import PAPER, Box, Dot, Grip, Text

__all__ = ["PairGrid"]

_LETTERS = {(True, True): "a", (True, False): "b", (False, True): "c", (False, False): "d"}
_MEANINGS = {"a": "kept together", "b": "wrongly split", "c": "wrongly joined", "d": "kept apart"}
_PRESETS = {
    "The truth": (1, 1, 1, 2, 2),
    "The truth, renamed": (5, 5, 5, 3, 3),
    "All together": (1, 1, 1, 1, 1),
    "All apart": (1, 2, 3, 4, 5),
}
_BIN = 72  # the width of a cluster
_TABLE, _TOP, _WIDE, _TALL = 470, 30, 244, 118


class PairGrid(Handled):
    """Five cells to drag between clusters, and their ten pairs sorted into a, b, c and d."""

    def __init__(self) -> None:
        cells = load_five_cells()
        self.names, self.truth = cells.index.tolist(), cells["actual"].tolist()
        lecture = [cluster + 1 for cluster in cells["predicted"].tolist()]
        self._lectures_letters = self._letters(lecture)
        controls = {
            name: widgets.IntSlider(cluster, min=1, max=5)
            for name, cluster in zip(self.names, lecture, strict=True)
        }
        presets = {k: dict(zip(self.names, v, strict=True)) for k, v in _PRESETS.items()}
        super().__init__(controls, unseen=self.names, presets=presets, height=296)

    def drag(self, grip: str, x: float, y: float) -> None:
        self.controls[grip].value = int(x // _BIN) + 1

    def nudge(self, grip: str, right: int, up: int) -> None:
        self.controls[grip].value += right + up

    def _letters(self, found: list[int]) -> dict[str, str]:
        return {
            f"{self.names[i]},{self.names[j]}": _LETTERS[
                self.truth[i] == self.truth[j], found[i] == found[j]
            ]
            for i, j in combinations(range(len(found)), 2)
        }

    def draw(self, **cluster_of: int) -> str:
        found = [cluster_of[name] for name in self.names]
        letters, before = self._letters(found), self._lectures_letters
        a, b, c, d = pair_counts(self.truth, found)
        self._clusters(found)
        self._table(letters, {"a": a, "b": b, "c": c, "d": d})
        moves = Counter((before[pair], now) for pair, now in letters.items() if now != before[pair])
        changed = ", ".join(
            f"{count} from {old} to {new}" for (old, new), count in sorted(moves.items())
        )
        return (
            f"Rand index = (a + d) / (a + b + c + d) = ({a} + {d}) / ({a} + {b} + {c} + {d}) = "
            f"{rand_index(self.truth, found):.1f}\n"
            + (f"Pairs moved (boxed): {changed}." if moves else "Every pair is as in the lecture.")
        )

    def _clusters(self, found: list[int]) -> None:
        self.marks.append(Text(2.5 * _BIN, 14, "Drag a cell to another cluster"))
        for at in range(5):
            self.marks.append(Box(at * _BIN + 3, _TOP, _BIN - 6, 2 * _TALL))
            self.marks.append(Text((at + 0.5) * _BIN, _TOP + 15, str(at + 1), bold=True))
        for row, (name, kind, cluster) in enumerate(
            zip(self.names, self.truth, found, strict=True)
        ):
            x, y = (cluster - 0.5) * _BIN, _TOP + 50 + 41 * row
            self.marks.append(Dot(x, y, "os"[kind], 19 - kind, (BLUE, ORANGE)[kind], glides=True))
            ink = ("#ffffff", "#000000")[kind]
            self.marks.append(Text(x, y, name, bold=True, colour=ink, glides=True))
            self.grips.append(
                Grip(name, x, y, _BIN - 10, 41, f"cluster {cluster}", (1, cluster, 5))
            )
        self.marks.append(Text(2.5 * _BIN, 283, "Shape shows the true type"))

    def _table(self, letters: dict[str, str], counts: dict[str, int]) -> None:
        for at, side in enumerate(["Same", "Different"]):
            self.marks.append(Text(_TABLE + _WIDE * (at + 0.5), 14, f"{side} cluster{'s' * at}"))
            middle = _TOP + _TALL * (at + 0.5)
            self.marks.append(Text(_TABLE - 8, middle - 11, side, "end"))
            self.marks.append(Text(_TABLE - 8, middle + 11, f"type{'s' * at}", "end"))
        corners = {}
        for at, (letter, count) in enumerate(counts.items()):
            x, y = corners[letter] = _TABLE + _WIDE * (at % 2), _TOP + _TALL * (at // 2)
            agrees = letter in "ad"
            title = f"{'✓' if agrees else '✗'} {letter} = {count}, {_MEANINGS[letter]}"
            self.marks.append(Box(x, y, _WIDE, _TALL, BLUE if agrees else ORANGE))
            self.marks.append(Text(x + 8, y + 18, title, "start"))
        seated = Counter[bool]()  # each pair keeps one seat, in whichever cell of its row
        for pair, letter in letters.items():
            line, seat = divmod(seated[letter in "ab"], 3)
            seated[letter in "ab"] += 1
            x, y = corners[letter][0] + 43 + 79 * seat, corners[letter][1] + 56 + 36 * line
            edge = 2.5 if letter != self._lectures_letters[pair] else 0
            self.marks.append(Box(x - 36, y - 14, 72, 28, PAPER, edge, glides=True))
            self.marks.append(Text(x, y, pair, glides=True))
