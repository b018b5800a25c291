import functools

import pytest

from grader.activities import exam_writing, handout

_bundle = functools.cache(handout.students_bundle)


@pytest.fixture(autouse=True, scope="package")
def one_bundle():
    """Many tests hand out the same package."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (handout, exam_writing):
            patch.setattr(module, "students_bundle", _bundle)
        yield
