"""The upload widget, driven as a user would."""

import io
import re
import zipfile

import pandas as pd
import pytest
from sklearn.metrics import recall_score

from bmeg_eval.widgets import transfer
from bmeg_eval.widgets.own_data import OwnData, example_table


@pytest.fixture(scope="module")
def panel():
    panel = OwnData()
    panel.sent = []
    panel.upload.send = lambda message, buffers=None: panel.sent.append((message, buffers))
    return panel


def upload(panel, content, name="mine.csv"):
    """What transfer.js does."""
    panel.sent.clear()
    panel.upload.receive({"id": name, "name": name, "size": len(content)}, [])
    while panel.sent:
        asked, _ = panel.sent.pop()
        panel.upload.receive({"id": name}, [memoryview(content)[asked["start"] : asked["end"]]])


def download(panel, ending):
    panel.format.value = ending
    panel.download.click()
    message, [content] = panel.sent.pop()
    return message["save"], content


def test_it_starts_on_real_data_and_can_go_back(panel):
    upload(panel, b"")
    panel.example.click()
    rows = example_table().dropna().query("diabetes != 'Borderline'")
    expected = recall_score(rows["diabetes"], rows["blood_test"], pos_label="Yes")
    assert panel.report.models["blood_test"]["recall"].value == pytest.approx(expected)


def test_upload_then_pick_the_columns(panel):
    upload(panel, "Title\ny;p;s\n<b>;<b>;0,9\n正常;<b>;0,5\n正常;正常;0,1".encode(), "<i>.csv")
    assert panel.report is None
    assert panel.summary.startswith("Choose the Truth")
    panel.controls["truth"].value = "y"
    panel.controls["score"].value = ("s",)
    assert 'Name it with "Positive class"' in panel.summary
    panel.controls["pos_label"].value = "<b>"
    assert panel.report.models["s"]["roc_auc"].value == 1
    assert not re.search("<[bi]>", panel.status.value + panel.readout.value)
    name, page = download(panel, ".html")
    assert name == "<i>-report.html" and page.decode().startswith(panel.report.to_html())
    assert "roc.pdf" in zipfile.ZipFile(io.BytesIO(download(panel, ".zip")[1])).namelist()


def test_every_control_reaches_the_report(panel):
    upload(panel, b'y,p,who,x\n1,1,a,"1,000"\n2,1,A,2\n2,2,b,3\n9,1,c,4')
    panel.set(truth="y", pred=("p",), task="clustering", missing="9", group="who", keep_case=True)
    assert (panel.report.task, panel.report.n, panel.report.group) == ("clustering", 3, "who")
    assert 'give it as "Sub-groups"' in panel.report.cautions[1]
    panel.set(task="regression", pred=("x",), group=None)
    assert "decimals or thousands" in panel.summary
    assert "--" not in panel.summary and "Decimal mark" in panel.summary
    panel.controls["decimal"].value = ","
    assert panel.report.models["x"]["mean_absolute_error"].value == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("name", "default"),
    [("decimal", "as the file shows"), ("group", "(one row each)")],
)
def test_a_menu_shows_its_default_at_the_start_and_on_going_back(panel, name, default):
    panel.example.click()
    menu, scores = panel.controls[name], panel.summary
    assert menu.label == default
    menu.index = 1
    menu.index = 0
    assert menu.label == default
    assert panel.summary == scores


def test_a_workbook_offers_its_sheets(panel):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name in ("old", "new"):
            pd.DataFrame({"y": [0, 1], name: [0, 1]}).to_excel(writer, sheet_name=name, index=False)
    upload(panel, book.getvalue(), "mine.xlsx")
    assert 'Choose one with "Sheet"' in panel.summary
    panel.controls["sheet"].value = "new"
    assert panel.controls["pred"].options == ("y", "new")


def test_a_bad_file_leaves_no_old_report_and_the_choices_outlast_it(panel):
    upload(panel, b"y,p\n1,1\n0,1")
    panel.set(truth="y", pred=("p",))
    upload(panel, "y,p\né,é\nè,é\nè,è".encode("cp1252"), "second.csv")
    assert (panel.report, panel.readout.value, panel.download.disabled) == (None, "", True)
    assert "Encoding" in panel.summary and "--" not in panel.summary
    panel.controls["encoding"].value = "cp1252"
    assert (panel.report.source, panel.report.n) == ("second.csv", 3)


def test_a_file_of_the_same_shape_keeps_every_choice_and_another_starts_afresh(panel):
    rows = "ill,0.9,F\nwell,0.3,M\nunknown,0.5,F\nrefused,0.5,M\nill,999,F\n"
    upload(panel, f"d,risk,sex\n{rows}".encode())
    panel.set(truth="d", score=("risk",), pos_label="ill", threshold="20%", by=("sex",))
    panel.controls["missing"].value = "unknown, refused;999"
    assert (panel.report.n, panel.report.thresholds) == (2, {"risk": 0.2})
    upload(panel, f"d,risk,sex\n{rows * 2}".encode(), "next.csv")
    assert (panel.report.source, panel.report.n, list(panel.report.subgroups)) == (
        "next.csv",
        4,
        ["sex"],
    )
    assert not re.search(r"--[a-z]", " ".join([*panel.report.cautions, *panel.report.notices]))
    upload(panel, b"d,other\n1,1")
    assert panel.report is None
    assert [panel.controls[name].value for name in ("truth", "threshold", "missing")] == [""] * 3


def test_a_file_arrives_in_pieces_and_the_old_report_goes_at_once(panel, monkeypatch):
    monkeypatch.setattr(transfer, "PIECE", 5)
    upload(panel, b"y,p\n1,1\n0,1\n0,0")
    panel.set(truth="y", pred=("p",))
    assert panel.report.n == 3
    panel.upload.receive({"id": 1, "name": "slow.csv", "size": 99}, [])
    panel.controls["keep_case"].value = True
    assert (panel.report, panel.readout.value, panel.download.disabled) == (None, "", True)
    upload(panel, b"y,p\n1,1\n0,1", "quick.csv")
    panel.upload.receive({"id": 1}, [b"y,p\n1"])  # a late piece of the first
    assert (panel.report.source, panel.report.n) == ("quick.csv", 2)


def test_too_large_a_file_is_refused_before_it_is_sent(panel):
    panel.example.click()
    panel.sent.clear()
    panel.upload.receive({"id": 2, "name": "huge.csv", "size": 150_000_000}, [])
    assert not panel.sent and panel.report is None
    assert all(text in panel.summary for text in ("150 MB", "100 MB", "OwnData('huge.csv')"))
