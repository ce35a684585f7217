"""Each calculation's key, from another program or by brute force. None uses the package."""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy import optimize, stats
from scipy.spatial import distance
from sklearn import metrics as sk
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def labels(rows):
    """The true and predicted labels behind a table of counts."""
    rows = np.asarray(rows)
    return tuple(np.repeat(index.ravel(), rows.ravel()) for index in np.indices(rows.shape))


def two(n):
    return labels([[n.tn, n.fp], [n.fn, n.tp]])


def four_counts(truth, predicted):
    return sk.confusion_matrix(truth, predicted, labels=[1, 0]).ravel()


def column(values):
    return np.reshape(values, (-1, 1))


def five(n):
    return column(n.a + n.b), [0, 0, 1, 1, 1]


def marked(right, wrong):
    return sk.accuracy_score(*labels([[right, wrong]]))


def root(function, high):
    return optimize.brentq(function, 0, high, xtol=1e-13)


def g_mean(n):
    return stats.gmean(sk.recall_score(*two(n), average=None))


def always_the_commonest(sizes):
    truth = np.repeat(range(len(sizes)), sizes)
    return truth, DummyClassifier().fit(truth, truth).predict(truth)


def false_alarms(n):
    tp = round(n.ill * n.recall)
    return next(fp for fp in range(5000) if math.isclose(tp / (tp + fp), n.precision))


def town(n):
    ill = n.percent / 100
    shares = [n.recall, 1 - n.recall, 1 - n.specificity, n.specificity]
    weights = np.multiply(shares, [ill, ill, 1 - ill, 1 - ill])
    return sk.precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)


def parameters(n):
    rows = np.random.default_rng(0).normal(size=(2 * n.classes, n.features))
    fitted = OneVsRestClassifier(LogisticRegression()).fit(rows, [*range(n.classes)] * 2)
    return sum(model.coef_.size + model.intercept_.size for model in fitted.estimators_)


def fold_sizes(n):
    splits = list(KFold(n.folds).split(range(n.samples)))
    return [len(splits), *map(len, splits[0])]


def stratified(n):
    truth = np.repeat([0, 1], [n.ill, n.healthy])
    return np.bincount(truth[next(StratifiedKFold(5).split(truth, truth))[1]])


def pair_counts(truth, found):
    (d, c), (b, a) = sk.pair_confusion_matrix(truth, found) // 2
    return a, b, c, d


def pair_recall(n):
    a, b, _, _ = pair_counts(*labels([n.b, n.t]))
    return a / (a + b)


def column_of_slices(n):
    truth = column(range(n.first, n.last + 1)) * n.mm
    found = column([*range(n.start, n.last + 1), n.stray]) * n.mm
    return max(distance.directed_hausdorff(*way)[0] for way in ((truth, found), (found, truth)))


def boxes(n):
    masks = np.zeros((2, 20, 20), int)
    masks[0, : n.side, : n.side] = masks[1, n.x : n.right, n.y : n.top] = 1
    return sk.jaccard_score(*masks.reshape(2, -1))


def masks(both, only_true, only_found):
    return labels([[0, only_found], [only_true, both]])


def iou_of_dice(n):
    shared = round(100 * n.dice)
    return sk.jaccard_score(*masks(shared, 100 - shared, 100 - shared))


def grams(text, size):
    words = text.split()
    return Counter(zip(*(words[at:] for at in range(size)), strict=False))


def overlap(first, second, size):
    """The share of the first text's n-grams that the second has too."""
    return (grams(first, size) & grams(second, size)).total() / grams(first, size).total()


def bleu(n):
    r, c = len(n.reference.split()), len(n.hypothesis.split())
    precisions = [overlap(n.hypothesis, n.reference, size) for size in (1, 2, 3, 4)]
    return min(1, math.exp(1 - r / c)) * stats.gmean(precisions)


def average_precision(n):
    hits = [paper in n.wanted for paper in n.shown]  # scikit-learn divides by the hits
    return sk.average_precision_score(hits, -np.arange(5)) * sum(hits) / len(n.wanted)


def wilson(n):
    confidence = 2 * stats.norm.cdf(1.96) - 1
    return stats.binomtest(n.ill, n.ill).proportion_ci(confidence, method="wilson").low


def spikes(n):
    return sk.f1_score(*(np.isin(range(60), seconds) for seconds in (n.expert, n.detector)))


PEOPLE = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]]
NEAREST = make_pipeline(StandardScaler(), KNeighborsClassifier(1))


def gain_per_patient(ill, treated, threshold, weights=None):
    """Priced so that treating a patient whose risk is the threshold gains nothing."""
    price = root(lambda price: threshold - (1 - threshold) * price, 100)
    return np.average(np.where(ill, 1, -price) * treated, weights=weights)


def intercept(n):
    def expected_deaths(a):
        return n.patients * stats.logistic.cdf(stats.logistic.ppf(n.risk) + a)

    return optimize.brentq(lambda a: expected_deaths(a) - n.died, -9, 9, xtol=1e-13)


def risk_after(n):
    """Bayes' rule, for a test that flags one healthy person in 20."""
    weights = [n.risk * n.ratio / 20, (1 - n.risk) / 20]
    return sk.precision_score([1, 0], [1, 1], sample_weight=weights)


def concordance(n):
    """1 - the mean squared difference over what it would be for unrelated measurements."""
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(9, 2))
    unit = np.linalg.qr(noise - noise.mean(axis=0))[0] * 3  # means 0, variances 1, no covariance
    mixing = np.linalg.cholesky([[n.old, n.covariance], [n.covariance, n.new]])
    x, y = (unit @ mixing.T + [n.old_mean, n.new_mean]).T
    return 1 - sk.mean_squared_error(x, y) / np.mean(np.subtract.outer(x, y) ** 2)


def correlation_of_two_readings(n):
    babies, first, second = np.array(list(product([-1, 1], repeat=3))).T
    return stats.pearsonr(*(n.between * babies + n.within * e for e in (first, second)))[0]


def icc_from_anova(n):
    f = stats.f_oneway(*zip(n.first, n.second, strict=True)).statistic
    return (f - 1) / (f + 1)


KEYS = {
    "people.accuracy": lambda n: sk.accuracy_score(list("MFMM"), list("FFMM")),
    "ward.counts": lambda n: four_counts(n.actual, n.predicted),
    "clinic.precision": lambda n: sk.precision_score(*two(n)),
    "mammogram.recall": lambda n: sk.recall_score(*two(n)),
    "clinic.f1": lambda n: sk.f1_score(*two(n)),
    "scikit_learn.layout": lambda n: four_counts(*two(n)),
    "abstract.false_alarms": false_alarms,
    "screening.precision": lambda n: sk.precision_score(*labels([[50, 50], [0, 2]])),
    "screening.f1": lambda n: sk.f1_score(*labels([[50, 50], [0, 2]])),
    "swab.specificity": lambda n: sk.recall_score(*two(n), pos_label=0),
    "monitor.false_positive_rate": lambda n: sk.roc_curve(*two(n))[0][1],
    "retina.balanced_accuracy": lambda n: sk.balanced_accuracy_score(*two(n)),
    "town.precision": town,
    "risk_score.auc": lambda n: sk.roc_auc_score([1] * 3 + [0] * 4, n.ill + n.healthy),
    "two_patients.distance": lambda n: distance.euclidean([n.x1, n.y1], [n.x2, n.y2]),
    "weight.standardised": lambda n: stats.zmap([n.weight], [n.mean - n.sd, n.mean + n.sd]),
    "new_patient.votes": lambda n: (
        3 * KNeighborsClassifier(3).fit(column(n.x), n.y).predict_proba([[n.new]])
    ),
    "people.leave_one_out": lambda n: np.mean(
        cross_val_score(NEAREST, PEOPLE, list("MFMM"), cv=LeaveOneOut())
    ),
    "marker.leave_one_out": lambda n: np.mean(
        cross_val_score(KNeighborsClassifier(3), column(n.x), n.y, cv=LeaveOneOut())
    ),
    "folds.sizes": fold_sizes,
    "hospitals.mean": lambda n: np.mean(
        [marked(right, size - right) for right, size in zip(n.right, n.sizes, strict=True)]
    ),
    "search.models": lambda n: len(
        list(product(LeaveOneOut().split(range(n.samples)), range(n.candidates)))
    ),
    "stratified.counts": stratified,
    "leave_one_out.f1": lambda n: sk.f1_score(*two(n)),
    "one_vs_rest.parameters": parameters,
    "b_cells.counts": lambda n: sk.multilabel_confusion_matrix(*labels(n.rows))[1, ::-1, ::-1],
    "cells.macro_recall": lambda n: sk.recall_score(*labels(n.rows), average="macro"),
    "tissues.weighted": lambda n: np.average(n.recalls, weights=n.sizes),
    "cells.micro_precision": lambda n: sk.precision_score(*labels(n.rows), average="micro"),
    "cells.micro_f1": lambda n: sk.f1_score(
        *labels([[n.right, 1, 0], [0, 0, n.total - n.right - 1]]), average="micro"
    ),
    "cells.macro_f1": lambda n: sk.f1_score(*labels(n.rows), average="macro"),
    "sample.pairs": lambda n: len(list(combinations(range(n.cells), 2))),
    "five_cells.rand_index": lambda n: sk.rand_score([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]),
    "your_cells.pair_counts": lambda n: pair_counts(n.truth, n.found),
    "your_cells.rand_index": lambda n: sk.rand_score(n.truth, n.found),
    "two_clusters.within": lambda n: 2 * np.var(n.first) + 2 * np.var(n.second),
    "your_cells.adjusted": lambda n: sk.adjusted_rand_score(n.truth, n.found),
    "pathologists.kappa": lambda n: sk.cohen_kappa_score(*two(n)),
    "sepsis.mcc": lambda n: sk.matthews_corrcoef(*two(n)),
    "arrhythmia.g_mean": g_mean,
    "relapse.log_loss": lambda n: sk.log_loss([1, 0, 1], [n.a, n.b, n.c]),
    "costs.threshold": lambda n: root(lambda p: n.miss * p - n.alarm * (1 - p), 1),
    "border_cell.silhouette": lambda n: sk.silhouette_samples(*five(n))[2],
    "five_values.dunn": lambda n: (
        distance.cdist(column(n.a), column(n.b)).min()
        / max(distance.pdist(column(cells)).max() for cells in (n.a, n.b))
    ),
    "five_values.davies_bouldin": lambda n: sk.davies_bouldin_score(*five(n)),
    "five_values.calinski_harabasz": lambda n: sk.calinski_harabasz_score(*five(n)),
    "cells.purity": lambda n: np.max([n.b, n.t], axis=0).sum() / np.sum([n.b, n.t]),
    "cells.pair_recall": pair_recall,
    "cells.mutual_information": lambda n: sk.mutual_info_score(*labels([n.b, n.t])) / np.log(2),
    "shuffle.adjusted": lambda n: np.interp(n.nmi, [n.luck, 1], [0, 1]),
    "nodule.dice": lambda n: sk.f1_score(*masks(n.both, n.true - n.both, n.found - n.both)),
    "paper.iou": iou_of_dice,
    "slices.hausdorff": column_of_slices,
    "votes.fuzzy_dice": lambda n: 1 - distance.braycurtis(n.votes, n.found),
    "boxes.iou": boxes,
    "dictation.wer": lambda n: (
        Levenshtein.distance(n.said.split(), n.heard.split()) / len(n.said.split())
    ),
    "recordings.pooled_wer": lambda n: np.average(np.divide(n.edits, n.words), weights=n.words),
    "stutter.clipping": lambda n: overlap(
        n.hypothesis, "the nurse gave the second dose at noon today", 1
    ),
    "cut_short.bleu": bleu,
    "summary.rouge_recall": lambda n: overlap(n.reference, n.summary, 2),
    "tokens.perplexity": lambda n: stats.gmean(n.k),
    "pain.rmse": lambda n: sk.root_mean_squared_error(n.real, n.predicted),
    "search.recall_at_3": lambda n: np.isin(n.wanted, n.shown[:3]).mean(),
    "search.average_precision": average_precision,
    "trials.ndcg": lambda n: sk.ndcg_score(
        [2 ** np.array([*n.grades, n.missed]) - 1], [[4, 3, 2, 1]], k=3
    ),
    "leaflets.coverage": lambda n: np.unique(n.lists).size / n.size,
    "electrodes.euclidean": lambda n: distance.euclidean(n.p, n.q),
    "electrodes.pearson": lambda n: stats.pearsonr(n.p, n.q).statistic,
    "blink.spearman": lambda n: stats.spearmanr(n.p, n.q).statistic,
    "bands.kl": lambda n: stats.entropy(n.p, n.q),
    "spikes.dice": spikes,
    "prices.total": lambda n: np.sum(sk.confusion_matrix(*two(n)) * [[0, 1], [n.price, 0]]),
    "prices.break_even": lambda n: root(lambda p: p * n.fn_a + n.fp_a - p * n.fn_b - n.fp_b, 1000),
    "misprint.geometric_mean": g_mean,
    "perfect_score.lower_limit": wilson,
    "resample.recall": lambda n: sk.recall_score(
        [1] * 7, np.take(n.found, np.subtract(n.drawn, 1))
    ),
    "larger_study.patients": lambda n: root(
        lambda size: math.sqrt(size) - n.times * math.sqrt(n.patients), 10**5
    ),
    "two_models.mcnemar": lambda n: stats.binomtest(n.b, n.a + n.b).pvalue,
    "one_gene.normalised": lambda n: np.log1p(np.interp(n.count, [0, n.total], [0, 10_000])),
    "no_skill.balanced_accuracy": lambda n: sk.balanced_accuracy_score(
        *always_the_commonest(n.sizes)
    ),
    "shuffles.p_value": lambda n: np.mean([1] + [1] * n.as_good + [0] * (n.shuffles - n.as_good)),
    "unknown_truth.accuracy": lambda n: marked(n.right, n.wrong),
    "three_grades.baseline": lambda n: sk.accuracy_score(*always_the_commonest(n.sizes)),
    "skipped_scans.worst_case": lambda n: marked(n.right, n.rows - n.right),
    "ward.intercept": intercept,
    "transplant.brier": lambda n: sk.brier_score_loss([1, 0, 1, 0], [n.a, n.b, n.c, n.d]),
    "biopsy.exchange": lambda n: root(lambda needless: 1 / (1 + needless) - n.threshold, 100),
    "clots.net_benefit": lambda n: gain_per_patient(*two(n), n.threshold),
    "clots.treat_all": lambda n: gain_per_patient(
        [1, 0], 1, n.threshold, [n.prevalence, 1 - n.prevalence]
    ),
    "appendix.likelihood_ratio": lambda n: sk.class_likelihood_ratios(*two(n))[0],
    "appendix.risk_after": risk_after,
    "watch.upper_limit": lambda n: (
        np.mean(d := np.subtract(n.watch, n.cuff)) + 1.96 * stats.tstd(d)
    ),
    "glucose.lower_limit": lambda n: stats.norm(n.bias, n.sd).ppf(stats.norm.cdf(-1.96)),
    "ultrasound.concordance": concordance,
    "babies.icc": correlation_of_two_readings,
    "nodules.icc": icc_from_anova,
    "retina.weighted_kappa": lambda n: sk.cohen_kappa_score(*labels(n.counts), weights="quadratic"),
}
