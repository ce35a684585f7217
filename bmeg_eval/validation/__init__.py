"""Estimating how a model will do on samples that it has not seen."""

from bmeg_eval.validation.bootstrapping import BootstrapResult, bootstrap, paired_bootstrap
from bmeg_eval.validation.cross_validation import cross_validate
from bmeg_eval.validation.fold_results import CrossValidation
from bmeg_eval.validation.intervals.estimate import METHODS, Estimate
from bmeg_eval.validation.intervals.study import Study, mean_difference, mean_interval
from bmeg_eval.validation.learning import LearningCurve, learning_curve
from bmeg_eval.validation.neighbours import KChoice, choose_k
from bmeg_eval.validation.nested import NestedCrossValidation, nested_cross_validate
from bmeg_eval.validation.proportions import Interval, McNemarResult, mcnemar, wilson_interval
from bmeg_eval.validation.scoring import scorer
from bmeg_eval.validation.significance import (
    PermutationResult,
    TTestResult,
    corrected_t_test,
    permutation_test,
)
from bmeg_eval.validation.splits import (
    Folds,
    grouped_folds,
    hold_out,
    leave_one_out,
    n_fold,
    stratified_folds,
)
from bmeg_eval.validation.two_aucs import DeLongResult, delong

__all__ = [
    "METHODS",
    "BootstrapResult",
    "CrossValidation",
    "DeLongResult",
    "Estimate",
    "Folds",
    "Interval",
    "KChoice",
    "LearningCurve",
    "McNemarResult",
    "NestedCrossValidation",
    "PermutationResult",
    "Study",
    "TTestResult",
    "bootstrap",
    "choose_k",
    "corrected_t_test",
    "cross_validate",
    "delong",
    "grouped_folds",
    "hold_out",
    "learning_curve",
    "leave_one_out",
    "mcnemar",
    "mean_difference",
    "mean_interval",
    "n_fold",
    "nested_cross_validate",
    "paired_bootstrap",
    "permutation_test",
    "scorer",
    "stratified_folds",
    "wilson_interval",
]
