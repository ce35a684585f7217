"""The tables as a LaTeX document that compiles as it is. Each table can be copied out of it."""

import re
import unicodedata
from textwrap import wrap

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import Table, tables_of
from bmeg_eval.report.wording import printable

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable} % the tables need these three
\makeatletter\setlength\@fptop{0pt}\setlength\@fpsep{16pt}\makeatother
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  % pdfLaTeX has no glyph for some scripts, and prints their codes. XeLaTeX can, given a font.
  \newcommand\lacking[2]{\ifcsname u8:\detokenize{#1}\endcsname\else
    \DeclareUnicodeCharacter{#2}{{\tiny[U+#2]}\allowbreak}\fi}
"""
_LINE = 104  # characters of small type across the page
_LONGEST_WORD = 24  # that a column must hold on one line
_FLOAT_ROWS = 24  # a longer table may break across pages
_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
_GREEK = dict(
    zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΠΣΦΨΩ", map("\\{}".format, _LETTERS.split()), strict=True)
)
_MATHS = {"≥": r"\geq", "≤": r"\leq", "−": "-", "²": "^2", "³": "^3", "µ": r"\mu", **_GREEK}
_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # after \\, these would be its options
    | {mark: rf"\ensuremath{{{maths}}}" for mark, maths in _MATHS.items()}
    | {
        "_": r"\_\allowbreak{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "'": r"\textquotesingle{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)


def as_latex(result: Result) -> str:
    """For pdfLaTeX, XeLaTeX or LuaLaTeX."""
    parts = [rf"\section*{{{_text(opening.heading(result))}}}", _text(opening.conclusion(result))]
    parts += [_text(opening.scope(result)), _bullets("Cautions", result.cautions)]
    parts += [_bullets("Notes", result.notices), r"\subsection*{Methods}"]
    parts.append(_text(opening.methods(result)))
    for at, table in enumerate(part for whole in tables_of(result) for part in whole.parts()):
        parts.append("\\clearpage\n" * (at % 12 == 11) + _table(table))  # LaTeX holds few floats
    body = "\n\n".join(filter(None, parts))
    foreign = sorted({character for character in body if not character.isascii()})
    known = "".join(f"  \\lacking{{{each}}}{{{ord(each):04X}}}\n" for each in foreign)
    start = "\\fi\n\\begin{document}\n\\sloppy\n"
    return f"{_PREAMBLE}{known}{start}\n{body}\n\n\\end{{document}}\n"


def _text(text: str) -> str:
    escaped = unicodedata.normalize("NFC", printable(text)).translate(_ESCAPES)
    return re.sub(r"([-,])(?=\1)", r"\1{}", escaped)  # -- and ,, are ligatures


def _name(cell: str) -> str:
    """A long identifier may break anywhere, or it would print over the next column."""
    pieces = re.sub(
        rf"\S{{{_LONGEST_WORD},}}", lambda word: "\0".join(wrap(word[0], 6)), printable(cell)
    )
    return r"\allowbreak{}".join(map(_text, pieces.split("\0")))


def _number(cell: str) -> str:
    """A narrow column breaks the line before the interval, not within it."""
    value, bracket, limits = _text(cell).replace("-", "$-$").partition(" (")
    return value + bracket + limits.replace(" ", "~")


def _bullets(heading: str, items: list[str]) -> str:
    lines = [rf"\subsection*{{{heading}}}", r"\begin{itemize}"]
    lines += [*(rf"\item {_text(item)}" for item in items), r"\end{itemize}"]
    return "\n".join(lines) if items else ""


def _columns(table: Table) -> str:
    """Plain columns if they fit. If not, the widest are narrowed, and their cells wrap."""
    cells = list(zip(table.header, *table.rows, strict=True))
    natural = [max(map(len, column)) for column in cells]
    words = [re.split(r"[ _]", " ".join(column).replace(" to ", "-to-")) for column in cells]
    least = [min(1 + max(map(len, column)), _LONGEST_WORD) for column in words]
    for cap in range(max(natural), 0, -1):
        widths = [min(full, max(cap, word)) for full, word in zip(natural, least, strict=True)]
        if sum(widths) + 2 * len(widths) <= _LINE:
            break
    columns = ""
    for at, width in enumerate(widths):
        side, ragged = ("l", "raggedright") if at < table.words else ("r", "raggedleft")
        wrapping = rf">{{\{ragged}\arraybackslash}}p{{{width / _LINE:.3f}\linewidth}}"
        columns += side if width == natural[at] else wrapping
    return columns


def _table(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    caption, columns = rf"\caption{{{_text(table.caption)}}}", _columns(table)
    head = [r"\toprule", line(list(map(_name, table.header))), r"\midrule"]
    body = [
        line([*map(_name, row[: table.words]), *map(_number, row[table.words :])])
        for row in table.rows
    ]
    note = [rf"\par\smallskip {_text(table.note)}"] if table.note else []
    if len(body) > _FLOAT_ROWS:
        start = [
            r"\clearpage{\small\setlength\tabcolsep{4pt}",
            rf"\begin{{longtable}}{{{columns}}}",
            caption + r" \\",
        ]
        start += [*head, r"\endfirsthead", *head, r"\endhead"]
        return "\n".join([*start, *body, r"\bottomrule", r"\end{longtable}", *note, "}"])
    start = [
        r"\begin{table}[!htbp]",
        r"\centering\small\setlength\tabcolsep{4pt}",
        caption + r"\smallskip",
    ]
    start += [rf"\begin{{tabular}}{{{columns}}}", *head]
    return "\n".join([*start, *body, r"\bottomrule", r"\end{tabular}", *note, r"\end{table}"])
