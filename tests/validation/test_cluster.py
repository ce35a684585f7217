"""Work that is spread over other processes gives what one process gives."""

import os
from functools import partial

import joblib
import numpy as np
import pytest

from bmeg_eval import validation
from bmeg_eval.models import KNN
from bmeg_eval.validation import _parallel

Y = np.arange(40) % 2
X = np.random.default_rng(0).normal(size=(40, 2)) + Y[:, None]


def everything(n_jobs):
    def error(true, pred):
        return np.abs(true - pred).mean()

    data = KNN(3), X, Y
    return [
        *validation.bootstrap(error, Y, X[:, 0], n_resamples=250, n_jobs=n_jobs).values,
        *validation.permutation_test(*data, cv=2, n_permutations=4, n_jobs=n_jobs).values,
        *validation.nested_cross_validate(*data, {"k": [1, 5]}, cv=2, n_jobs=n_jobs).scores,
        *validation.learning_curve(*data, [10], n_jobs=n_jobs).test_scores.ravel(),
    ]


@pytest.mark.system
def test_a_dask_cluster_runs_everything_unchanged():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    # The scheduler has a small HTTP server even without a dashboard.
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            spread = everything(n_jobs=-1)
            # The estimate is this process's id and the resamples are the workers', far from it.
            with pytest.warns(UserWarning, match="no interval"):
                ran_in = validation.bootstrap(lambda t, p: os.getpid(), Y, Y, n_jobs=-1).values
        assert set(ran_in) <= set(client.run(os.getpid).values())
    assert spread == everything(n_jobs=None)


@pytest.mark.system
def test_two_processes_give_the_same_numbers():
    assert everything(n_jobs=2) == everything(n_jobs=None)


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    run = partial(validation.permutation_test, KNN(3), X, Y, cv=2, n_permutations=2)
    run()
    assert not capsys.readouterr().err
    monkeypatch.setattr(_parallel, "PATIENCE", 0)
    run()
    assert "shuffles" in capsys.readouterr().err
