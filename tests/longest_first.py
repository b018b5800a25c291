"""Hands the long files to the workers first, so that none is left to finish one alone."""

LONGEST = (
    "tests/course/test_answers.py",
    "tests/classroom/test_every_lesson.py",
    "tests/classroom/inside/test_against_a_kernel.py",
    "tests/classroom/test_confinement.py",
    "tests/course/familias/test_every_family.py",
    "tests/course/programs/",
    "tests/website/",
    "solutions/",
    "lessons/",
)


def pytest_collection_modifyitems(items):
    def place(item):
        found = (at for at, start in enumerate(LONGEST) if item.nodeid.startswith(start))
        return next(found, len(LONGEST))

    items.sort(key=place)
