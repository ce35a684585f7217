"""The printed quiz and its key."""

import os
import re
import subprocess
from html import unescape
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from bmeg_eval.course.pdf import find_browser
from bmeg_eval.practice import Choice, Option, registry
from bmeg_eval.teaching.drawing import papers
from bmeg_eval.teaching.quiz import write_quiz
from bmeg_eval.teaching.selection import Pool, quiz_pools
from tests.teaching.classes import put

OWN = """
from bmeg_eval.practice import Question

QUESTIONS = [
    Question(
        id="mine.sum", lesson=2, prompt="Add <b> {a} & {b}.", answer=lambda n: n.a + n.b,
        draw=lambda dice: {"a": dice.whole(100, 400), "b": dice.whole(100, 400)},
    )
]
"""


def quiz(*flags, stem="quiz"):
    assert main(["quiz", "--no-pdf", *flags]) == 0
    return [Path(f"bmeg-quiz/{stem}{end}.html").read_text("utf-8") for end in ("", "-key")]


def versions(page):
    """The questions of each version, as plain text."""
    found = re.split(r"<strong>Version \d+, page 1 of", page)[1:]
    split = [re.findall(r'class="number">\d+\.(.*?)<p class="answer', v, re.S) for v in found]
    return [[" ".join(unescape(re.sub("<.*?>", " ", q)).split()) for q in v] for v in split]


def short_table(key):
    rows = re.findall(r"<tr><th>\d+</th>(.*?)</tr>", key.partition("<section")[0])
    return list(zip(*(re.findall("<td>(.*?)</td>", row) for row in rows), strict=True))


def test_only_the_same_secret_gives_the_same_quiz(monkeypatch):
    mine, secret = quiz("1", "2"), Path("secret").read_text("ascii").strip()
    assert quiz("1", "2") == mine
    assert not any(secret in page for page in mine)
    assert os.name == "nt" or Path("secret").stat().st_mode & 0o077 == 0
    monkeypatch.setenv("BMEG_EVAL_SECRET_FILE", "a student's secret")
    assert short_table(quiz("1", "2")[1]) != short_table(mine[1])


def test_a_damaged_secret_is_not_silently_replaced(capsys):
    put(".", {"secret": ""})
    assert main(["quiz", "--no-pdf"]) == 1
    assert "too short" in capsys.readouterr().err


def test_a_resit_asks_other_questions_and_leaves_the_first_quiz():
    put(".", {"secret": "the same in every run"})
    first = quiz()
    resit = quiz("--resit", stem="quiz-resit-1")
    assert not {*versions(first[0])[0]} & {q for version in versions(resit[0]) for q in version}
    assert Path("bmeg-quiz/quiz.html").read_text("utf-8") == first[0]
    asked = [{i.question.id for i in papers(quiz_pools(None), "s", n, 1)[0]} for n in (0, 1)]
    assert len(asked[0] | asked[1]) == 24


def test_versions_differ_in_order_letters_and_answers_but_not_in_what_is_right():
    drawn = papers(quiz_pools(None), "seed", 0, 4)
    assert len({tuple(item.question.id for item in paper) for paper in drawn}) == 4
    for first in drawn[0]:
        items = [i for paper in drawn for i in paper if i.question.id == first.question.id]
        assert len({item.answer for item in items}) == 4
        original = registry.find(first.question.id)
        for item in items if isinstance(original, Choice) else ():
            right = item.question.options["ABCD".index(item.answer)]
            assert right == original.options["ABCD".index(original.correct)]


def test_options_that_point_at_each_other_keep_their_order():
    options = [Option(text, "") for text in ("Recall", "Precision", "None of the above")]
    choice = Choice(id="c", lesson=1, prompt="?", options=options, correct="C")
    assert {paper[0].answer for paper in papers([Pool("1", [], [choice])], "s", 0, 4)} == {"C"}


def test_the_quiz_follows_the_edition_and_the_keys_table_fits_each_paper():
    edition = 'lessons = [1, 2, 3]\nmarked = [2]\nquiz_questions = ["mine.py"]'
    put(".", {"mine.py": OWN, "edition.toml": edition})
    paper, key = quiz("--variants", "3")
    assert [len(version) for version in versions(paper)] == [3, 3, 3]
    for questions, answers in zip(versions(paper), short_table(key), strict=True):
        sums = [re.match(r"Add <b> (\d+) & (\d+)\.", question) for question in questions]
        [(found, answer)] = [pair for pair in zip(sums, answers, strict=True) if pair[0]]
        assert int(found[1]) + int(found[2]) == int(answer)
    assert "The answer is" not in paper


def test_an_edited_quiz_is_kept_and_a_stale_pdf_is_not():
    folder = Path("out")
    write_quiz(folder, variants=1, lessons=[1], pdf=lambda page: b"%PDF")
    (folder / "quiz.html").write_bytes(b"mine")
    assert write_quiz(folder, variants=2, lessons=[1]).outdated == ["quiz.html"]
    assert (folder / "quiz.html").read_bytes() == b"mine"
    assert len(list(folder.glob("*.pdf"))) == 2  # they are of the quiz that was kept
    (folder / "quiz.html").unlink()
    write_quiz(folder, variants=2, lessons=[1])
    assert not list(folder.glob("*.pdf"))


@pytest.mark.parametrize(
    ("words", "told"),
    [(["--variants", "501"], "1 to 500"), (["0"], "no questions"), (["--resit", "-1"], "resit")],
)
def test_a_mistaken_quiz_command_gets_one_line(words, told, capsys):
    assert main(["quiz", *words]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert told in line


@pytest.mark.browser
def test_every_printed_page_is_labelled_and_each_version_starts_a_sheet():
    assert find_browser()
    put(".", {"secret": "the same in every run"})
    assert (
        main(["quiz", *(pool.lesson for pool in quiz_pools(range(1, 99))), "--variants", "3"]) == 0
    )
    text = subprocess.check_output(["pdftotext", "bmeg-quiz/quiz.pdf", "-"], encoding="utf-8")
    labels = [re.search(r"Version (\d), page (\d+) of", page) for page in text.split("\f")[:-1]]
    assert all(labels)
    starts = [at for at, label in enumerate(labels) if label[2] == "1"]
    assert [at % 2 for at in starts] == [0, 0, 0]


def test_an_edited_paper_keeps_its_key(capsys):
    paper, key = quiz("1")
    put(".", {"bmeg-quiz/quiz.html": paper + "Good luck"})
    assert quiz("2") == [paper + "Good luck", key]
    assert "goes with it too: quiz-key.html" in capsys.readouterr().out
    Path("bmeg-quiz/quiz.html").rename("bmeg-quiz/first.html")
    assert quiz("2")[1] != key


def test_no_resit_repeats_a_question_while_the_lesson_has_another():
    for pool in quiz_pools(None):
        unasked = {q.id for q in pool.course if q.varies or isinstance(q, Choice)}
        for resit in range(8):
            asked = {item.question.id for item in papers([pool], "s", resit, 1)[0]}
            assert len(asked) == 2 and len(asked & unasked) == min(2, len(unasked))
            unasked -= asked


@pytest.mark.parametrize(
    "text", ["(A) and (B)", "Neither A nor B", "All the above", "a & b", "Both", "Option A only"]
)
def test_an_option_that_points_at_others_keeps_its_place(text):
    options = [Option(each, "") for each in ("Recall", "Accuracy", text)]
    choice = Choice(id="mine", lesson=1, prompt="?", options=options, correct="C")
    drawn = papers([Pool("1", [], [choice])], "s", 0, 6)
    assert all(list(item.question.options) == options for [item] in drawn)
