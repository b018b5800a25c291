import itertools
import json
import re

import pytest

from grader.activities import open_collection
from grader.activities.exam_writing import _topics
from grader.classroom.running.launch import Launcher
from grader.course.familias import families
from grader.errors import CourseError
from tests.activities.making import edited, embedded, everything_in, grader, sources
from tests.classroom.making import corrigir, needs_linux, write_csv, write_zip
from tests.classroom.term.terms import put, turma

CLASS = [
    ["Ana Souza", "0010001"],
    ["Bruno D'Ávila", "0010002"],
    ["Carla Lima", "0010003"],
    ["Davi Rocha", "0010004"],
    ["Elisa Prado", "2027/10005"],
]


def set_exam(folder, students=CLASS, lessons="02-06", questions=1):
    roster = write_csv(folder.parent / "alunos.csv", [["Nome", "Matrícula"], *students])
    grader(
        "prova", "--aulas", lessons, "--alunos", roster, "--saida", folder, "--questoes", questions
    )
    return json.loads((folder / "prova.json").read_bytes())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turma") / "prova1"
    set_exam(folder)
    return folder


def answer(exam, number):
    cells = sources(exam / "gabaritos" / f"{number}.ipynb")
    return next(each for each in cells if re.search(r"^verificar\(", each, re.M))


def test_an_exam_holds_no_answer_hidden_check_or_seed(exam):
    student = json.loads((exam / "prova.json").read_bytes())["alunos"][0]
    key, text = exam / "gabaritos" / "0010001.ipynb", everything_in(exam / "alunos/0010001.ipynb")
    hidden = [each for each in sources(key) if each.startswith("# oculto")]
    for secret in [
        *hidden,
        answer(exam, "0010001").partition("verificar(")[0],
        *student["sementes"],
    ]:
        assert str(secret) not in text
    carried = embedded(exam / "alunos/0010001.ipynb")
    assert not any(name.endswith(f"familias/{f.id}.py") for f in families() for name in carried)


def test_no_declaration_needs_the_file_that_writes_its_answer():
    for family, seed in itertools.product(families(), range(5)):
        assert not re.search(r"familias\.[^_]", family.variant(seed).declaration()), family.id


def test_neighbours_get_different_variants(exam):
    papers = open_collection(exam).papers.values()
    assert len({frozenset(each.key.statements) for each in papers}) == len(CLASS)


def test_running_again_adds_the_new_student_and_changes_nothing_else(tmp_path):
    folder = tmp_path / "prova"
    first = set_exam(folder, CLASS[:2])
    before, digest = contents(folder), open_collection(folder).digest()
    for each in ("alunos", "gabaritos"):
        (folder / each / "0010001.ipynb").unlink()
    # Excel drops the zeros.
    second = set_exam(folder, [CLASS[2], ["Ana Souza", "10001"]])
    assert second["alunos"][:2] == first["alunos"] and len(second["alunos"]) == 3
    assert before.items() < contents(folder).items()
    assert open_collection(folder).digest() != digest
    with pytest.raises(CourseError, match="use outra pasta"):
        set_exam(folder, lessons="02-03")
    (folder / "prova.json").unlink()
    with pytest.raises(CourseError, match="falta o prova.json"):
        set_exam(folder)


def test_a_corrected_name_reaches_the_exam_and_the_questions_stay(tmp_path):
    folder = tmp_path / "prova"
    (first,) = set_exam(folder, CLASS[:1])["alunos"]
    roster = write_csv(tmp_path / "nova.csv", [["Nome", "Matrícula"], ["Alex Souza", "0010001"]])
    said = grader("prova", "--aulas", "02-06", "--alunos", roster, "--saida", folder)
    assert "Ana Souza agora é Alex Souza" in said
    key = folder / "gabaritos/0010001.ipynb"
    key.write_bytes(edited(key, ("Ana Souza", "Alex Souza")))
    (folder / "alunos/0010001.ipynb").unlink()
    assert set_exam(folder, [["Alex Souza", "0010001"]])["alunos"] == [
        first | {"nome": "Alex Souza"}
    ]
    assert "NOME = 'Alex Souza'" in "".join(sources(folder / "alunos/0010001.ipynb"))


def test_an_edited_key_is_proven_before_it_is_handed_out(tmp_path):
    folder = tmp_path / "prova"
    set_exam(folder, CLASS[:1], "02")
    key, copy = folder / "gabaritos/0010001.ipynb", folder / "alunos/0010001.ipynb"
    reworded = edited(key, ("## Questão 1", "## Primeira"))
    key.write_bytes(edited(key, ("## Questão 1", answer(folder, "0010001"))))
    copy.unlink()
    with pytest.raises(CourseError, match="veriam aqui a resposta"):
        set_exam(folder, CLASS[:1], "02")
    assert not copy.exists()
    key.write_bytes(reworded)
    set_exam(folder, CLASS[:1], "02")
    assert "## Primeira" in "".join(sources(copy))


@pytest.mark.parametrize(
    ("lessons", "questions", "words"),
    [
        ("dois", 1, "Não entendi"),
        ("6-2", 1, "Não entendi"),
        ("0", 1, "Não há"),
        ("2", 99, "Diminua"),
    ],
)
def test_an_exam_that_cannot_be_set_writes_nothing(tmp_path, lessons, questions, words):
    with pytest.raises(CourseError, match=words):
        set_exam(tmp_path / "prova", CLASS, lessons, questions)
    assert not (tmp_path / "prova").exists()


@needs_linux
def test_each_student_is_graded_on_their_own_paper(exam, tmp_path, monkeypatch):
    def blank(number):
        return exam / "alunos" / f"{number}.ipynb"

    def solved(number, *pairs):
        starter = next(c for c in sources(blank(number)) if re.search(r"^verificar\(", c, re.M))
        return edited(blank(number), (starter, answer(exam, number)), *pairs)

    retired, retire = [], Launcher.retire
    monkeypatch.setattr(Launcher, "retire", lambda *a: retired.append(a[1]) or retire(*a))
    files = {
        "a.ipynb": solved("0010001"),
        "b.ipynb": edited(blank("0010002")),
        "c.ipynb": solved("0010001", ("Ana Souza", "Carla Lima"), ("0010001", "0010003")),
        "Davi Rocha_7_assignsubmission_file/0010001.ipynb": solved("0010001"),
    }
    report = corrigir(write_zip(tmp_path / "e.zip", files), tmp_path / "n", "--atividade", exam)
    ana, bruno, carla, davi = sorted(report["entregas"], key=lambda each: each["arquivo"].lower())
    assert [each["nota"] for each in (ana, bruno)] == [10, 0] and carla["nota"] < 10
    assert {each["aula"] for each in report["entregas"]} == {"prova1"}
    assert list(ana["exercicios"]) == list(carla["exercicios"]) == ["questao_1"]
    assert "prova de" not in str(ana) + str(bruno)
    assert "Entregou a prova de Ana Souza" in str(carla)
    assert "É a prova de Ana Souza" in str(davi) and not davi["conta"]
    assert [each["aluno"] for each in report["sem_entrega"]] == ["Elisa Prado"]
    assert len(set(retired)) == len(retired) == 3


def test_an_exam_on_many_lessons_reaches_from_the_first_to_the_last():
    lessons = [f"{number:02}" for number in range(8, 19)]
    lesson_of = {each.id: each.lesson for each in families()}
    for _ in range(50):
        drawn = [lesson_of[each.familia] for each in _topics(lessons, None)]
        assert len(set(drawn)) == 4 and drawn[0] <= "10" and drawn[-1] >= "16"


def test_a_lesson_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(CourseError, match="Não há a aula 81"):
        set_exam(tmp_path / "prova", lessons="08-81")


def test_the_keys_never_pass_for_the_submissions(exam, tmp_path):
    inside = {str(path.relative_to(exam.parent)): path.read_bytes() for path in exam.rglob("*.*")}
    for source in (exam, write_zip(tmp_path / "tudo.zip", inside)):
        with pytest.raises(CourseError, match="no meio das entregas"):
            grader("corrigir", source, "--atividade", exam, "--saida", tmp_path / "notas")


@needs_linux
def test_a_key_copied_alone_earns_nobody_anything(exam, tmp_path):
    files = {f"gabaritos/{key.name}": edited(key) for key in (exam / "gabaritos").iterdir()}
    files["Bruno.ipynb"] = files.pop("gabaritos/0010002.ipynb")
    blank = exam / "alunos/0010001.ipynb"
    starter = next(each for each in sources(blank) if re.search(r"^verificar\(", each, re.M))
    name = re.findall(r'verificar\("(\w+)', starter)[-1]
    files["Ana.ipynb"] = edited(blank, (starter, f"{name} = 'não sei'"))
    report = corrigir(write_zip(tmp_path / "e.zip", files), tmp_path / "n", "--atividade", exam)
    ana, *keys = sorted(report["entregas"], key=lambda each: each["arquivo"])
    assert (ana["nota"], ana["conta"], len(keys)) == (0, True, len(CLASS))
    assert all(each["nota"] is None and "é um gabarito" in str(each) for each in keys)


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turma") / "prova"
    set_exam(folder, [["Ana Souza", "1"], ["Ana Souza", "2"]])
    return folder


@needs_linux
@pytest.mark.parametrize(
    ("sent", "enrolments", "counts"),
    [
        ({7: 1, 8: 1}, ["", ""], [False, False]),
        ({8: 1}, ["", ""], [False]),
        ({7: 1, 8: 2}, ["", ""], [True, True]),
        ({8: 2}, ["1", "2"], [True]),
    ],
)
def test_a_namesakes_paper_counts_only_on_a_row_that_is_surely_hers(
    namesakes, tmp_path, sent, enrolments, counts
):
    files = {
        f"Ana Souza_{n}_assignsubmission_file/p.ipynb": edited(namesakes / f"alunos/{paper}.ipynb")
        for n, paper in sent.items()
    }
    rows = [[f"Participante {n}", "Ana Souza", "", "10", e] for n, e in enumerate(enrolments, 7)]
    titles = ["Identificador", "Nome completo", "Nota", "Nota máxima", "Matrícula"]
    options = "--atividade", namesakes, "--planilha", write_csv(tmp_path / "m.csv", [titles, *rows])
    found = corrigir(write_zip(tmp_path / "e.zip", files), tmp_path / "n", *options)["entregas"]
    assert [each["conta"] for each in found] == counts
    assert all(("coluna Matrícula" in str(e["decidir"])) != e["conta"] for e in found)


@needs_linux
def test_a_stranger_earns_nothing_by_anothers_paper_nor_an_exam_by_its_name(exam, tmp_path):
    paper = edited(exam / "alunos/0010001.ipynb", ("Ana Souza", "Eva Luz"), ("0010001", "9"))
    source = write_zip(tmp_path / "e.zip", {"Eva Luz_5_assignsubmission_file/p.ipynb": paper})
    rows = [["Identificador", "Nome completo", "Nota", "Nota máxima"], ["5", "Eva Luz", "", "10"]]
    options = tmp_path / "n", "--planilha", write_csv(tmp_path / "m.csv", rows), "--atividade"
    for _ in range(2):
        (entry,) = corrigir(source, *options, exam)["entregas"]
        assert not entry["conta"] and "a planilha não confirma" in str(entry["decidir"])
    set_exam(other := tmp_path / exam.name, CLASS[:1], "07")
    with pytest.raises(CourseError, match="outra atividade chamada prova1"):
        corrigir(source, *options, other)


@needs_linux
def test_with_no_sheet_an_absent_namesake_waits_until_the_teacher_says(namesakes, tmp_path):
    files = {
        "alunos.csv": "nome;matricula\nAna Souza;1\nAna Souza;2",
        "turma.toml": f"atividades.p.fonte = '{namesakes}'",
        "entregas/p/Ana Souza_8_assignsubmission_file/a.ipynb": edited(
            namesakes / "alunos/1.ipynb"
        ),
    }
    assert turma(put(tmp_path, files)) == {"1": ({"p": None}, None), "2": ({"p": None}, None)}
    (entry,) = corrigir(tmp_path / "entregas", tmp_path / "n", "--atividade", namesakes)["entregas"]
    assert not entry["conta"] and "pode ter sido Ana Souza (nº 2)" in str(entry["decidir"])
    put(tmp_path, {"ajustes.csv": "matricula;atividade;arquivo\n1;p;a.ipynb"})
    assert turma(tmp_path) == {"1": ({"p": 0}, 0), "2": ({"p": 0}, 0)}
