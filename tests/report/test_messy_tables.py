"""Labels as people type them, and columns that are not what they were given as."""

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.report import make_report


def report_on(rows, **options):
    data = ("y,p\n" + rows.replace("/", "\n")).encode()
    return make_report(data, **{"truth": "y", "pred": "p", **options})


def classes(report):
    return list(report.per_class["p"].index)


def test_spellings_are_merged_with_a_notice():
    report = make_report(b" Y ;P\nYes;yes \nYes;YES\nNo; no\nNo;Yes", truth="y", pred="p")
    assert report.models["p"]["accuracy"].value == 0.75
    assert "The column 'Y' was taken for 'y'." in report.notices
    assert any("'Yes', 'yes', 'YES' as 'Yes'" in notice for notice in report.notices)


def test_genotypes_can_keep_their_case():
    assert classes(report_on("AA,AA/Aa,aa/aa,Aa", keep_case=True)) == ["AA", "Aa", "aa"]


@pytest.mark.parametrize("rows", ["1,1.0/0,0.0/1,1e0", "1,TRUE/0,FALSE/1,True", '1,"1,0"/0,-0'])
def test_ways_to_write_one_and_zero(rows):
    report = report_on(rows)
    assert (classes(report), report.models["p"]["accuracy"].value) == (["0", "1"], 1)


@pytest.mark.parametrize("label", ["NA", "None", "null"])
def test_a_class_may_have_the_name_of_a_gap(label):
    rows = f"{label},{label}/EU,EU/{label},EU/EU,EU"
    report = report_on(rows)
    assert (report.n, report.models["p"]["accuracy"].value) == (4, 0.75)
    assert any(f"{label!r} is scored as a class" in text for text in report.cautions)
    assert report_on(rows, missing=label).left_out == {"y": 2}


def test_rows_without_a_value_are_counted():
    report = report_on("1,1/??,0/,1/NA,1/0,0/0,/1,0")
    assert (report.n, report.left_out) == (3, {"y": 3, "p": 1})
    assert report.cautions[0] == (
        "3 rows have no truth in 'y' and were left out (the first is line 3, which says '??')."
    )


@pytest.mark.parametrize("dtype", [float, "Int64", "category", object])
def test_gaps_in_a_dataframe(dtype):
    table = pd.DataFrame(
        {0: pd.Series([1, None, 0, 1], dtype=dtype), 1: [True, True, False, False]}
    )
    before = table.copy()
    report = make_report(table, truth=0, pred=1, pos_label=True)
    assert (report.n, report.models["1"]["recall"].value) == (3, 0.5)
    pd.testing.assert_frame_equal(table, before)


def test_half_steps_of_a_rating_scale_are_labels():
    assert classes(report_on("0,0/0.5,0.5/1,0.5/1,1/0,0/0.5,1")) == ["0", "0.5", "1"]


def test_the_named_columns_settle_which_line_is_the_header():
    assert make_report(b"Exported,today\ny,p\n1,1\n0,1", truth="y", pred="p").n == 2


TABLE = pd.DataFrame(
    {
        "y": ["ill", "well"] * 15,
        "p": ["ill", "ill", "well"] * 10,
        "bit": [0, 1] * 15,
        "id": range(30),
        "name": [f"P{at}" for at in range(30)],
        "chance": np.linspace(0.01, 0.99, 30),
        "huge": np.inf,
        "blank": None,
        "site": "A",
    }
)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pred": "chanse"}, "Did you mean 'chance'. The columns are 'y', 'p', 'bit'"),
        ({"pred": "name"}, "looks like an ID"),
        ({"truth": "name"}, "looks like an ID"),
        ({"truth": "bit", "pred": "id"}, "looks like an ID"),
        ({"pred": "id", "task": "clustering"}, "looks like an ID"),
        ({"pred": "chance"}, "probabilities.*--score"),
        ({"pred": "chance", "task": "clustering"}, "probabilities"),
        ({"pred": "bit"}, "no label in common"),
        ({"pred": "Y"}, "two roles"),
        ({"pred": []}, "Name a column"),
        ({"pred": "blank"}, "No row can be scored"),
        ({"score": "chance"}, "needs a positive class"),
        ({"score": "name"}, "row 0 is 'P0', which is not a number"),
        ({"score": "huge"}, "infinite"),
        ({"pos_label": "sick"}, "the classes are 'ill', 'well'"),
        ({"group": "site"}, "one group"),
        ({"task": "regression"}, "not a number"),
        ({"task": "regression", "score": "chance"}, "does not belong to regression"),
        ({"task": "ranking"}, "Use one of"),
    ],
)
def test_a_wrong_choice_gets_one_clear_line(options, message):
    with pytest.raises(ValueError, match=message) as caught:
        make_report(TABLE, **{"truth": "y", "pred": "p", **options})
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("task", ["classification", "clustering", "regression"])
def test_a_single_row_still_gives_a_report(task):
    report = report_on("1,1", task=task)
    assert "With only 1 row," in str(report)
    assert all(each.verdict not in ("better", "worse") for each in report.comparisons)


def test_amounts_in_two_units_a_total_and_a_code_for_no_value_are_named():
    actual = [40 + at * 7 % 23 for at in range(40)]
    table = pd.DataFrame({"y": actual, "p": [y + at % 5 - 2 for at, y in enumerate(actual)]})

    def report(table, **options):
        return make_report(table, truth="y", pred="p", task="regression", **options)

    with pytest.raises(ValueError, match="different units"):
        report(table.assign(y=[f"{value}%" for value in actual]))
    with pytest.raises(ValueError, match="looks like a total"):
        report(pd.concat([table, table.sum().to_frame().T]))
    table.loc[40] = -999
    assert "-999, makes over half of its variance" in report(table).conclusion
    assert report(table, missing="-999").models["p"]["mean_absolute_error"].value == 1.2
