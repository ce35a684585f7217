"""An instructor's own edition: what it holds, what its check refuses, and the tools to write it."""

import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bmeg_eval._shared.edition import current_edition
from bmeg_eval.cli import main
from bmeg_eval.course.checking import dead_links
from bmeg_eval.course.contents import student_files
from bmeg_eval.course.lessons import all_lessons, find_lesson, read
from bmeg_eval.teaching.selection import marked_questions
from tests.teaching.classes import put

QUESTIONS = """
from bmeg_eval.practice import Choice, Mistake, Option, Question

QUESTIONS = [
    Question(
        id="mine.half", lesson=7, prompt="Halve {a}.", draw=lambda dice: {"a": dice.whole(3, 90)},
        answer=lambda n: n.a / 2, rate=False,
    ),
    Choice(id="mine.pick", lesson=1, prompt="?", correct="A",
           options=[Option("first", "Yes."), Option("second", "No.")]),
]
"""
EDITION = 'title = "ECG <week>"\nlessons = [0, 2, "notebooks/07_ecg.ipynb", 1]\n'
EDITION += 'questions = ["mine.py"]\n'


def notebook(*cells):
    made = [new_markdown_cell(c) if c.startswith("#") else new_code_cell(c) for c in cells]
    return nbformat.writes(new_notebook(cells=made))


def prose(content):
    cells = nbformat.reads(content.decode(), 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BMEG_EVAL_SECRET_FILE", str(tmp_path / "secret"))
    lesson = notebook("# Reading an ECG", "print(6 * 7)")
    put(".", {"edition.toml": EDITION, "mine.py": QUESTIONS, "notebooks/07_ecg.ipynb": lesson})


def refusal(capsys, *flags):
    assert main(["edition", *flags]) == 1
    assert not Path("dist").exists()
    return capsys.readouterr().err


def test_the_example_is_the_lectures_week_with_no_dead_link_and_no_solutions():
    assert main(["edition", "--new", "week"]) == 0
    assert main(["edition", "--new", "week"]) == 1
    files = student_files(current_edition(Path("week")))
    notebooks = [name[:12] for name in files if name.endswith(".ipynb")]
    expected = [f"{part}/0{n}" for part in ("exercises", "notebooks") for n in range(7)]
    assert sorted(notebooks) == expected[1:]
    assert not list(dead_links(files))
    assert "Segmentation" not in prose(files["notebooks/00_start_here.ipynb"])


@pytest.mark.system
def test_the_example_passes_its_whole_check(capsys):
    assert main(["edition", "--new", "week"]) == main(["edition", "week"]) == 0
    assert capsys.readouterr().out.count("Running ") == 13
    assert len(list(Path("week/dist").glob("*.whl"))) == 1


def test_the_map_and_the_next_links_follow_the_editions_order():
    files = student_files(current_edition())
    start = prose(files["notebooks/00_start_here.ipynb"])
    places = [start.index(f"]({name}") for name in ("02_imb", "07_ecg", "01_conf")]
    assert places == sorted(places)
    assert "ECG &#60;week&#62;" in start
    assert "**Next:** [Reading an ECG](07_ecg.ipynb)" in prose(
        files["notebooks/02_imbalance_and_context.ipynb"]
    )
    last = prose(files["notebooks/01_confusion_matrix.ipynb"])
    assert "**Next:**" not in last
    assert "(../exercises/01_confusion_matrix_more.ipynb)" in last
    assert b"ask('mine.half')" in files["exercises/07_ecg.ipynb"]
    assert b"Halve" in files["exercises/07_ecg.ipynb"]  # to be read before it is run
    assert not list(dead_links(files))


def test_slides_and_handouts_follow_the_edition():
    assert [path.name[:6] for path in all_lessons()] == ["00_sta", "02_imb", "07_ecg", "01_con"]
    assert find_lesson("7") == Path("notebooks/07_ecg.ipynb").absolute()
    shown = nbformat.writes(read(find_lesson("0")))
    assert "Reading an ECG" in shown
    assert "Speaker notes" in shown


def test_an_own_lesson_7_gets_none_of_our_questions():
    assert list(marked_questions([7])) == ["mine.half"]


def test_our_lesson_named_by_its_path_keeps_its_questions():
    put(".", {"edition.toml": 'lessons = ["notebooks/01_confusion_matrix.ipynb"]'})
    assert "people.accuracy" in marked_questions(None)


def test_the_instructors_folder_is_full_and_a_folder_inside_it_is_a_students():
    assert main(["init", "."]) == main(["init", "preview"]) == 0
    lesson = Path("notebooks/01_confusion_matrix.ipynb")
    lesson.write_bytes(lesson.read_bytes().replace(b'"# ', b'"# Edited: ', 1))
    assert main(["init", "preview"]) == 0
    assert b"Speaker notes" in lesson.read_bytes()
    assert b"# Edited: " in Path("preview", lesson).read_bytes()
    assert len(list(Path("preview/notebooks").iterdir())) == 4
    assert not Path("preview/exercises/solutions").exists()


def test_what_is_kept_back_is_not_in_the_wheel():
    exam = QUESTIONS.replace("mine.", "exam.").replace("Halve", "TOP SECRET")
    more = 'quiz_questions = ["own/exam.py"]  # TOP SECRET\nfiles = ["own", "notebooks"]'
    put(".", {"edition.toml": EDITION + more, "own/exam.py": exam, "own/ecg.csv": "1"})
    assert main(["quiz", "--no-pdf"]) == main(["edition", "--no-run"]) == 0
    assert "TOP SECRET" in Path("bmeg-quiz/quiz.html").read_text("utf-8")
    with zipfile.ZipFile(next(Path("dist").iterdir())) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    course = b"".join(data for name, data in files.items() if "/_course/" in name)
    assert "bmeg_eval/_course/own/ecg.csv" in files
    for hidden in (b"TOP SECRET", Path("secret").read_bytes().strip(), b"Speaker notes"):
        assert hidden not in course
    assert not [name for name in files if "solutions" in name or "/08_" in name]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('lessons = [7, "notebooks/07_ecg.ipynb"]', "are both lesson 7"),
        ("lesson = [1]", "Did you mean 'lessons'?"),
        ("lessons = [77]", "installed lessons are 0, 1"),
        ("lessons = [01]", "cannot be read"),
        ('lessons = "1-6"', "Write it like"),
        ("lessons = [1]\nmarked = [2]", "marked has 2"),
        ('lessons = [1]\nunmarked = ["typo"]', "unmarked has 'typo'"),
        ('lessons = ["../a.ipynb"]', "not inside"),
        ('lessons = ["gone.ipynb"]', "no notebook"),
        ('lessons = [1]\nfiles = ["gone.csv"]', "no file or folder"),
        ('lessons = [1]\nquestions = ["mine.py"]', "'mine.half' is for lesson 7"),
        (EDITION + 'quiz_questions = ["mine.py"]', "also handed out"),
    ],
)
def test_a_mistake_in_the_file_is_named(text, told, capsys):
    put(".", {"edition.toml": text})
    assert told in refusal(capsys, "--no-run")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("rate=False", "rate=Flase", "Line 7 of"),
        ("{a}", "{b}", "KeyError"),
        ("mine.half", "people.accuracy", "already taken"),
        ('"second"', '"first"', "two options that are the same"),
        ("rate=False", 'mistakes=[Mistake("same", lambda n: n.a / 2, "")]', "mine.half"),
    ],
)
def test_an_unsound_question_is_named(old, new, told, capsys):
    put(".", {"mine.py": QUESTIONS.replace(old, new)})
    assert told in refusal(capsys, "--no-run")


def test_a_dead_link_is_named(capsys):
    text = "# ECG\n![trace](img/a%20b.png) [web](https://example.org/x) `f[i](x)` [top](#ECG)"
    put(".", {"notebooks/07_ecg.ipynb": notebook(text), "notebooks/img/a b.png": ""})
    [line, _] = refusal(capsys, "--no-run").splitlines()
    assert "07_ecg.ipynb links to notebooks/img/a b.png" in line
    put(".", {"edition.toml": EDITION + r"files = ['notebooks\img']"})
    assert main(["edition", "--no-run"]) == 0


def test_a_notebook_that_runs_only_in_the_instructors_folder_is_named(capsys):
    lesson = notebook("# ECG", "open('beats.csv')")
    put(".", {"edition.toml": 'lessons = ["ecg.ipynb"]', "ecg.ipynb": lesson, "beats.csv": ""})
    told = refusal(capsys)
    assert "ecg.ipynb stops at the cell that starts \"open('beats.csv')\"" in told
    assert "named in files?" in told


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ("whole(3, 90)", "whole(3, 900)", False),
        ('"first", "Yes."), Option("second"', '"second", "Yes."), Option("first"', False),
        ("Halve", "Take half of", True),
    ],
)
def test_an_update_may_not_change_the_numbers_that_students_have_answered(old, new, allowed):
    assert main(["edition", "--no-run"]) == 0
    put(".", {"mine.py": QUESTIONS.replace(old, new)})
    assert (main(["edition", "--no-run"]) == 0) == allowed


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("/ 2", "/ 4", "'mine.half' has a new key"),
        ('correct="A"', 'correct="B"', "'mine.pick' has a new key"),
        ("mine.half", "mine.halve", "'mine.half' is gone"),
    ],
)
def test_an_update_that_moves_earned_marks_says_so(old, new, told, capsys):
    assert main(["edition", "--no-run"]) == 0
    assert "Question" not in capsys.readouterr().out
    put(".", {"mine.py": QUESTIONS.replace(old, new)})
    assert main(["edition", "--no-run"]) == 0
    assert told in capsys.readouterr().out


def test_grade_runs_no_edition_that_a_student_handed_in(monkeypatch, capsys):
    put("in/ann", {"edition.toml": EDITION, "mine.py": "open('ran', 'w')"})
    monkeypatch.chdir("in/ann")
    assert main(["grade", ".."]) == 1
    assert "among the submissions" in capsys.readouterr().err
    assert not Path("ran").exists()


def test_an_exercise_notebook_is_made_run_and_never_replaced():
    Path("edition.toml").unlink()
    assert main(["exercises", "mine.py"]) == main(["store", "mine.ipynb"]) == 0
    stored = Path("mine.ipynb").read_text("utf-8")
    assert "working as guest" in stored
    assert main(["exercises", "mine.py", "--title", "Another"]) == 1
    assert Path("mine.ipynb").read_text("utf-8") == stored


def test_a_notebook_that_fails_is_not_stored_over(capsys):
    put(".", {"bad.ipynb": (before := notebook("1 / 0"))})
    assert main(["store", "bad.ipynb"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert Path("bad.ipynb").read_text("utf-8") == before


@pytest.mark.parametrize(
    "command", [["quiz", "1", "--no-pdf"], ["quiz", "1", "--for", "blackboard", "--variants", "1"]]
)
def test_a_quiz_among_the_files_is_refused(command, capsys):
    assert main([*command, "--out", "week/quiz"]) == 0
    put(".", {"edition.toml": EDITION + 'files = ["week"]', "week/notes.txt": ""})
    told = refusal(capsys, "--no-run")
    assert "is a quiz or its key" in told and "notes.txt" not in told


def test_an_update_that_redraws_one_student_in_ninety_is_refused():
    assert main(["edition", "--no-run"]) == 0
    rare = 'rate=False, mistakes=[Mistake("fixed", lambda n: 21.5, "")]'
    put(".", {"mine.py": QUESTIONS.replace("rate=False", rare)})
    assert main(["edition", "--no-run"]) == 1
