"""Drawing a quiz from the instructor's secret: its questions, numbers and orders."""

import hmac
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.numeric import Question, written
from bmeg_eval.practice.questions import Exercise, Numbers
from bmeg_eval.teaching.secret import instructor_secret
from bmeg_eval.teaching.selection import Pool

_DRAWS_EACH = 10  # tries for each variant wanted, where a question has few different ones
_POINTS_AT_OTHERS = re.compile(
    r"(?i:\bthe (above|previous|preceding)\b|\b(all|both|none|neither) (of )?(these|those|above)\b"
    r"|\b(options?|answers?|choices?) \(?[a-e]\b|^(both|neither)\W*$|(?<!\w)\([a-e]\))"
    r"|(?i:^(both |only |either |neither )?[a-e]( only|(,| and| n?or| &) [a-e]\b))"
)


@dataclass(frozen=True, eq=False)
class Item:
    """One question with one set of numbers."""

    question: Exercise
    numbers: Numbers

    @property
    def statement(self) -> list[Any]:
        """Without the options."""
        if isinstance(self.question, Choice):
            return [self.question.prompt]
        return self.question.statement(self.numbers)

    @property
    def answer(self) -> str:
        if isinstance(self.question, Choice):
            return self.question.correct.upper()
        assert isinstance(self.question, Question)
        return written(self.question.key(self.numbers))


def seed_of(name: str, pools: Sequence[Pool]) -> str:
    """A quiz on other lessons is another quiz, so that one's key gives away nothing of the next."""
    what = "\n".join([name.strip().casefold(), *sorted(pool.lesson for pool in pools)])
    return hmac.new(instructor_secret().encode(), what.encode(), "sha256").hexdigest()


def variants_of(question: Exercise, seed: str, most: int) -> list[Item]:
    """Up to `most` different variants, which also differ in their answers as far as they can."""
    found: dict[str, Item] = {}
    by_answer: dict[str, Item] = {}
    for draw in range(most * _DRAWS_EACH if question.varies else 1):
        item = Item(question, question.variant(seed, draw))
        if found.setdefault("\n".join(map(str, item.statement)), item) is item:
            by_answer.setdefault(item.answer, item)
        if len(by_answer) == most:
            break
    return list(dict.fromkeys([*by_answer.values(), *found.values()]))[:most]


def papers(pools: Sequence[Pool], seed: str, resit: int, versions: int) -> list[list[Item]]:
    """Every version asks the same questions, with its own numbers, order and letters."""
    chosen = list(_chosen(pools, seed, resit))
    seed = f"{seed} {resit}"
    drawn = [variants_of(question, seed, versions) for question in chosen]
    return [
        Dice(seed, "order", version).shuffled(
            _relettered(items[version % len(items)], seed, version) for items in drawn
        )
        for version in range(versions)
    ]


def _chosen(pools: Sequence[Pool], seed: str, resit: int) -> Iterator[Exercise]:
    """From each lesson a calculation and a choice, which each resit moves on, and all one's own."""
    for pool in pools:
        # Ranked one by one, so that a question added later seldom changes a past quiz.
        ranked = sorted(pool.course, key=lambda q: Dice(seed, q.id).whole(0, 10**9))
        sums = [q for q in ranked if isinstance(q, Question) and q.varies]
        choices = [q for q in ranked if isinstance(q, Choice)]
        uses: Counter[Exercise] = Counter()
        for _ in range(resit + 1):
            # A choice has no fresh numbers, so once all have been asked, a calculation stands in.
            fresh = [q for q in choices if not uses[q]]
            asked = [min([*sums, *fresh], key=uses.__getitem__)] if sums else []
            others = [q for q in [*fresh, *sums] if q not in asked] or choices
            asked += sorted((q for q in others if q not in asked), key=uses.__getitem__)[:1]
            uses.update(asked)
        yield from asked
        yield from pool.own


def keeps_its_order(choice: Choice) -> bool:
    """Whether an option, such as "None of the above", speaks of the others by their places."""
    return any(_POINTS_AT_OTHERS.search(option.text) for option in choice.options)


def _relettered(item: Item, seed: str, version: int) -> Item:
    choice = item.question
    if not isinstance(choice, Choice) or keeps_its_order(choice):
        return item
    others = list(choice.options)
    right = others.pop(ascii_uppercase.index(choice.correct.upper()))
    # The right answer visits every letter before it takes one twice.
    round_, turn = divmod(version, len(choice.options))
    place = Dice(seed, "letters", choice.id, round_).shuffled(range(len(choice.options)))[turn]
    options = Dice(seed, "options", choice.id, version).shuffled(others)
    options.insert(place, right)
    return Item(replace(choice, options=options, correct=ascii_uppercase[place]), item.numbers)
