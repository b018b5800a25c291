from typing import Any

from grader.checking import (
    Exercise,
    Mistake,
    call,
    criterion,
    during,
    is_function,
    is_tool,
    on_one_run,
    show,
    unescaped,
    use,
    without_accents,
    wrong_kind,
)

_NOT_FOUND = "nao achei"
_PARTY, _DOG, _TENNIS = "Até que horas vai a festa?", "Posso ter cão?", "Tem quadra?"
_POOL = "Como usar  a piscina? "  # Untidy, for an answer that tidies the question.
_PASSAGES = {
    _PARTY: [
        ("regras.md, Salão", "A festa acaba às 22h."),
        ("ata.pdf, p. 7", "No sábado, a festa pode ir até 23h."),
        ("regras.md, Salão", "Festa junina é no pátio."),
        ("taxas.md, Reservas", "A reserva da festa custa 80 reais."),
    ],
    _DOG: [("regras.md, Animais", "O cão anda de coleira.")],
    _POOL: [("regras.md, Piscina", "Passe pela ducha. " * 60 + "Só então entre.")],
}
_SHAPE, _DESCRIBED = is_tool("consultar_documentos", pergunta=str)


class _Desk:
    """The learner's tool, over a search that notes what it is asked."""

    def __init__(self, builder: Any) -> None:
        self._asked: list[tuple[object, object]] = []
        with during("Ao criar a ferramenta"):
            self.tool = call(builder, self._search)

    def _search(self, pergunta: str, k: int) -> list[tuple[str, str]]:
        self._asked.append((pergunta, k))
        return _PASSAGES.get(pergunta, [])[:k]

    def reply(self, question: str) -> str:
        self._asked.clear()
        reply = use(self.tool, {"pergunta": question})
        if not isinstance(reply, str):
            raise Mistake(
                f"Com `pergunta={question!r}`, a ferramenta devolveu {show(reply)}.",
                wrong_kind(reply, ""),
            )
        if (question, 3) not in self._asked:
            seen = f"recebeu {show(self._asked[0])}" if self._asked else "não foi chamada"
            raise Mistake(
                f"Esperava a chamada `buscar({question!r}, 3)`, e a `buscar` do parâmetro {seen}."
            )
        return unescaped(reply)


def _says_not_found(reply: str) -> bool:
    return without_accents(reply).lower().lstrip().startswith(_NOT_FOUND)


@criterion("Devolve a ferramenta `consultar_documentos(pergunta: str)`", required=True)
def _is_the_tool(desk: _Desk) -> None:
    if not hasattr(desk.tool, "invoke") and not callable(desk.tool):
        raise Mistake(f"Esperava que sua função devolvesse a ferramenta, e veio {show(desk.tool)}.")
    _SHAPE.run(desk.tool)
    _DESCRIBED.run(desk.tool)


@criterion("Entrega os trechos inteiros, em ordem, cada um depois da sua fonte")
def _delivers(desk: _Desk) -> None:
    for question in (_DOG, _PARTY, _POOL):
        passages = _PASSAGES[question][:3]
        rest = reply = desk.reply(question)
        seen = f"Com a busca devolvendo {show(passages)}, a ferramenta respondeu {show(reply)}"
        for source, text in passages:
            if text not in reply:
                raise Mistake(f"{seen}. Ali, o texto {show(text)} não aparece por inteiro.")
            if source not in reply:
                raise Mistake(f"{seen}. Ali, falta a fonte {show(source)}.")
        for source, text in passages:
            _, found, rest = rest.partition(source)[2].partition(text)
            if not found:
                raise Mistake(
                    f"{seen}. Há algo fora de ordem: esperava a fonte {show(source)} e depois o "
                    f"texto {show(text)}, na posição em que a busca trouxe esse trecho."
                )
        if _says_not_found(reply):
            raise Mistake(f"{seen}, que começa dizendo que não achou.")


@criterion("Diz “Não achei” quando a busca volta vazia", passive=True)
def _admits(desk: _Desk) -> None:
    if not _says_not_found(reply := desk.reply(_TENNIS)):
        raise Mistake(
            f"Com a busca devolvendo `[]`, esperava um texto começado por `Não achei` e recebi "
            f"{show(reply)}."
        )


EXERCISE = Exercise(
    id="criar_consulta",
    title="Oferecer a busca como ferramenta",
    starter='''
from langchain_core.tools import tool


def criar_consulta(buscar):
    @tool
    def consultar_documentos(pergunta: str) -> str:
        """Busca nos documentos da loja: entregas, pagamentos, trocas e garantia."""
        return ...  # busque e monte o texto que o modelo vai ler

    return consultar_documentos
''',
    checks=[is_function("buscar"), *on_one_run(_Desk, _is_the_tool, _delivers, _admits)],
    symptoms={
        r"_search\(\) (missing|takes|got)": "`buscar` recebe dois argumentos: `pergunta` e `k`.",
        r"sequence item \d+: expected str instance, tuple": "`join` só junta textos, e cada trecho "
        "é um par `(fonte, texto)`.",
    },
    hints=[
        "Comece por `trechos = buscar(pergunta, 3)` e trate logo a lista vazia.",
        'Uma linha por trecho serve: `f"[{fonte}] {texto}"`, para cada `fonte, texto` em '
        '`trechos`. Junte as linhas com `"\\n".join(...)`.',
    ],
    why="O modelo só pode citar a fonte que viu ao lado do texto. O `3` fica no seu código, porque "
    "é você quem paga pelo tamanho do resultado. E a busca entra por parâmetro: dá para trocá-la "
    "por outra sem mexer na ferramenta.",
)
