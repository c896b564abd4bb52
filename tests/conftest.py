import os

# Tests already run a process per core; BLAS threads would only fight them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def credit():
    """The bundled course of fictional companies."""
    from storage.courses.folder import load_course

    return load_course("credit")
