"""The metrics, one sub-package per family.

Every metric takes the truth first and the prediction second, and returns a fraction, not a
percentage. Where it has no value (0/0) it returns NaN and warns with the cause.
"""

from bmeg_eval._shared.arithmetic import UndefinedMetricWarning
from bmeg_eval._shared.inputs import InputWarning

__all__ = ["InputWarning", "UndefinedMetricWarning"]
