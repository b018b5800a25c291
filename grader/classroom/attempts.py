"""Which of a student's submissions counts, and what there is to say about them as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from grader.classroom.matching import listed
from grader.classroom.reading.names import may_be_one_person, words
from grader.classroom.reading.students import Student
from grader.classroom.records import Submission

_NO_ATTEMPT = ("outra_aula", "ilegivel")


def _by_student(submissions: Iterable[Submission]) -> list[list[Submission]]:
    """Each student's submissions of each lesson."""
    groups: dict[object, list[Submission]] = defaultdict(list)
    for each in submissions:
        if each.claimed:
            groups[each.owner].append(each)
    return list(groups.values())


def set_copies_aside(submissions: Sequence[Submission]) -> None:
    """Of files handed in together: whoever zips the course's folder sends its notebooks too."""
    for own in _by_student(submissions):
        sent = [each for each in own if each.situation != "outra_aula"]
        others = [each for each in sent if not each.is_course_solution]
        readable = any(each.situation != "ilegivel" for each in others)
        worked = any(not each.is_blank for each in others)
        for each in sent:
            each.spare = readable if each.is_course_solution else worked and each.is_blank


def review(submissions: Sequence[Submission]) -> None:
    """It depends on nothing that an earlier review said, so it is run again as results add up."""
    for each in submissions:
        each.forget_notes()
        each.counts = False
    for own in _by_student(submissions):
        _part_signatures([each for each in own if not each.spare])
    groups = _by_student(submissions)
    for own in groups:
        if top := _best([each for each in own if not each.spare]):
            top.counts = True
        _explain(own, top)
        _point_out_copies(own, top)
    shares = {each.owner: each.net_share for each in submissions if each.counts}
    for each in (each for own in groups for each in own if each.results and not each.spare):
        for partner in sorted(each.suspects, key=lambda partner: partner.key):
            if shares.get((partner.key, each.lesson), -1) < each.net_share:
                each.note(about_partner(each, partner), doubt=True)


def about_partner(submission: Submission, partner: Student) -> str:
    return (
        f"O arquivo de {submission.student.name} cita também {listed({partner})}, a quem não dei "
        "esta nota. Se o trabalho foi feito em conjunto, a decisão é sua."
    )


def _part_signatures(own: Sequence[Submission]) -> None:
    """Both "Maria Silva" and "Maria Santos" fit Maria Silva Santos, and may be two people."""
    signatures = {frozenset(words(each.clues.name)): each.clues.name for each in own}
    signatures.pop(frozenset(), None)
    for each in own if len(signatures) > 1 else []:
        student, signature = each.student, set(words(each.clues.name))
        if signature and not each.vouched and signature != set(words(student.name)):
            names = " e ".join(f"“{name}”" for name in signatures.values())
            each.doubts.append(
                f"De quem é? Há arquivos assinados {names}. Podem ser reenvios de "
                f"{listed({student})}, ou de pessoas diferentes."
            )
            each.student, each.claimed = Student(each.path), False
            each.suspects |= {student}


def _best(own: Sequence[Submission]) -> Submission | None:
    """None where only the teacher can say, as when a better one was cut short."""
    top = max(
        (each for each in own if each.share is not None),
        key=lambda s: (s.net_share, not s.is_blank, s.situation == "corrigida", not s.published),
        default=None,
    )
    if not top or top.situation != "corrigida":
        return None
    may_be_better = any(each.situation in ("retida", "por_corrigir") for each in own)
    return None if may_be_better and top.net_share != 1 else top


def _explain(own: Sequence[Submission], top: Submission | None) -> None:
    first, student = own[0], own[0].student
    if all(each.situation == "outra_aula" for each in own):
        other = f" ({first.other_lesson})" if first.other_lesson else ""
        first.note(
            f"Só entregou notebook de outra aula{other}, e ficou sem nota na aula {first.lesson}.",
            doubt=True,
        )
    attempts = [each for each in own if each.situation not in _NO_ATTEMPT and not each.spare]
    for each in attempts:
        if not top and each.situation == "corrigida":
            each.note(
                "Outra entrega deste aluno ficou sem nota final, e pode ser melhor.", doubt=True
            )
        if len(attempts) > 1:
            each.note(f"Reenvio: são {len(attempts)} entregas.")
    for each in own:
        if top and top.share != 1 and each.situation == "ilegivel" and not each.digest:
            top.note(f"Entregou também {each.path}, que não abriu e pode ser melhor.", doubt=True)
    for each in [] if student.group else attempts:
        if top and not may_be_one_person(top.clues.name, each.clues.name):
            top.note(
                f"Vale esta entrega, assinada “{top.clues.name}”, mas há outra assinada "
                f"“{each.clues.name}”. Confira se as duas são deste aluno.",
                doubt=True,
            )
    if top and len(attempts) > 1 and not (student.number or student.enrolment):
        top.note(
            f"Há {len(attempts)} entregas com este nome e sem matrícula. Tratei-as como reenvios, "
            "e vale esta, a melhor. Confira se são da mesma pessoa.",
            doubt=True,
        )


def _point_out_copies(own: Sequence[Submission], top: Submission | None) -> None:
    attempts = [each for each in own if each.results and not each.spare]
    for each in own:
        if each.spare and each.published:
            each.note("É o notebook de soluções do curso, e veio junto com outro: não conta.")
            (top or each).note(
                f"Entregou também o notebook de soluções do curso ({each.path}), que não contei.",
                doubt=True,
            )
        elif each.spare:
            each.note("É uma cópia da aula sem nenhuma resposta: não conta.")
        elif each is top and each.published and not all(other.published for other in attempts):
            each.note(
                "Das entregas deste aluno, vale esta, em que todas as respostas são as da solução "
                "publicada.",
                doubt=True,
            )
