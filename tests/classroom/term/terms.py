"""Terms for the tests."""

import json
from pathlib import Path

from grader.classroom.term.command import TermOrder, grade_term
from tests.classroom.making import cells, notebook

FIRST = ["calcular_troco", "limpar_cep"]
SECOND = ["contar_letra", "buscar_nos_arquivos", "atender_pedido", "o_que_falta"]
MOODLE = ["Identificador", "Nome completo", "Número de identificação", "Grupo", "Status", "Nota"]
ON_TIME, LATE = "Enviado para avaliação", "Enviado para avaliação - 2 dias 3 horas atrasado"


def work(lesson="00", solved=None, name="", enrolment="", extra=()):
    signature = f"NOME = {name!r}\nMATRICULA = {enrolment!r}"
    return notebook([*cells(lesson, solved), signature, *extra])


def worksheet(*rows):
    """From each student's number, name, matrícula, group, status and grade."""
    lines = [",".join([*MOODLE, "Nota máxima"])]
    for number, *others in rows:
        lines.append(",".join([f"Participante{number}", *others, '"100,00"']))
    return "\n".join(lines)


def put(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def turma(folder, **options):
    """Runs the command, and returns each matrícula's grades and mean."""
    assert grade_term(TermOrder(folder, **options))
    report = json.loads((folder / "resultado/boletim.json").read_bytes())
    assert report["formato"] == 1
    return {each["matricula"]: (each["notas"], each["media"]) for each in report["alunos"]}
