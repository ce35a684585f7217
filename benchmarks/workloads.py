"""Each job as we do it, and as the libraries do it that a student would use instead."""

import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass

import jiwer
import numpy as np
import sacrebleu
from medpy.metric import binary as medpy
from pycm import ConfusionMatrix
from scipy import stats
from scipy.spatial import distance
from sklearn import datasets, metrics, model_selection
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import simulated
from benchmarks.measuring import Call
from bmeg_eval.metrics import classification, clustering, ranking, segmentation, signals, text
from bmeg_eval.metrics.text.tokens import _spaced_13a
from bmeg_eval.models import KNN
from bmeg_eval.validation import bootstrap, choose_k


@dataclass
class Workload:
    name: str
    target: float  # times quicker than the quickest peer
    ours: Call
    peers: Mapping[str, Call]
    rounds: int = 5
    tolerance: float = 1e-9
    megabytes: float = np.inf
    traced: bool = True  # whether memory is measured


def choosing_k(name, target, X, y, cv, rounds):
    ks = range(1, 31)

    def grid_search():
        pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
        grid = {"kneighborsclassifier__n_neighbors": ks}
        search = model_selection.GridSearchCV(pipeline, grid, cv=cv, refit=False)
        return search.fit(X, y).cv_results_["mean_test_score"]

    def ours():
        return choose_k(X, y, ks, cv=cv).scores

    return Workload(name, target, ours, {"GridSearchCV": grid_search}, rounds, traced=rounds > 1)


def validation():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    loo = model_selection.LeaveOneOut()
    yield choosing_k("`choose_k`, leave-one-out, K = 1..30, breast cancer", 500, X, y, loo, 1)
    X, y = datasets.load_digits(return_X_y=True)
    yield choosing_k("`choose_k`, 10-fold, digits", 20, X, y, model_selection.KFold(10), 3)
    pair = simulated.labels(10_000, 2)

    def ours():
        found = bootstrap(classification.f1, *pair, n_resamples=2000, random_state=0)
        return found.low, found.high

    def scipy():
        options = {"paired": True, "vectorized": False, "method": "percentile", "rng": 0}
        found = stats.bootstrap(pair, metrics.f1_score, n_resamples=2000, **options)
        return found.confidence_interval

    # The two draw different resamples. A limit's standard error is about 0.0003.
    name = "`bootstrap` of F1, 2,000 × 10,000 rows"
    yield Workload(name, 2000, ours, {"SciPy": scipy}, rounds=3, tolerance=0.0015)


def macro_f1(name, target, *pair):
    peers = {
        "scikit-learn": lambda: metrics.f1_score(*pair, average="macro"),
        "PyCM": lambda: ConfusionMatrix(*pair).F1_Macro,
    }
    return Workload(
        f"Macro F1, {name}", target, lambda: classification.f1(*pair, average="macro"), peers
    )


def per_class(name, target, *pair):
    def ours():
        return classification.classification_report(*pair)[["precision", "recall", "f1"]][:-3].T

    def pycm():
        matrix = ConfusionMatrix(*pair)
        return [list(scores.values()) for scores in (matrix.PPV, matrix.TPR, matrix.F1)]

    peers = {
        "scikit-learn": lambda: metrics.precision_recall_fscore_support(*pair)[:3],
        "PyCM": pycm,
    }
    return Workload(f"Per-class report, {name}", target, ours, peers)


def classifying():
    few, many = simulated.labels(100, 3), simulated.labels(10**6)
    peers = {
        "scikit-learn": lambda: metrics.accuracy_score(*few),
        "PyCM": lambda: ConfusionMatrix(*few).Overall_ACC,
    }
    yield Workload("Accuracy, 100 labels", 10, lambda: classification.accuracy(*few), peers)
    yield macro_f1("100 labels", 10, *few)
    names = np.array([f"cell type {number}" for number in range(10)])
    for job in (macro_f1, per_class):
        yield job("1e6 integers", 15, *many)
        yield job("1e6 strings", 2, *(names[column] for column in many))
    yield beside(
        "ROC AUC, 1e6", 6, classification.roc_auc, metrics.roc_auc_score, simulated.scores(10**6)
    )


def beside(name, target, ours, theirs, args, peer="scikit-learn", **options):
    return Workload(name, target, lambda: ours(*args), {peer: lambda: theirs(*args)}, **options)


def clusters():
    for name, ours, theirs in [
        ("Rand index", clustering.rand_index, metrics.rand_score),
        ("ARI", clustering.adjusted_rand_index, metrics.adjusted_rand_score),
        ("NMI", clustering.normalized_mutual_information, metrics.normalized_mutual_info_score),
    ]:
        yield beside(f"{name}, 1e6", 10, ours, theirs, simulated.labels(10**6))
    both, points = (clustering.silhouette, metrics.silhouette_score), simulated.blobs(20_000, 50)
    yield beside("Silhouette, 20,000 × 50", 3, *both, points, rounds=3, megabytes=64)


def masks():
    def surface_hausdorff(*pair):
        return segmentation.hausdorff_distance(*pair, surface=True)

    for name, ours, theirs in [
        ("HD95", segmentation.hausdorff_distance_95, medpy.hd95),
        ("Surface Hausdorff", surface_hausdorff, medpy.hd),
    ]:
        yield beside(f"{name}, 256³", 40, ours, theirs, simulated.masks(256), "MedPy", rounds=3)


def texts():
    def bleu(references, hypotheses):
        _spaced_13a.cache_clear()
        return text.bleu(references, hypotheses, tokenize="13a")

    def sacre(metric):
        # A new scorer starts with an empty cache of tokens, as ours does above.
        return lambda said, heard: metric().corpus_score(heard, [said]).score / 100

    pair = simulated.sentences(3000)
    yield beside("BLEU, 3,000 sentences", 2, bleu, sacre(sacrebleu.BLEU), pair, "sacreBLEU")
    yield beside("chrF, 3,000 sentences", 2, text.chrf, sacre(sacrebleu.CHRF), pair, "sacreBLEU")
    yield beside("WER, 3,000 sentences", 1, text.word_error_rate, jiwer.wer, pair, "jiwer")


def importing():
    def first_call(module, metric):
        code = f"import {module}; print({module}.{metric}([1, 0, 1], [1, 1, 1]))"
        return lambda: float(subprocess.check_output([sys.executable, "-c", code]))

    ours, peer = (
        first_call("bmeg_eval", "accuracy"),
        first_call("sklearn.metrics", "accuracy_score"),
    )
    yield Workload("Import and one call", 8, ours, {"scikit-learn": peer}, rounds=9, traced=False)


def on_their_ground():
    """Jobs where a peer's method or input suits it better."""
    X, y = simulated.blobs(20_000, 3)
    ours, peer = KNN(5, scale="none"), KNeighborsClassifier(5)
    peers = {"scikit-learn": lambda: peer.fit(X[::2], y[::2]).predict(X[1::2])}
    name = "KNN, 10,000 queries of 10,000 × 3"
    yield Workload(name, 0, lambda: ours.fit(X[::2], y[::2]).predict(X[1::2]), peers)

    grades, scores = np.random.default_rng(0).random((2, 10_000, 100))
    relevant = [dict(enumerate(row)) for row in grades.tolist()]
    lists = np.argsort(-scores).tolist()
    peers = {"scikit-learn": lambda: metrics.ndcg_score(grades, scores, k=10, ignore_ties=True)}
    name = "nDCG at 10, 10,000 users who grade all of 100 items"
    yield Workload(name, 1, lambda: ranking.ndcg(relevant, lists, k=10, gain="linear"), peers)

    pair = np.random.default_rng(0).random((2, 10**6))
    both = signals.euclidean_distance, distance.euclidean
    yield beside("Euclidean distance, 1e6", 1, *both, pair, "SciPy")


GROUPS = (validation, classifying, clusters, masks, texts, importing, on_their_ground)
