import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    call,
    during,
    is_function,
    is_langchain_tool,
    kind_of,
    listed,
    show,
    without_accents,
)

_TOOLS = {
    "ver_pedido": "Mostra a situação de um pedido.",
    "cancelar_pedido": "Desiste de um pedido da loja.",
    "ver_frete": "Calcula o prazo de entrega de um pedido.",
    "ver_estoque": "Mostra quanto há de um produto da loja.",
    "gerar_boleto": "Emite segunda via.",
    "trocar_endereco": "Muda local para entrega.",
    "validar_cupom": "Confere desconto.",
}
# A question and `k`.
_Query = tuple[str, int]
_BY_WORDS = [("boleto", 3), ("Tem DESCONTO?", 3), ("Meu endereço", 3), ("Emite o cupom?", 7)]
_BY_RARITY = [
    ("ver um pedido: boleto", 2),
    ("boleto de um pedido", 1),
    ("pedido, pedido, pedido, pedido: desconto", 1),
    ("Mostra um produto da loja, ou a entrega", 7),
    # Words that are shared add up to more than one that is not.
    ("Mostra entrega da loja de um pedido: cupom", 7),
]
_BY_COUNT = [("pedido", 2), ("pedido", 5), ("ver entrega", 3), ("Bom dia!", 3), ("via local", 1)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", without_accents(text.lower())))


def _points(
    question: str,
    text: Callable[[str, str], str] = "{} {}".format,
    worth: Callable[[int], Fraction] = lambda owners: Fraction(1, owners),
) -> dict[str, Fraction]:
    words = {name: _words(text(name, description)) for name, description in _TOOLS.items()}
    asked, owners = _words(question), Counter(word for own in words.values() for word in own)
    return {
        name: sum((worth(owners[word]) for word in own & asked), Fraction())
        for name, own in words.items()
    }


_SLIPS: dict[str, dict[str, Any]] = {
    "É a escolha de quem dá 1 ponto a toda palavra, rara ou comum.": {"worth": lambda _: 1},
    "É a escolha de quem lê só o nome das ferramentas.": {"text": lambda name, _: name},
    "É a escolha de quem lê só a descrição das ferramentas.": {"text": lambda _, text: text},
    "É a escolha de quem junta o nome e a descrição sem um espaço no meio, e gruda duas "
    "palavras.": {"text": "{}{}".format},
}


def _best(points: dict[str, Fraction], k: int) -> list[str]:
    return sorted(filter(points.__getitem__, points), key=lambda name: -points[name])[:k]


def _is_best(names: Sequence[str], points: dict[str, Fraction], k: int) -> bool:
    """Ties go in any order."""
    earned = [points[name] for name in names]
    return len(set(names)) == len(names) and earned == [points[name] for name in _best(points, k)]


def _opening(question: str, k: int) -> str:
    return f"Com {show(question)}, `k={k}` e {len(_TOOLS)} ferramentas"


def _chosen(answer: Any, question: str, k: int) -> list[str]:
    from langchain_core.tools import StructuredTool

    schema = {"type": "object", "properties": {}}
    tools = [StructuredTool(name=n, description=d, args_schema=schema) for n, d in _TOOLS.items()]
    context = _opening(question, k)
    with during(context):
        chosen = call(answer, question, tools, k)
    if not isinstance(chosen, list | tuple):
        raise Mistake(f"{context}, esperava uma lista e recebi {kind_of(chosen)}.")
    for each in chosen:
        if not is_langchain_tool(each):
            raise Mistake(
                f"{context}, a lista devia trazer as próprias ferramentas, e traz {kind_of(each)}."
            )
        if each.name not in _TOOLS:
            raise Mistake(f"{context}, veio {show(each.name)}, que não estava entre elas.")
    return [each.name for each in chosen]


def _slip(answer: Any) -> str:
    try:
        choices = {query: _chosen(answer, *query) for query in _BY_WORDS + _BY_RARITY + _BY_COUNT}
    except Mistake:
        return ""
    for cause, rule in _SLIPS.items():
        if all(_is_best(names, _points(q, **rule), k) for (q, k), names in choices.items()):
            return cause
    return ""


def _told(names: Sequence[str], points: dict[str, Fraction]) -> str:
    scored = (f"{name} ({float(points[name]):.3g})".replace(".", ",") for name in names)
    return listed(scored) if names else "uma lista vazia"


def _chooses(label: str, queries: list[_Query]) -> Check:
    def run(answer: Any) -> None:
        for question, k in queries:
            names, points = _chosen(answer, question, k), _points(question)
            if _is_best(names, points, k):
                continue
            best, cause = _best(points, k), _slip(answer)
            _chosen(answer, question, k)  # The card's evidence is that of the latest call.
            apart = next(pair for pair in zip_longest(best, names) if pair[0] != pair[1])
            described = (f"A descrição de `{n}` é {show(_TOOLS[n])}." for n in apart if n)
            raise Mistake(
                f"{_opening(question, k)}, esperava {_told(best, points)} e recebi "
                f"{_told(names, points)}. Entre parênteses vão os pontos, pela regra do "
                f"enunciado. {' '.join(described)}",
                cause,
            )

    return Check(label, run)


EXERCISE = Exercise(
    id="escolher_ferramentas",
    title="Escolher poucas ferramentas entre muitas",
    starter='''
import re
import unicodedata


def palavras(texto):
    """O conjunto das palavras, sem maiúsculas nem acentos. O `_` também separa."""
    letras = unicodedata.normalize("NFKD", texto.lower()).encode("ascii", "ignore").decode()
    return set(re.findall("[a-z]+", letras))


def escolher_ferramentas(pergunta, ferramentas, k): ...
''',
    checks=[
        is_function("pergunta", "ferramentas", "k"),
        _chooses("Procura as palavras no nome e na descrição", _BY_WORDS),
        _chooses("Dá mais pontos à palavra rara, e ordena por eles", _BY_RARITY),
        _chooses("Devolve até `k`, e nenhuma sem pontos", _BY_COUNT),
    ],
    symptoms={
        r"not supported between instances of 'StructuredTool'": "Num empate, o Python passa a "
        "comparar as ferramentas, que não têm ordem. Com `key=`, ele compara só os pontos.",
        r"unhashable type: 'StructuredTool'": "Uma ferramenta não serve de chave de dicionário "
        "nem entra num conjunto. O `.name` dela serve.",
    },
    hints=[
        "Primeiro, monte um dicionário que leva o nome de cada ferramenta ao conjunto das palavras "
        "dela. Entre conjuntos, `a & b` dá o que os dois têm em comum.",
        "Para cada palavra da pergunta, ache as ferramentas que a têm. Se são `n`, cada uma ganha "
        "`1 / n`.",
        "Tire as que ficaram com zero, ordene com `sorted(..., key=..., reverse=True)` e corte "
        "com `[:k]`.",
    ],
    why="“De” e “um” estão em quase toda descrição e quase não pontuam, sem que você precise de "
    "uma lista de palavras a ignorar. Quem decide é a palavra rara, como no BM25 da aula 14.",
)
