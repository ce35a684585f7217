import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bmeg_eval._shared.folders import MARKER
from bmeg_eval.course.store import execute
from bmeg_eval.course.student_copy import student_copy
from bmeg_eval.widgets import prediction
from bmeg_eval.widgets.prediction import Prediction

SCORE = {"ranges": [(0.66, 0.67, "Right."), (1, 1, "Precision.")], "otherwise": "Count."}
COUNT = {"ranges": [(70, 74, "Right."), (2586, 2586, "Cost.")], "otherwise": "No."}


@pytest.fixture(autouse=True)
def work_folder(tmp_path, monkeypatch):
    (tmp_path / MARKER).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(prediction, "_asked", {})


@pytest.mark.parametrize(
    ("form", "said", "reply"),
    [
        *((SCORE, said, "Right.") for said in ("0.67", "2/3", "66.7%", "67", "0,667", ".66")),
        (SCORE, "1", "Precision."),
        (SCORE, "100%", "Precision."),
        (SCORE, "0.3", "Count."),
        (SCORE, "lots", None),
        (SCORE, "", None),
        (COUNT, "72", "Right."),
        (COUNT, "72%", "Right."),
        ({"ranges": [(5, 5, "Pairs."), (0.83, 0.84, "Right.")]}, "83%", "Right."),
        (COUNT, "2,586", "Cost."),
    ],
)
def test_a_number_gets_its_own_reply_however_it_is_typed(form, said, reply):
    assert Prediction("?", **form).reply_to(said) == reply


def test_the_first_choice_stands():
    form = Prediction("?", choices={"Up": "Right. It rises.", "Down": "It does not fall."})
    form.buttons["Down"].click()
    assert "It does not fall." in form.reply.value
    assert "rises" not in form.reply.value
    form.buttons["Up"].click()
    assert form.said == "Down"
    assert "Had you said: Up" in form.reply.value


def test_typed_words_stay_text():
    form = Prediction("Why?")
    form.commit("<b>$x$</b>")
    assert "&lt;b&gt;<span>$</span>x" in form.reply.value


def test_a_prediction_outlasts_the_kernel_but_not_a_changed_question():
    prediction.ask(1, "Recall?", **SCORE)
    prediction._asked[1].commit("0.3")
    for question, said in (("Recall?", "0.3"), ("Precision?", None)):
        prediction._asked.clear()
        prediction.ask(1, question, **SCORE)
        assert prediction._asked[1].said == said


def test_an_answer_runs_at_once_shows_later_and_stops_run_all_if_it_fails(tmp_path):
    answers = [
        "import matplotlib.pyplot as plt\nx = 6 * 7\nprint(x)\nplt.plot([x])\nx + 1",
        "x / 0",
    ]
    held, failing = (new_code_cell(code, metadata={"tags": ["answer"]}) for code in answers)
    question = new_markdown_cell("How many?", metadata={"tags": ["predict"]})
    look = "print(x)"
    commit = "from bmeg_eval.widgets.prediction import _asked\n_asked[1].commit('some')"

    def run(*cells):
        lesson = student_copy(new_notebook(cells=[question, held, *cells]))
        execute(lesson, tmp_path, "the lesson")
        return lesson.cells[3].outputs, lesson.cells[4].outputs

    waiting, later = run(new_code_cell(look))
    assert later[0].text == "42\n"
    assert "42" not in str(waiting) and "image/png" not in str(waiting)
    shown, _ = run(new_code_cell(commit))
    assert [output.data["text/plain"] for output in shown[:2]] == ["42\n", "43"]
    assert "image/png" in shown[2].data
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        run(failing)
