from collections.abc import Callable
from contextlib import suppress
from typing import Any

from grader.checking import (
    Case,
    Crash,
    Exercise,
    Mistake,
    Slip,
    criterion,
    is_function,
    returns,
    use,
)


def _search(files: dict[str, str], term: str, *found: str) -> Case:
    return Case({"arquivos": files, "termo": term}, list(found))


def _found(
    files: dict[str, str], term: str, start: int = 1, fold: Callable[[str], str] = str
) -> list[str]:
    """The search that the slips vary. `fold` is applied to each line."""
    return [
        f"{name}:{number}"
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), start)
        if term in fold(line)
    ]


_FROM_ZERO = Slip(
    lambda files, term: _found(files, term, start=0),
    "As linhas são as certas, mas numeradas a partir do 0. O enunciado conta a partir do 1.",
)
_ONE_FILE = [
    Slip(
        lambda files, term: _found(dict([*files.items()][-1:]), term),
        "Em todos os testes, só o último arquivo contou. Confira o que fica dentro e o que fica "
        "fora do `for` dos arquivos.",
    ),
    Slip(
        lambda files, term: _found(dict([*files.items()][:1]), term),
        "Em todos os testes, a busca parou no primeiro arquivo.",
    ),
]
_CASE_COUNTS = [
    Slip(_found, "Maiúsculas e minúsculas estão contando como letras diferentes."),
    Slip(
        lambda files, term: _found(files, term, fold=str.lower),
        "Só a linha chega à comparação em minúsculas. O termo também pode ter maiúsculas.",
    ),
    Slip(
        lambda files, term: _found(files, term.lower()),
        "Só o termo chega à comparação em minúsculas. A linha também pode ter maiúsculas.",
    ),
]


@criterion("Cada busca começa do zero", required=True)
def _keeps_nothing(answer: Any) -> None:
    with suppress(Crash):  # The next criterion explains a crash.
        use(answer, {"arquivos": {"velho.txt": "sal\nsal"}, "termo": "sal"})
        if "velho.txt" in str(use(answer, {"arquivos": {"novo.txt": "mel"}, "termo": "mel"})):
            raise Mistake(
                "Procurei em `velho.txt` e, em outra chamada, só em `novo.txt`. O segundo "
                "resultado ainda trazia achados de `velho.txt`.",
                "A lista passa de uma chamada para a outra. Cada busca precisa criar a sua.",
                evidence=False,
            )


EXERCISE = Exercise(
    id="buscar_nos_arquivos",
    title="Consertar uma busca em arquivos",
    starter="""
def buscar_nos_arquivos(arquivos, termo):
    for nome, texto in arquivos.items():
        achados = []
        for numero, linha in enumerate(texto.splitlines()):
            if termo in linha:
                achados.append(f"{nome}:{numero}")
    return achados
""",
    checks=[
        is_function("arquivos", "termo"),
        _keeps_nothing,
        returns(
            "Aponta cada linha que contém o termo",
            _search({"a.txt": "arroz\nfeijão"}, "feijão", "a.txt:2"),
            _search({"a.txt": "\npix\n\nboleto\npix"}, "pix", "a.txt:2", "a.txt:5"),
            _search({"a.txt": "um pix, dois pix\nnovopix2"}, "pix", "a.txt:1", "a.txt:2"),
            _search({"a.txt": "1,5\n1.5 kg\n125"}, "1.5", "a.txt:2"),
            _search({"a.txt": "pao doce\npãozinho\npão doce"}, "pão ", "a.txt:3"),
            slips=[_FROM_ZERO],
        ),
        returns(
            "Procura em todos os arquivos",
            _search({"a.txt": "mel", "b.txt": "mel"}, "mel", "a.txt:1", "b.txt:1"),
            _search({"a.txt": "sal", "b.txt": "mel"}, "mel", "b.txt:1"),
            _search(
                {"z.txt": "sal\nmel", "vazio.txt": "", "b.txt": "mel"}, "mel", "z.txt:2", "b.txt:1"
            ),
            slips=_ONE_FILE,
        ),
        returns(
            "Devolve a lista vazia quando não acha",
            _search({"mel.txt": "sal"}, "mel"),
            _search({}, "mel"),
            passive=True,
        ),
        returns(
            "Não distingue maiúsculas de minúsculas",
            _search({"a.txt": "FRETE = 9\nfrete\nfReTe"}, "frete", "a.txt:1", "a.txt:2", "a.txt:3"),
            _search({"LEIAME.txt": "o frete\nFrete"}, "Frete", "LEIAME.txt:1", "LEIAME.txt:2"),
            slips=_CASE_COUNTS,
        ),
    ],
    examples=["carrinho.py:2"],
    hints=[
        "`enumerate(lista, 1)` começa a contar do 1.",
        "Quantas vezes a linha `achados = []` roda? Deveria ser uma só.",
        "Use `lower()` dos dois lados do `in`.",
    ],
    why="Os três defeitos eram silenciosos: a função devolvia uma lista errada, que o modelo "
    "repetiria com toda a segurança. Por isso uma ferramenta se testa antes de ir para o cardápio.",
)
