"""Finding a file's owner in a roster. A match with more than one reading is no match."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import and_, or_

from grader.classroom.reading.names import comparable, is_file_word, plain_id, share_a_word, words
from grader.classroom.reading.students import Clues, Label, Student
from grader.course import COURSE

ANONYMOUS = re.compile(r"(participante?( \d+)?)?")
_MOST_NAMED = 4
_SIGNATURE = "o NOME"
# What ends a name in a path or in `NOME`, and what comes between the names of a pair.
_BREAK = re.compile(r"\s[-–—]\s|[/()\[\]:;&+|]")
_AND = re.compile(r"\s(?:e|com)\s|,", re.IGNORECASE)
_NOBODY: frozenset[Student] = frozenset()

Students = set[Student] | frozenset[Student]


@dataclass(frozen=True)
class Match:
    """`owners` are several for a group. With none, there is a `doubt`. `suspects` are others."""

    owners: Sequence[Student] = ()
    doubt: str = ""
    suspects: Students = _NOBODY
    # As in `Submission`.
    vouched: bool = False


@dataclass(frozen=True)
class _Reading:
    """Whom one clue may mean. A first name alone is not `firm`: it cannot decide by itself."""

    source: str
    text: str
    students: Students = _NOBODY
    firm: bool = False

    def contradicts(self, students: Students) -> bool:
        if not self.students.isdisjoint(students):
            return False
        return self.firm or not any(share_a_word(self.text, each.name) for each in students)

    def __str__(self) -> str:
        meant = f"aponta para {listed(self.students)}" if self.students else "não é de ninguém"
        return f"{self.source} “{self.text}” {meant}"


class _Index:
    def __init__(self) -> None:
        self.entries: defaultdict[str, set[Student]] = defaultdict(set)

    def add(self, student: Student, keys: Iterable[str]) -> None:
        for key in filter(None, keys):
            self.entries[key].add(student)

    def __getitem__(self, key: str) -> Students:
        return self.entries.get(key, _NOBODY)


class Roster:
    """Indexed, so that a match costs the same in a class of any size."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(dict.fromkeys(students))
        self._systems = {each.lms for each in self.students}
        self._words = {each: words(each.name) for each in self.students}
        self._by_number, self._by_group, self._by_id = _Index(), _Index(), _Index()
        self._by_word, self._by_first_name, self._by_joined_name = _Index(), _Index(), _Index()
        for each, name in self._words.items():
            self._by_number.add(each, [each.number])
            self._by_group.add(each, map(_squeezed, [each.group, _ascii(each.group)]))
            self._by_id.add(each, map(plain_id, each.ids))
            self._by_word.add(each, name + [word[0] for word in name[1:] if word.isalpha()])
            self._by_first_name.add(each, name[:1])
            if len(name) > 1:
                self._by_joined_name.add(each, _joined(each.name))

    def match(self, clues: Clues, served: Collection[Student] = ()) -> Match:
        """`served` have files of their own, so a name that is exactly another's is not theirs."""
        readings = [self._read("o caminho", clues.path.lstrip("/"))]
        if not readings[0].firm:
            # A folder may be named after the teacher, whose first name a student may share.
            readings = [self._read("o nome do arquivo", clues.path.rpartition("/")[2])]
        readings = [each for each in readings if each.students]
        if clues.name:
            readings.append(self._read(_SIGNATURE, clues.name))
        if enrolled := self.enrolled(clues.enrolment):
            readings.append(_Reading("a MATRICULA", clues.enrolment, enrolled, firm=True))
        if clues.label and clues.label.lms in self._systems:
            found = self._by_label(clues.label, readings)
        elif label := clues.label:
            sender = self._read("o nome da entrega", label.name)
            found = self._by_names(clues, [*readings, sender], served)
            # Moodle may put a group's name before a student's whole name.
            if found.owners and label.sounds_like_a_group and not sender.firm:
                found = Match(doubt=_needs_groups(label), suspects=set(found.owners))
        else:
            found = self._by_names(clues, readings, served)
        if not (owners := set(found.owners)):
            return found
        partners = (enrolled - owners) | self._partners(clues, owners)
        return replace(found, suspects=partners, vouched=bool(clues.label or enrolled & owners))

    def _partners(self, clues: Clues, owners: Students) -> Students:
        """Whom else the file names. In `NOME`, a first name is enough: "Bia e Caio"."""
        mentions = self._mentions(clues.name) + self._mentions(clues.path)
        named = [students for students, firm in mentions if firm]
        parts = _AND.split(_BREAK.sub(",", clues.name))
        if clues.label and clues.label.lms not in self._systems:
            parts += _AND.split(clues.label.name)
        named += [self._read("", part).students for part in parts]
        return reduce(or_, filter(owners.isdisjoint, named), _NOBODY)

    def _by_label(self, label: Label, readings: list[_Reading]) -> Match:
        system = label.lms.title()
        numbered = {each for each in self._by_number[label.number] if each.lms == label.lms}
        person = {each for each in numbered if labels(label, each)}
        group = self._group(label, numbered)
        if len(person) > 1:
            person = {each for each in person if each.name == label.name} or person
        # A row with no name fits any label, a group's too.
        if group and not any(_same_words(each.name, label.name) for each in person):
            person = set()
        owners = group or person
        named = reduce(or_, (each.students for each in readings if each.firm), _NOBODY)
        if not owners and not label.number:
            return Match(doubt=_needs_groups(label), suspects=named)
        if not owners and numbered and label.lms == "canvas":
            return Match(doubt=_may_be_a_group(label, numbered), suspects=named | numbered)
        if not owners:
            theirs = f"é de {listed(numbered)}" if numbered else "não está"
            return Match(
                doubt=f"O {system} entregou este arquivo como “{label.name}”, nº "
                f"{label.number}, e na planilha esse número {theirs}. Confira se ela "
                "é desta tarefa e, se o trabalho é em grupo, se ela tem a coluna Grupo.",
                suspects=named | self._read("", label.name).students,
            )
        if len(person) > 1 or not person <= owners or len({each.group for each in owners}) > 1:
            suspects = person | group
            return Match(doubt=f"“{label.name}” pode ser {listed(suspects)}.", suspects=suspects)
        for each in readings:
            telling = each.firm or (each.students and each.source == _SIGNATURE)
            if telling and each.contradicts(owners):
                sender = label.name if group else listed(owners)
                doubt = f"O {system} diz que o arquivo é de {sender}, mas {each}."
                return Match(doubt=doubt, suspects=owners | named)
        # "anasouza" is Ana's in any case, but her own would be "souzaana".
        inverted = not group and not any(_as_canvas_sorts(label, each) for each in owners)
        doubt = _may_be_a_group(label, owners) if inverted else ""
        return Match(sorted(owners, key=lambda each: each.key), doubt)

    def _group(self, label: Label, numbered: Students) -> Students:
        """Moodle numbers a group apart. Canvas gives it the number of one of its members."""
        group = self._by_group[_squeezed(label.name)]
        return _NOBODY if label.lms == "canvas" and group.isdisjoint(numbered) else group

    def _by_names(
        self, clues: Clues, readings: list[_Reading], served: Collection[Student]
    ) -> Match:
        suspects = reduce(or_, (each.students for each in readings), _NOBODY)
        firm = [each.students for each in readings if each.firm]
        if not firm:
            said = (
                f"O NOME “{clues.name}” não basta."
                if suspects
                else f"Não achei “{clues.name}” na turma."
            )
            said = said if clues.name else "Não achei um NOME preenchido."
            maybe = f" Pode ser de {listed(suspects)}." if suspects else ""
            return Match(doubt=said + maybe, suspects=suspects)
        common = reduce(and_, firm)
        for each in readings:
            common = common & each.students or common
        if not common or any(each.contradicts(common) for each in readings):
            doubt = f"As pistas não batem: {'; '.join(map(str, readings))}."
            return Match(doubt=doubt, suspects=suspects)
        if len(common) > 1:
            spelled = clues.name or re.sub(r"\.\w+$", "", clues.path.rpartition("/")[2])
            exact = {each for each in common if _same_words(each.name, spelled)}
            if len(exact) != 1 or not all(each in served for each in common - exact):
                return Match(doubt=f"O arquivo pode ser de {listed(common)}.", suspects=common)
            common = exact
        (owner,) = common
        has_another = any(plain_id(each).isdigit() for each in owner.ids)
        if clues.enrolment and has_another and not self.enrolled(clues.enrolment):
            doubt = f"O nome é o de {listed(common)}, mas a MATRICULA “{clues.enrolment}” não."
            return Match(doubt=doubt, suspects=common)
        return Match([owner])

    def enrolled(self, text: str) -> Students:
        """A pair may write both numbers."""
        parts = [text, *re.split(r"[\s,;/]+", text)]
        return reduce(or_, (self._by_id[plain_id(part)] for part in parts))

    def _read(self, source: str, text: str) -> _Reading:
        mentions = self._mentions(text)
        firm = [students for students, is_firm in mentions if is_firm]
        found = firm or [students for students, _ in mentions]
        return _Reading(source, text, reduce(or_, found) if found else _NOBODY, bool(firm))

    def _mentions(self, text: str) -> list[tuple[Students, bool]]:
        """Whom each name in the text may mean, and whether firmly."""
        mentions = []
        for part in map(words, _BREAK.split(text)):
            runs = list(self._runs(part))
            loose = {at for at, word in enumerate(part) if _may_be_a_name(word)}
            alone = sum(firm for *_, firm in runs) == 1
            for span, students, firm in runs:
                # "José Pereira Filho" and "Maria José Pereira" need not be José Pereira.
                prefixed = span.start > 0 and loose.issuperset(range(span.start))
                if firm and alone and len(span) > 1 and (prefixed or span.stop in loose):
                    alike = self._by_first_name[part[span.start]] | self._by_first_name[part[0]]
                    within = {each for each in alike if set(self._words[each]) <= set(part)}
                    mentions.append((students | within, False))
                else:
                    mentions.append((students, firm))
        return mentions

    def _runs(self, text: list[str]) -> Iterator[tuple[range, Students, bool]]:
        """Each longest run of words that all belong to someone's name: who, and how surely."""
        start = 0
        while start < len(text):
            word, end = text[start], start + 1
            students = self._by_word[word]
            while end < len(text) and (narrower := students & self._by_word[text[end]]):
                students, end = narrower, end + 1
            run, span = set(text[start:end]), range(start, end)
            # "Ana Souza Lima" is not Ana Souza Costa, and "Ana Souza - aula 2" may be.
            complete = end == len(text) or is_file_word(text[end])
            if len(run) > 1:
                names = [self._words[each] for each in students]
                firm = any(run >= set(n) or (complete and n[0] in run) for n in names)
                yield span, students, firm
            elif known := self._in_one_word(word):
                yield span, known, True
            elif known := self._by_first_name[word]:
                yield span, known, any(len(self._words[each]) == 1 for each in known)
            start = end

    def _in_one_word(self, word: str) -> Students:
        """A matrícula, or a name written as "anasouza"."""
        enrolled = self._by_id[plain_id(word)] if len(word) > 4 else _NOBODY
        return (enrolled | self._by_joined_name[word]) - self._by_first_name[word]


def _may_be_a_name(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and not (is_file_word(word) or word in _lesson_words())


@cache
def _lesson_words() -> set[str]:
    """People add their name to that of the lesson's file."""
    return {word for each in COURSE.lesson_numbers() for word in words(COURSE.notebook(each).stem)}


def _squeezed(name: str) -> str:
    """Moodle leaves punctuation out of file names."""
    return comparable(name.replace(",", " ")).replace(" ", "")


def _ascii(name: str) -> str:
    """Canvas may drop the letters that have accents."""
    return name.encode("ascii", "ignore").decode()


def _same_words(one: str, other: str) -> bool:
    return set(words(one)) == set(words(other))


def _joined(name: str) -> Iterator[str]:
    """Its first and last words, or all of them from any one on, as in Canvas's "souzaanade"."""
    short = words(name)
    yield from (short[0] + short[-1], short[-1] + short[0])
    for parts in (short, comparable(name).split(), comparable(_ascii(name)).split()):
        yield from ("".join(parts[at:] + parts[:at]) for at in range(len(parts)))


def labels(label: Label, student: Student) -> bool:
    """Whether the LMS could have made this label from this student's name."""
    name = student.name
    if ANONYMOUS.fullmatch(comparable(name)) or ANONYMOUS.fullmatch(comparable(label.name)):
        return True
    if label.lms == "moodle":
        # Some sites add the user name or the group to it, and some shorten it.
        ours, theirs = set(words(name)), set(words(label.name))
        return ours <= theirs or theirs <= ours or _squeezed(name) == _squeezed(label.name)
    # Canvas joins the words. "grupodaana" and "anaebia" have others.
    name += f" {student.sortable}"
    spellings = {*comparable(name).split(), *comparable(_ascii(name)).split()}
    text, reached = _squeezed(label.name), {0}
    for at in range(len(text)):
        if at in reached:
            reached |= {at + len(word) for word in spellings if text.startswith(word, at)}
    return len(text) in reached


def _as_canvas_sorts(label: Label, student: Student) -> bool:
    spellings = map(_squeezed, [student.sortable, _ascii(student.sortable)])
    return "," not in student.sortable or _squeezed(label.name) in spellings


def _needs_groups(label: Label) -> str:
    return f"Só a planilha da tarefa, com a coluna Grupo, diz quem é “{label.name}”."


def _may_be_a_group(label: Label, sender: Students) -> str:
    return (
        f"O Canvas entregou este arquivo como “{label.name}”, com o número de {listed(sender)}. "
        "Se é um grupo, acrescente ao boletim do Canvas uma coluna Grupo, com esse nome na linha "
        "de cada integrante."
    )


def listed(students: Students) -> str:
    ordered = sorted(students, key=lambda each: each.key)
    names = [each.in_full for each in ordered[:_MOST_NAMED]]
    more = [f"mais {len(ordered) - len(names)}"] if len(ordered) > len(names) else []
    return " ou ".join(names + more)
