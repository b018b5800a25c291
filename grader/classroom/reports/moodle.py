"""The feedback pages as a zip that Moodle hands out, which it does by the number in each name."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence

from grader.classroom.reading.names import share_a_word
from grader.classroom.reading.sheet import Sheet
from grader.classroom.reading.students import Label
from grader.classroom.records import Submission


def feedback_zip(
    pages: Sequence[tuple[Submission, bytes]], sheet: Sheet | None
) -> tuple[bytes | None, list[str]]:
    """The zip, if it holds anything, and a line about those that it had to leave out.

    In a group assignment, some versions of Moodle read the number as a group's and others as a
    participant's. A page goes in only if neither reading gives it to someone else.
    """
    labelled: dict[Label, dict[str, tuple[Submission, bytes]]] = defaultdict(dict)
    members = defaultdict(set)
    for each, page in pages:
        if (label := each.clues.label) and label.lms == "moodle" and each.claimed:
            labelled[label].setdefault(each.path, (each, page))
            members[label].add(each.student.number)
    if sheet and sheet.lms == "moodle":
        numbers = {student.number for student in sheet.students}
        unsafe = [
            label
            for label, own in members.items()
            if not label.number or (label.number in numbers and label.number not in own)
        ]
        remedy = "o Moodle poderia entregá-las a outro aluno. Envie-as à mão, de devolutivas/"
    else:
        groups = any(each.sounds_like_a_group for each in labelled)
        unsafe = [k for k, own in labelled.items() if groups or _signed_by_others(k, own)]
        remedy = "parecem ser de grupos, e só com --planilha eu sei de quem é cada número"
    for label in unsafe:
        del labelled[label]
    names = ", ".join(label.name for label in unsafe)
    lines = [f"Ficaram fora do zip do Moodle as devolutivas de {names}: {remedy}."] if names else []
    if not labelled:
        return None, lines
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for label, own in labelled.items():
            folder = f"{label.name.replace('_', ' ')}_{label.number}_assignsubmission_file_"
            ordered = sorted(own.values(), key=lambda pair: not pair[0].counts)
            for at, (_, page) in enumerate(ordered, 1):
                name = "feedback.html" if at == 1 else f"feedback_{at}.html"
                # With no date, the same pages make the same zip.
                archive.writestr(zipfile.ZipInfo(f"{folder}/{name}"), page, zipfile.ZIP_DEFLATED)
    return content.getvalue(), lines


def _signed_by_others(label: Label, own: dict[str, tuple[Submission, bytes]]) -> bool:
    signed = [each.clues.name for each, _ in own.values() if " " in each.clues.name]
    return bool(signed) and not any(share_a_word(name, label.name) for name in signed)
