"""Whole journeys, in every order. A restart is a new kernel on the same folder."""

import json
import os
import shutil
from collections import Counter
from pathlib import Path

import nbformat
import pytest

from bmeg_eval.course.store import execute
from bmeg_eval.practice import (
    bring_in,
    check,
    find_step,
    hand_in,
    load_questions,
    new_variant,
    numbers,
    progress,
    review,
    revise,
    saved,
    session,
    show,
    sign_in,
    store,
)
from bmeg_eval.practice.marking import recheck
from bmeg_eval.practice.registry import find, of_lessons

PRECISION, RECALL = "clinic.precision", "mammogram.recall"


@pytest.fixture(autouse=True)
def work_folder(tmp_path, monkeypatch):
    def enter(name):
        (tmp_path / name / ".bmeg-eval").mkdir(parents=True, exist_ok=True)
        (tmp_path / name / "exercises").mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / name / "exercises")
        restart()
        return tmp_path / name

    enter("work")
    return enter


def restart():
    session._kernel = session._Kernel()


def right(name):
    return round(find(name.partition("#")[0]).answer(numbers(name)), 4)


def attempts(name, file="../answers.json"):
    return json.loads(Path(file).read_bytes())["questions"][name]["attempts"]


def marks(name, file="../answers.json"):
    return recheck(find(name), saved.decode(Path(file).read_bytes()))


@pytest.mark.parametrize(
    "ids", [("s1", "s1"), (..., "s1"), ("s11", "s1"), ("s1", ...), (..., ...)], ids=str
)
def test_signing_in_first_late_twice_or_never_keeps_the_numbers_and_the_mark(ids):
    sign_in(ids[0])
    seen, unanswered, answer = numbers(PRECISION), numbers(RECALL), right(PRECISION)
    check(PRECISION, answer)
    restart()
    sign_in(ids[1])
    assert (numbers(PRECISION), numbers(RECALL)) == (seen, unanswered)
    assert check(PRECISION, answer).outcome == "correct"
    assert [marked.correct for marked in marks(PRECISION)] == [True]
    if "s1" in ids:
        assert numbers("clinic.f1") == find("clinic.f1").variant("s1", 0)
        assert "as s1" in hand_in().heading
        assert marks(PRECISION, "../answers-s1.json") == marks(PRECISION)
    else:
        assert "You have not signed in" in hand_in().heading
        assert list(Path("..").glob("answers-*")) == []


def test_guests_do_not_share_their_numbers(work_folder):
    first = [numbers(name) for name in (PRECISION, RECALL)]
    work_folder("another")
    assert [numbers(name) for name in (PRECISION, RECALL)] != first


def test_two_notebooks_see_each_others_work():
    first, second = session._Kernel(), session._Kernel()
    for session._kernel, name in ((first, PRECISION), (second, RECALL), (first, "clinic.f1")):
        sign_in("s1" if name == RECALL else ...)
        check(name, right(name))
    assert str(progress(1)).count(" solved") == 3
    assert progress().heading == "Progress of s1"


@pytest.mark.parametrize("placeholder", ["...", "…", "", " ", "your student id", "<ID>", "xxxxx"])
def test_a_placeholder_is_no_id(placeholder):
    assert "You have not signed in" in str(sign_in(placeholder))
    sign_in("s1")
    assert "working as s1" in str(sign_in(placeholder))


def test_changing_folder_changes_neither_the_file_nor_the_id(tmp_path):
    sign_in("s1")
    os.chdir(tmp_path)
    check("people.accuracy", 0.75)
    assert [a["student"] for a in attempts("people.accuracy", "work/answers.json")] == ["s1"]
    assert not Path("answers.json").exists()


def test_a_folder_that_cannot_be_written_never_claims_to_save(monkeypatch):
    def refuse(*_):  # permissions would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(store, "write_whole", refuse)
    for told in (str(sign_in("s1")), str(hand_in())):
        assert "not saved" in told
        assert "are saved" not in told
        assert "Submit" not in told


def test_run_all_again_changes_nothing(tmp_path):
    cells = [
        f"import os; os.chdir({str(tmp_path)!r})",
        "from bmeg_eval.practice import *; sign_in('s1')",
        f"show({PRECISION!r})",
        f"check({PRECISION!r}, {find(PRECISION).answer(find(PRECISION).variant('s1', 0))})",
        f"new_variant({PRECISION!r})",
        "revise()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells * 2])
    execute(notebook, Path.cwd(), "the exercise")  # twice in one kernel
    shown = [cell.outputs[0].data["text/plain"] for cell in notebook.cells if cell.outputs]
    fresh = str(show(PRECISION))
    assert shown[3] == shown[6] == fresh != shown[1]
    assert shown[8].startswith(fresh)
    assert shown[4] == shown[9]
    assert [marked.correct for marked in marks(PRECISION)] == [True]
    before = Path("../answers.json").read_bytes()
    execute(notebook, Path.cwd(), "the exercise")  # and after a restart
    assert Path("../answers.json").read_bytes() == before


def test_new_numbers_come_as_often_as_they_are_asked_for():
    seen = {repr(numbers(PRECISION))}
    for again in (False, False, True, True):
        new_variant(PRECISION, again=again)
        seen.add(repr(numbers(PRECISION)))
    assert len(seen) == 5


def test_the_first_wrong_step_is_found_and_carried_forward():
    sign_in("s1")
    n = numbers(PRECISION)
    assert "find_step" in str(check(PRECISION, f"{n.tp}/{n.tp + 1000}"))
    assert "TP" in str(find_step(PRECISION))
    assert "Work out FP" in str(find_step(PRECISION, n.tp))
    told = str(find_step(PRECISION, n.tp, 1000))
    assert "first slip is in step 2" in told
    assert "follows rightly" in told
    assert "follows rightly" not in str(find_step(PRECISION, n.tp, 999 + n.tp * 99))
    assert "last wrong answer" in str(find_step(PRECISION, n.tp + 1))
    assert "no more steps" in str(find_step(PRECISION, n.tp, n.fp, n.tp + n.fp, 0.5))
    assert "Every step" in str(find_step(PRECISION, n.tp, n.fp, n.tp + n.fp))
    assert len(marks(PRECISION)) == 1


def test_progress_names_a_recurring_mistake_and_links_to_its_section():
    n = numbers(PRECISION)
    check(PRECISION, n.tp / (n.tp + n.fn))
    assert "more than once" not in str(progress())
    n = numbers(RECALL)
    check(RECALL, n.tp / (n.tp + n.fp))
    assert "Precision and recall are exchanged (2 times)" in str(progress())
    assert 'href="../notebooks/01_confusion_matrix.ipynb#Recall' in progress()._repr_html_()


def test_revision_has_fresh_numbers_and_leaves_the_notebooks_alone():
    assert "nothing to revise" in str(revise())
    check(PRECISION, 12345)
    seen = numbers(PRECISION)
    assert f'check("{PRECISION}#1"' in str(revise(30))
    assert numbers(f"{PRECISION}#1") != seen == numbers(PRECISION)
    assert check(f"{PRECISION}#1", right(f"{PRECISION}#1")).outcome == "correct"
    assert [m.correct for m in marks(PRECISION)] == [False, True]
    assert [a["variant"] for a in attempts(PRECISION)] == [0, -1]


def test_revision_leans_to_what_was_wrong_and_to_what_is_oldest():
    sign_in("s1")
    names = [name for name, q in of_lessons([7, 8]).items() if q.varies]
    for name in names:
        check(name, 12345 if name == "sepsis.mcc" else right(name))
    answers = session.kernel().store.read()
    dealt = Counter(review._chosen(answers, 1, review.Dice(at))[0] for at in range(400))
    assert set(dealt) == set(names)
    assert dealt["sepsis.mcc"] > 3 * dealt[names[0]] > 4 * dealt[names[-1]]


def test_handing_in_says_what_is_solved_and_what_was_guessed():
    sign_in("s1")
    for name, answer in (("people.accuracy", 0.75), *(("surgery.metric", x) for x in "AC")):
        check(name, answer)
    told = str(hand_in())
    assert "solved 2 of" in told
    assert "1 multiple-choice question that" in told
    assert "answers-s1.json" in told


def test_the_file_to_hand_in_is_never_stale_and_follows_a_corrected_id():
    sign_in("s/11")
    hand_in()
    check(PRECISION, right(PRECISION))
    assert len(marks(PRECISION, "../answers-s-11.json")) == 1
    assert "If s/11 is somebody else" in str(sign_in("s1"))
    assert [path.name for path in Path("..").glob("answers-*.json")] == ["answers-s1.json"]
    assert len(marks(PRECISION, "../answers-s-11.json.earlier-1")) == 1


def test_work_moves_to_another_computer_and_neither_side_is_lost(work_folder):
    check(PRECISION, right(PRECISION))
    seen = numbers(PRECISION)
    sign_in("s1")
    hand_in()
    file = Path("../answers-s1.json").read_bytes()
    there = work_folder("laptop") / "answers-s1.json"
    there.write_bytes(file)
    show(PRECISION)
    check(RECALL, right(RECALL))
    assert "cannot be used" in str(bring_in(b"{"))
    for _ in range(2):
        assert "work of s1" in str(bring_in(there))
    assert numbers(PRECISION) == seen
    hand_in()
    assert [len(marks(name, there)) for name in (PRECISION, RECALL)] == [1, 1]


def test_a_file_that_was_moved_away_comes_back_but_not_for_somebody_else():
    sign_in("s1")
    check(PRECISION, right(PRECISION))
    Path("../answers.json").unlink()
    restart()
    assert "restored from its backup" in str(sign_in("s1"))
    assert len(marks(PRECISION)) == 1
    Path("../answers.json").unlink()
    sign_in("s2")
    assert not marks(PRECISION) and len(marks(PRECISION, "../answers.json.earlier-1")) == 1


def test_a_mistyped_id_after_a_lost_file_costs_nothing():
    sign_in("s1")
    check(PRECISION, right(PRECISION))
    Path("../answers.json").unlink()
    assert "The work of s1 is kept" in str(sign_in("s11"))
    sign_in("s1")
    assert "solved 1 of" in str(hand_in())


def test_a_handed_in_file_that_is_put_in_another_work_folder_joins_the_work_there(work_folder):
    sign_in("s1")
    check(PRECISION, right(PRECISION))
    hand_in()
    carried = Path("../answers-s1.json").resolve()
    work_folder("laptop")
    sign_in("s1")
    shutil.copy(carried, "..")
    check(RECALL, right(RECALL))
    assert [len(marks(name, "../answers-s1.json")) for name in (PRECISION, RECALL)] == [1, 1]
    assert not list(Path("..").glob("*.earlier-*"))


def test_a_classmates_file_is_not_brought_in(work_folder):
    sign_in("s2")
    check("arguments.swapped", "A")
    theirs = Path("../answers.json").read_bytes()
    work_folder("mine")
    sign_in("s1")
    check("arguments.swapped", "B")
    assert "the work of s2, and you are s1" in str(bring_in(theirs))
    assert [mark.correct for mark in marks("arguments.swapped")] == [True]


def test_numbers_that_were_only_seen_elsewhere_replace_none_here(work_folder):
    show(PRECISION)
    elsewhere = Path("../answers.json").read_bytes()
    work_folder("laptop")
    sign_in("s1")
    seen = numbers(PRECISION)
    bring_in(elsewhere)
    assert numbers(PRECISION) == seen


def test_a_folder_that_lost_its_hidden_files_keeps_one_file_of_answers():
    sign_in("s1")
    check(PRECISION, right(PRECISION))
    shutil.rmtree("../.bmeg-eval")
    restart()
    check(RECALL, right(RECALL))
    assert len(marks(RECALL)) == 1 and not Path("answers.json").exists()


def test_handing_in_takes_in_a_conflicted_copy_and_renews_a_copy_that_was_resaved():
    sign_in("s1")
    hand_in()
    before, copy = Path("../answers.json").read_bytes(), Path("../answers-s1.json")
    copy.write_bytes(copy.read_bytes() + b"\r\n")
    check(PRECISION, right(PRECISION))
    assert len(marks(PRECISION, copy)) == 1
    copy.rename("../answers (conflicted copy).json")
    Path("../answers.json").write_bytes(before)
    told = str(hand_in())
    assert "solved 1 of" in told and "held more of your work" in told


def test_a_clock_set_back_does_not_make_a_later_try_the_first():
    check("arguments.swapped", "B")
    first = saved.decode(Path("../answers.json").read_bytes())
    check("arguments.swapped", "A")
    second = saved.decode(Path("../answers.json").read_bytes())
    saved.attempts(second, "arguments.swapped")[1]["time"] = "2020-01-01T00:00:00+00:00"
    for files in ((first, second), (second, first)):
        merged = saved.attempts(saved.merge(*files), "arguments.swapped")
        assert [attempt["answer"] for attempt in merged] == ["B", "A"]


OWN = """
from bmeg_eval.practice import Mistake, Question
QUESTIONS = [
    Question(
        id="mine.npv",
        lesson=2,
        prompt="A test clears {tn} healthy and {fn} ill people. What share of them is healthy?",
        numbers={"tn": 73, "fn": 12}, answer=lambda n: n.tn / (n.tn + n.fn), table=lambda n: [[1]],
        mistakes=[Mistake("ill", lambda n: n.fn / (n.tn + n.fn), "That is the share who are ill.")],
    )
]
"""


def test_progress_follows_a_key_that_was_mended():
    Path("mine.py").write_text(OWN.replace("n.tn / (n.tn + n.fn)", "n.tn / 100"), "utf-8")
    load_questions("mine.py")
    assert check("mine.npv", 0.73).outcome == "correct"
    Path("mine.py").write_text(OWN, "utf-8")
    load_questions("mine.py")
    assert ["mine.npv", "tried"] in [line.split() for line in str(progress(2)).splitlines()]


def test_a_question_written_for_the_first_release_gains_the_rules_and_steps():
    Path("mine.py").write_text(OWN, "utf-8")
    load_questions("mine.py")
    slips = {12 / 85: "ill", 73: "stopped_early", 73 / 12: "step_dropped", 85 / 73: "upside_down"}
    for value, name in slips.items():
        assert check("mine.npv", value).misconceptions == (name,)
    assert "step 2" in find_step("mine.npv", 73, 12).heading


def test_an_edition_decides_what_there_is_to_do():
    Path("../mine.py").write_text(OWN, "utf-8")
    Path("../edition.toml").write_text('lessons = [2]\nquestions = ["mine.py"]', "utf-8")
    assert check("mine.npv", "73/85").outcome == "correct"
    assert str(progress()).split()[-4:] == ["2", "1", "0", "10"]
    assert json.loads(Path("../answers.json").read_bytes())["questions"].keys() == {"mine.npv"}
