import functools
import random
from html.parser import HTMLParser

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from bmeg_eval import accuracy, explain, precision, recall
from bmeg_eval.metrics.classification import binary_counts, from_counts
from bmeg_eval.metrics.text import rouge_l

TRUE, PRED = [1, 1, 1, 0, 0], [1, 1, 0, 1, 0]


def test_the_lectures_precision_is_worked_in_text_and_in_maths():
    worked = explain(precision, *from_counts(tp=2, fn=0, fp=50, tn=50))
    assert worked.value == 2 / 52
    assert "precision = TP / (TP + FP) = 2 / (2 + 50) = 2 / 52 = 0.03846" in str(worked)
    assert r"\frac{2}{2 + 50} = \frac{2}{52} = 0.03846" in worked._repr_html_()


def test_a_students_mistake_shows_in_the_working():
    def my_precision(y_true, y_pred):
        tp, fn, fp, tn = binary_counts(y_true, y_pred)
        return tp / (tp + tn)

    assert "TP / (TP + TN) = 2 / (2 + 1)" in str(explain(my_precision, TRUE, PRED))


def test_a_loop_shows_its_totals():
    def my_accuracy(y_true, y_pred):
        right = 0
        for true, pred in zip(y_true, y_pred, strict=True):
            if true == pred:
                right += 1
        return right / len(y_true)

    text = str(explain(my_accuracy, TRUE, PRED))
    assert "right = 3    (after the loop)" in text
    assert "right / number_of_y_true = 3 / 5 = 0.6" in text


def test_counting_in_numpy_shows_the_students_code():
    def my_recall(y_true, y_pred):
        y_true, y_pred = np.array(y_true), np.array(y_pred)
        tp = np.sum((y_true == 1) & (y_pred == 1))
        ill = sum(label == 1 for label in y_true)
        return tp / ill

    text = str(explain(my_recall, TRUE, PRED))
    assert "TP = 2    (np.sum((y_true == 1) & (y_pred == 1)))" in text
    assert "TP / ill = 2 / 3 = 0.6667" in text


def test_calls_of_other_metrics_are_followed():
    def my_f1(y_true, y_pred):
        p = precision(y_true, y_pred)
        r = recall(y_true, y_pred)
        return 2 * p * r / (p + r)

    text = str(explain(my_f1, TRUE, PRED))
    assert "TP / (TP + FP)" in text
    assert "TP / (TP + FN)" in text
    assert "2 * p * r / (p + r)" in text


def test_lambdas_and_partials():
    assert "a / (a + c) = 2 / (2 + 6)" in str(explain(lambda a, c: a / (a + c), 2, 6))
    macro = explain(functools.partial(recall, average="macro"), TRUE, PRED)
    assert "(0.5 + 0.6667) / 2 = 0.5833" in str(macro)


def test_a_function_that_changes_its_input_leaves_the_callers_alone():
    def last(values):
        return values.pop()

    values = [1, 2, 3]
    assert explain(last, values).value == 3
    assert values == [1, 2, 3]


def test_what_cannot_be_replayed_still_gives_its_result():
    def first_error(y_true, y_pred):
        for at, pair in enumerate(zip(y_true, y_pred, strict=True)):
            if pair[0] != pair[1]:
                return at

    assert "inside a loop" in str(explain(first_error, TRUE, PRED))
    assert "result = 0.6" in str(explain(accuracy_score, TRUE, PRED))


def test_a_function_that_will_not_repeat_itself_is_refused():
    def guess():
        return random.random()

    with pytest.raises(RuntimeError, match="two different results"):
        explain(guess)


def test_passing_a_result_for_the_function_says_what_to_pass():
    with pytest.raises(TypeError, match=r"explain\(precision, y_true, y_pred\)"):
        explain(accuracy(TRUE, PRED))


def test_an_undefined_value_is_explained_not_warned():
    worked = explain(precision, [1, 0], [0, 0])
    assert "0 / (0 + 0) = 0 / 0 = undefined" in str(worked)
    assert "never predicted" in worked.cautions[0]


def test_labels_stay_text():
    labels = ["<img src=x>", "$x$", r"\(y\)", "血"]
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(explain(recall, labels, labels, average="macro")._repr_html_())
    assert "img" not in tags
    assert all(label in "".join(texts) for label in labels)
    assert not any("$x$" in text or r"\(y" in text for text in texts)


def test_many_classes_give_a_short_explanation():
    labels = np.arange(5000)
    text = str(explain(recall, labels, labels, average="macro"))
    assert "4,994 more rows" in text
    assert len(text) < 1500


def test_an_empty_summary_is_worked_with_no_words():
    worked = explain(rouge_l, ["the fever fell"], [""])
    assert worked.value == (0, 0, 0)
    assert "= 2 * 0 / (0 + 3)" in str(worked)
