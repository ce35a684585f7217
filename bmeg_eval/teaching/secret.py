"""The instructor's secret, without which nobody can draw their quiz or its key."""

import os
import secrets
from pathlib import Path

VARIABLE = "BMEG_EVAL_SECRET_FILE"
_SHORTEST = 16


def secret_file() -> Path:
    """In the home folder, where no work folder, handout or edition picks it up."""
    return Path(os.environ.get(VARIABLE) or Path.home() / ".bmeg-eval-secret")


def instructor_secret() -> str:
    """The secret, which is made the first time that it is needed."""
    path = secret_file()
    if not path.exists():
        with open(path, "x", encoding="ascii", opener=_for_the_owner_alone) as file:
            file.write(secrets.token_hex(32) + "\n")
    secret = path.read_text(encoding="utf-8-sig").strip()
    if len(secret) < _SHORTEST:
        raise ValueError(
            f"{path} is too short to be your secret. Put back your copy of it, or delete it to "
            "get a new secret, which draws other quizzes."
        )
    return secret


def _for_the_owner_alone(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
