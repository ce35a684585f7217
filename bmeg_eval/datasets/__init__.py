"""The course's data, and readers for your own.

Each `load_` call returns a fresh copy; `data/README.md` has sources and licences.
"""

from bmeg_eval.datasets._expression import BloodCells, Leukaemia, load_blood_cells, load_leukaemia
from bmeg_eval.datasets._lecture import (
    load_five_cells,
    load_method_predictions,
    load_people,
    load_screening,
    load_six_classes,
)
from bmeg_eval.datasets._nodules import Nodule, load_nodule_ratings, load_nodules
from bmeg_eval.datasets._tables import load_eeg, load_nhanes, load_ratings, load_speech, load_wilms
from bmeg_eval.datasets._text import TextOutputs, load_text_outputs
from bmeg_eval.reading.tables import read_expression, read_table

__all__ = [
    "BloodCells",
    "Leukaemia",
    "Nodule",
    "TextOutputs",
    "load_blood_cells",
    "load_eeg",
    "load_five_cells",
    "load_leukaemia",
    "load_method_predictions",
    "load_nhanes",
    "load_nodule_ratings",
    "load_nodules",
    "load_people",
    "load_ratings",
    "load_screening",
    "load_six_classes",
    "load_speech",
    "load_text_outputs",
    "load_wilms",
    "read_expression",
    "read_table",
]
