"""People on a height and weight chart, for seeing who is near whom."""

import pandas as pd
from matplotlib.axes import Axes

from bmeg_eval.plots.style import BLUE, ORANGE, as_text, fit_fonts

__all__ = ["plot_people"]

_LOOKS = {"M": ("s", BLUE), "F": ("o", ORANGE)}


def plot_people(ax: Axes, people: pd.DataFrame) -> Axes:
    """Draw `height_m` against `weight_kg`, marked by `sex`. A few people are also named."""
    few = len(people) <= 10
    for sex, (marker, colour) in _LOOKS.items():
        group = people[people["sex"] == sex]
        x, y = group["height_m"], group["weight_kg"]
        ax.plot(x, y, marker, color=colour, markersize=12 if few else 4, label=sex)
    unknown = people[people["sex"].isna()]
    ax.plot(unknown["height_m"], unknown["weight_kg"], "k*", markersize=16)
    for name, person in people.iterrows() if few else ():
        text = f"{as_text(name)} ({person['sex'] if person['sex'] in _LOOKS else '?'})"
        place = (person["height_m"], person["weight_kg"])
        ax.annotate(text, place, (12, -14), textcoords="offset points")
    ax.set(xlabel="Height (m)", ylabel="Weight (kg)")
    ax.margins(0.22 if few else 0.03)
    fit_fonts(ax)
    return ax
