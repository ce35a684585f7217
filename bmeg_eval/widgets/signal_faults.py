"""Lesson 13: which faults in a copy of a signal does each metric notice?"""

from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.signal import welch

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.datasets import load_eeg
from bmeg_eval.metrics.signals import (
    cosine_similarity,
    euclidean_distance,
    hellinger_distance,
    itakura_saito_distance,
    pearson_correlation,
)
from bmeg_eval.plots.style import BLUE, RED
from bmeg_eval.widgets.panel import Panel

__all__ = ["SignalFaults"]

_HERTZ = 80
_FAULTLESS = {"delay": 0, "offset": 0.0, "gain": 1.0, "noise": 0.0}
_PRESETS = {
    "Exact copy": _FAULTLESS,
    "Late": {**_FAULTLESS, "delay": 4},
    "Raised": {**_FAULTLESS, "offset": 2.0},
    "Leads swapped": {**_FAULTLESS, "gain": -1.0},
    "Faint hiss": {**_FAULTLESS, "noise": 0.3},
    "Flat line": {**_FAULTLESS, "gain": 0.0},
}
_COPY: dict[str, Any] = {"color": RED, "linestyle": (0, (3, 1)), "linewidth": 1.6}


class SignalFaults(Panel):
    """A real EEG trace and a faulty copy, with the power spectrum of each."""

    def __init__(self) -> None:
        trace = load_eeg()["pg3"]
        self.time, self.original = trace.index.to_numpy(), trace.to_numpy()
        self.hiss = np.random.default_rng(0).normal(size=len(trace))
        self.frequency, self.power = _spectrum(self.original)
        tenths = {"step": 0.1, "readout_format": ".1f"}
        controls = {
            "delay": widgets.IntSlider(0, max=16, description="Shift in time (samples)"),
            "offset": widgets.FloatSlider(0, min=-3, max=3, description="Shift in level", **tenths),
            "gain": widgets.FloatSlider(2, min=-2, max=2, description="Scale (gain)", **tenths),
            "noise": widgets.FloatSlider(0, max=2, description="Noise (simulated)", **tenths),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 2.7))

    def build(self, figure: Figure) -> None:
        self.traces, self.spectra = figure.subplots(1, 2, width_ratios=[5, 2])
        self.traces.plot(self.time, self.original, color=BLUE, label="original")
        self.traces.plot([], [], label="copy", **_COPY)
        self.traces.legend(loc="upper left", ncols=2, borderaxespad=0)
        self.traces.set(xlim=(6, 10), ylim=(-14, 14), ylabel="Signal")
        self.traces.set_xlabel("Time (s); all 10 s are scored")
        self.spectra.semilogy(self.frequency, self.power, color=BLUE)
        self.spectra.set(xlabel="Frequency (Hz)", ylabel="Power", xlim=(0, 40), ylim=(1e-6, 3))

    def draw(self, delay: int, offset: float, gain: float, noise: float) -> str:
        # Rounded, since a slider's steps of 0.1 can miss 0 by a hair.
        p = self.original
        q = round(gain, 6) * np.roll(p, delay) + round(offset, 6) + round(noise, 6) * self.hiss
        self.traces.add_line(Line2D(self.time, q, **_COPY))
        flat = "undefined: the copy is flat"
        cosine = f"{cosine_similarity(p, q):z.2f}" if q.any() else flat
        pearson = hellinger = itakura = flat
        if q.min() < q.max():
            _, power = _spectrum(q)
            self.spectra.add_line(Line2D(self.frequency, power, **_COPY))
            pearson = f"{pearson_correlation(p, q):z.2f}"
            hellinger = f"{hellinger_distance(self.power, power):.2f}"
            itakura = f"{itakura_saito_distance(self.power, power):.2f}"
        return (
            f"Traces:  Euclidean distance  (best 0)  {euclidean_distance(p, q):.1f}\n"
            f"         cosine similarity   (best 1)  {cosine}\n"
            f"         Pearson correlation (best 1)  {pearson}\n"
            f"Spectra: Hellinger distance  (best 0)  {hellinger}\n"
            f"         Itakura-Saito       (best 0)  {itakura}"
        )


def _spectrum(trace: Floats) -> tuple[Floats, Floats]:
    """The power at each whole frequency from 1 Hz up."""
    frequency, power = welch(trace, _HERTZ, nperseg=_HERTZ)
    return frequency[1:], power[1:]
