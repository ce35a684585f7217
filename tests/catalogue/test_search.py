import pytest

from bmeg_eval.catalogue import entries, search


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("sensitivity", "classification.recall"),
        ("  True-Positive RATE ", "classification.recall"),
        ("ppv", "classification.precision"),
        ("f1_score", "classification.f1"),
        ("F-1", "classification.f1"),
        ("Cohen’s kappa", "classification.cohen_kappa"),
        ("optimised precision", "classification.optimized_precision"),
        ("segmentation.jaccard", "segmentation.jaccard"),
        ("segmentation precision", "segmentation.precision"),
        ("Rand", "clustering.rand_index"),
        ("ARI", "clustering.adjusted_rand_index"),
        ("Caliński", "clustering.calinski_harabasz"),
        ("AUC", "classification.roc_auc"),
        ("ICC", "regression.intraclass_correlation"),
        ("DeLong test", "validation.delong"),
        ("LR+", "classification.positive_likelihood_ratio"),
        ("LR-", "classification.negative_likelihood_ratio"),
        ("R2", "regression.r_squared"),
        ("Bland Altman", "regression.limits_of_agreement"),
        ("weighted kappa", "classification.cohen_kappa"),
        ("decision curve", "classification.net_benefit"),
        ("IoU", "segmentation.jaccard"),
        ("MAP", "ranking.mean_average_precision"),
        ("mAP", "segmentation.mean_average_precision"),
        ("WER", "text.word_error_rate"),
        ("hausd", "segmentation.hausdorff_distance"),
        ("presicion", "classification.precision"),
        ("sensitivty", "classification.recall"),
        ("silouette", "clustering.silhouette"),
        ("Folkes Mallows", "clustering.fowlkes_mallows"),
        *((q, "clustering.fowlkes_mallows") for q in ("eq. 160", "Equation 160", "(160)", 160)),
    ],
)
def test_the_best_match(query, best):
    assert search(query)[0].id == best


def test_a_name_shared_by_families_finds_each():
    assert {"segmentation.jaccard", "segmentation.box_iou"} <= {e.id for e in search("IoU")}
    assert {entry.family for entry in search("jaccard", family="signals")} == {"signals"}


def test_an_equation_shows_its_own_errata_only():
    found = search("eq. 159")
    assert [note.where for note in found.errata] == ["Eq. 159"]
    assert len(search("rand index").errata) > 1
    for shown in (str(found), found._repr_html_()):
        assert "-0.2 as printed, 0.6 in standard form" in shown
        assert "bmeg_eval.metrics.clustering.rand_index" in shown


def test_a_guess_says_that_it_is_one():
    assert "nearest spelling" in str(search("acuracy"))
    assert "descriptions mention" in str(search("false alarms ignores"))
    assert not search("accuracy").note


@pytest.mark.parametrize("query", ["zzqx", "召回率", "$$", "<img src=x onerror=f()>", "Table 9"])
def test_nothing_found(query):
    found = search(query)
    assert not found
    assert "Nothing matches" in found._repr_html_()
    assert query not in found._repr_html_()


def test_an_empty_query_lists_everything():
    assert list(search("")) == entries()


def test_bad_queries():
    assert "1 to 185" in str(search("eq. 186"))
    with pytest.raises(TypeError, match="query is a function"):
        search(search)
    with pytest.raises(ValueError, match="over 200 characters"):
        search("a " * 10**6)
    with pytest.raises(ValueError, match=r"family is 'images'.*segmentation"):
        search("dice", family="images")
