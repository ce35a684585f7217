"""One command on a diabetes model, and every number of its output against other software.

Values, Wilson's intervals, McNemar's test and DeLong's test must agree to the last printed digit.
No other package has the remaining interval methods, so their limits must lie close to those of
SciPy's bootstrap or of statsmodels' logistic regression.
"""

import contextlib
import io
import json
import re
import shutil
import subprocess
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.special import logit
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from bmeg_eval import __version__
from bmeg_eval.cli import main
from bmeg_eval.datasets import load_nhanes
from tests.report import reading_back
from tests.report.reading_back import numbers

THRESHOLDS = {"plain": 0.15, "weighted": 0.5}
PRINTED = {"abs": 5.01e-4}
SHORT = {"sensitivity": "sensitivity (recall)"}


@cache
def predictions():
    """Two models fitted on half of the adults. Class weights make the second's risks too high."""
    adults = (
        load_nhanes().query("diabetes in ['Yes', 'No']").dropna(subset=["weight_kg", "height_cm"])
    )
    adults = adults.assign(bmi=adults["weight_kg"] / (adults["height_cm"] / 100) ** 2)
    train, test = adults.iloc[::2], adults.iloc[1::2]
    table = pd.DataFrame({"diabetes": test["diabetes"]})
    for name, columns, weight in (
        ("plain", ["age", "bmi"], None),
        ("weighted", ["bmi"], "balanced"),
    ):
        model = LogisticRegression(class_weight=weight).fit(train[columns], train["diabetes"])
        table[name] = model.predict_proba(test[columns])[:, 1].round(6)
    return table.assign(band=np.where(test["age"] < 58, "younger", "older"))


def outcomes(model, band=None):
    rows = predictions() if band is None else predictions().query("band == @band")
    risk = rows[model].to_numpy()
    return (rows["diabetes"] == "Yes").to_numpy(), risk, risk >= THRESHOLDS[model]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nhanes")
    predictions().to_csv(folder / "nhanes.csv", index=False)
    words = ["report", "nhanes.csv", "--truth", "diabetes", "--pos-label", "Yes", "--by", "band"]
    words += [
        w for name, at in THRESHOLDS.items() for w in ("--score", name, "--threshold", str(at))
    ]
    words += [w for end in ("html", "csv", "xlsx", "md", "tex") for w in ("--out", f"out.{end}")]
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main([*words, "--json"]) == 0
    (folder / "out.json").write_text(printed.getvalue(), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def page(folder):
    return reading_back.from_html(folder / "out.html")


@pytest.fixture(scope="module")
def data(folder):
    return json.loads((folder / "out.json").read_text(encoding="utf-8"))


def recalibrations(y, risk):
    family, x = sm.families.Binomial(), logit(risk)
    return {
        "calibration intercept": sm.GLM(1.0 * y, np.ones(len(y)), family, offset=x).fit(
            cov_type="HC0"
        ),
        "calibration slope": sm.GLM(1.0 * y, sm.add_constant(x), family).fit(cov_type="HC0"),
    }


def values(y, risk, called):
    ratios = sk.class_likelihood_ratios(y, called)
    return {
        "sensitivity (recall)": sk.recall_score(y, called),
        "specificity": sk.recall_score(~y, ~called),
        "PPV (precision)": sk.precision_score(y, called),
        "NPV": sk.precision_score(~y, ~called),
        "positive likelihood ratio": ratios[0],
        "negative likelihood ratio": ratios[1],
        "accuracy": sk.accuracy_score(y, called),
        "balanced accuracy": sk.balanced_accuracy_score(y, called),
        "F1": sk.f1_score(y, called),
        "Matthews correlation": sk.matthews_corrcoef(y, called),
        "Cohen's kappa": sk.cohen_kappa_score(y, called),
        "ROC AUC": sk.roc_auc_score(y, risk),
        "average precision": sk.average_precision_score(y, risk),
        "Brier score": sk.brier_score_loss(y, risk),
    } | {name: fit.params[-1] for name, fit in recalibrations(y, risk).items()}


def quick_values(y, risk, called):
    """The same scores, quickly enough to resample. A test holds them to scikit-learn's."""
    tn, fp, fn, tp = np.bincount(2 * y + called, minlength=4).astype(float)
    found, cleared, gap = tp / (tp + fn), tn / (tn + fp), tp * tn - fp * fn
    ill, everybody = np.sort(risk[y]), np.sort(risk)
    well = np.sort(risk[~y])
    below = (np.searchsorted(well, ill) + np.searchsorted(well, ill, "right")) / 2
    above = [len(each) - np.searchsorted(each, ill) for each in (ill, everybody)]
    return {
        "sensitivity (recall)": found,
        "specificity": cleared,
        "positive likelihood ratio": found / (1 - cleared),
        "negative likelihood ratio": (1 - found) / cleared,
        "accuracy": (tp + tn) / len(y),
        "balanced accuracy": (found + cleared) / 2,
        "F1": 2 * tp / (2 * tp + fp + fn),
        "Matthews correlation": gap / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        "Cohen's kappa": 2 * gap / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
        "ROC AUC": below.mean() / len(well),
        "average precision": np.mean(above[0] / above[1]),
        "Brier score": np.mean((risk - y) ** 2),
    }


def resampled(scores, n):
    """SciPy's percentile limits, for every score that `scores(rows)` gives."""
    limits = stats.bootstrap(
        [np.arange(n)], lambda rows: list(scores(rows).values()), n_resamples=1000,
        vectorized=False, method="percentile", random_state=0,
    ).confidence_interval  # fmt: skip
    return dict(zip(scores(np.arange(n)), zip(*limits, strict=True), strict=True))


def near(limits):
    return pytest.approx(limits, abs=0.12 * (limits[1] - limits[0]) + 5e-4)


@pytest.mark.parametrize("band", [None, "older", "younger"])
@pytest.mark.parametrize("model", THRESHOLDS)
def test_every_score_and_interval(page, model, band):
    y, risk, called = outcomes(model, band)
    name = f"{model} (at {THRESHOLDS[model]})"
    header, *rows = page[
        f"{name}, by band (95% interval)" if band else "Performance (95% interval)"
    ]
    shown = {row[0]: numbers(row[header.index(band or name)]) for row in rows}
    if band:
        assert (shown.pop("rows"), shown.pop("positive rows")) == ([len(y)], [y.sum()])
    expected, quick = values(y, risk, called), quick_values(y, risk, called)
    assert {metric: got[0] for metric, got in shown.items()} == pytest.approx(expected, **PRINTED)
    assert quick == pytest.approx({metric: expected[metric] for metric in quick})
    limits = resampled(lambda rows: quick_values(y[rows], risk[rows], called[rows]), len(y))
    limits |= {metric: tuple(fit.conf_int()[-1]) for metric, fit in recalibrations(y, risk).items()}
    right = y == called
    among = {
        "sensitivity (recall)": y,
        "specificity": ~y,
        "PPV (precision)": called,
        "NPV": ~called,
    }
    for metric, (_, *got) in shown.items():
        if metric in among or metric == "accuracy":
            counted = right[among.get(metric, slice(None))]
            wilson = proportion_confint(counted.sum(), len(counted), method="wilson")
            assert got == pytest.approx(wilson, **PRINTED), metric
        else:
            assert got == near(limits[metric]), metric


def baseline(y):
    """Always "No", and the prevalence as everybody's risk."""
    return y, np.full(len(y), y.mean()), np.zeros(len(y), bool)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # it has no positive likelihood ratio
def test_the_baseline(page):
    y = outcomes("plain")[0]
    shown = {row[0]: float(row[-1]) for row in page["Performance (95% interval)"][1:] if row[-1]}
    expected = {
        name: value for name, value in quick_values(*baseline(y)).items() if np.isfinite(value)
    }
    assert shown == pytest.approx(expected | {"NPV": 1 - y.mean()}, **PRINTED)


def delong(y, a, b):
    """From the definition: a table of every positive against every negative."""
    wins = [(np.sign(each[y, None] - each[None, ~y]) + 1) / 2 for each in (a, b)]
    gap = wins[0] - wins[1]
    error = np.sqrt(gap.mean(1).var(ddof=1) / y.sum() + gap.mean(0).var(ddof=1) / (~y).sum())
    return stats.norm.interval(0.95, gap.mean(), error), 2 * stats.norm.sf(abs(gap.mean()) / error)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("a, b", [("plain", "weighted"), ("plain", None), ("weighted", None)])
def test_every_comparison(page, a, b):
    first = y, risk, called = outcomes(a)
    second = outcomes(b) if b else baseline(y)

    def gaps(rows):
        ours, theirs = (
            quick_values(*(column[rows] for column in each)) for each in (first, second)
        )
        return {name: ours[name] - theirs[name] for name in ours if np.isfinite(theirs[name])}

    expected, limits = gaps(slice(None)), resampled(gaps, len(y))
    rows = page["Pairwise comparisons (95% interval)"]
    rows = [row for row in rows if row[1] == f"{a} minus {b or 'the baseline'}"]
    assert len(rows) == (6 if b else 3)
    for name, _, verdict, difference, p in rows:
        name, (value, *got) = SHORT.get(name, name), numbers(difference)
        assert value == pytest.approx(expected[name], **PRINTED)
        assert got == near(limits[name]), name
        winner = a if (value > 0) != (name == "Brier score") else b or "the baseline"
        assert verdict == (f"{winner} is better" if got[0] * got[1] > 0 else "not distinguishable")
        if not b:
            continue
        among = {"accuracy": slice(None), "sensitivity (recall)": y, "specificity": ~y}
        if name in among:
            counts = sk.confusion_matrix((called == y)[among[name]], (second[2] == y)[among[name]])
            right_p = pytest.approx(mcnemar(counts).pvalue, **PRINTED)
        elif name == "ROC AUC":
            interval, right_p = delong(y, risk, second[1])
            assert got == pytest.approx(interval, **PRINTED)
            right_p = pytest.approx(right_p, **PRINTED)
        else:
            z = abs(value) / ((limits[name][1] - limits[name][0]) / 2 / 1.96)
            right_p = pytest.approx(2 * stats.norm.sf(z), rel=0.3, abs=0.01)
        assert (0 if p == "< 0.001" else float(p)) == right_p, name


@pytest.mark.parametrize("model", THRESHOLDS)
def test_the_matrix_calibration_and_net_benefit(page, data, model):
    y, risk, called = outcomes(model)
    matrix = page[f"{model} (at {THRESHOLDS[model]}): actual classes down, predictions across"]
    counts = [numbers(" ".join(row[1:])) for row in matrix[1:]]
    assert counts == sk.confusion_matrix(y, called, labels=[True, False]).tolist()
    observed, predicted = calibration_curve(y, risk, n_bins=10, strategy="quantile")
    assert data["calibration"][model]["observed"] == pytest.approx(observed)
    assert data["calibration"][model]["predicted"] == pytest.approx(predicted)
    header, *rows = page["Net benefit"]
    assert THRESHOLDS[model] in [float(row[0]) for row in rows]
    for row in rows:
        at = float(row[0])
        for column, treated in ((model, risk >= at), ("treat all", np.ones_like(y))):
            _, fp, _, tp = sk.confusion_matrix(y, treated).ravel() / len(y)
            assert float(row[header.index(column)]) == pytest.approx(
                tp - fp * at / (1 - at), **PRINTED
            )


def test_no_table_of_the_page_goes_unchecked(page):
    assert len(page) == 3 + 2 * len(THRESHOLDS)
    assert len(page["Pairwise comparisons (95% interval)"]) == 1 + 6 + 3 + 3


@pytest.mark.parametrize(
    "ending, kind", [("md", "markdown"), ("csv", "csv"), ("xlsx", "workbook"), ("tex", "latex")]
)
def test_every_format_has_the_pages_tables(folder, page, ending, kind):
    def plain(tables):
        cleaned = lambda cell: re.sub(r"\\textquotesingle\{\}|[',]", "", cell)  # noqa: E731
        return {name: [list(map(cleaned, row)) for row in rows] for name, rows in tables.items()}

    assert plain(getattr(reading_back, f"from_{kind}")(folder / f"out.{ending}")) == plain(page)


def test_json_and_the_sheet_of_numbers_keep_every_digit(folder, data):
    expected = list(values(*outcomes("plain")).values())
    assert [each["value"] for each in data["models"]["plain"].values()] == pytest.approx(expected)
    rows = openpyxl.load_workbook(folder / "out.xlsx")["Numbers"].values
    kept = [row[5] for row in rows if row[:4] == (None, None, "plain", None)]
    assert kept == pytest.approx(expected)


def test_the_opening_says_which_how_much_how_sure_and_what_to_mind(folder, data):
    (y, plain, _), (_, weighted, _) = outcomes("plain"), outcomes("weighted")
    ours, theirs = sk.roc_auc_score(y, plain), sk.roc_auc_score(y, weighted)
    (low, high), _ = delong(y, plain, weighted)
    assert data["conclusion"].startswith(
        f"'plain' is better than 'weighted': its ROC AUC is {ours:.3f} against {theirs:.3f}, "
        f"a difference of {ours - theirs:.3f} (95% interval {low:.3f} to {high:.3f}, p "
    )
    careful, cautions = data["conclusion"].partition("Be careful: ")[2], " ".join(data["cautions"])
    young, old = (sk.recall_score(*outcomes("plain", band)[::2]) for band in ("younger", "older"))
    assert "the risks from 'weighted' are too high" in careful
    assert f"is {young:.3f} where band is 'younger', but {old:.3f} where it is 'older'" in careful
    assert f"average {weighted.mean():.0%}, where {y.mean():.0%} are positive" in cautions
    # The plain model is right on average, but its straight line in age misses one tenth.
    observed, predicted = calibration_curve(y, plain, n_bins=10, strategy="quantile")
    worst = np.abs(observed - predicted).argmax()
    assert f"given about {predicted[worst]:.0%}, {observed[worst]:.0%} are positive" in cautions
    assert "accuracy" not in cautions
    assert all(word in data["methods"] for word in ("DeLong", "Wilson", "0.15", __version__))
    assert "<h1>Classification report: nhanes.csv</h1>" in (folder / "out.html").read_text("utf-8")


@pytest.mark.system
def test_the_latex_compiles_and_fits(folder):
    assert shutil.which("pdflatex"), "install texlive-latex-base and texlive-latex-recommended"
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    assert b"Output written" in log and b"Overfull" not in log and b"too large" not in log
