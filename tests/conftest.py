import os

import pytest

# Tests run in parallel on small arrays, where more threads per process only get in the way.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
os.environ.pop("BMEG_EVAL_EDITION", None)


@pytest.fixture(scope="session", autouse=True)
def a_secret_that_is_not_the_users(tmp_path_factory):
    os.environ["BMEG_EVAL_SECRET_FILE"] = str(tmp_path_factory.mktemp("home") / "secret")
