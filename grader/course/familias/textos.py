"""A list typed in a hurry: split it, clean each item, drop some, settle repeats, order them."""

from typing import NamedTuple

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._tool import ToolDraft
from grader.course.familias._wording import Rule, statement


class _Subject(NamedTuple):
    tool: str
    scene: str
    things: str
    # Of three letters; of five, so that they tie in length; longer; and of two words.
    short: str
    tied: str
    long: str
    double: str


# fmt: off
_SUBJECTS = [
    _Subject("arrumar_compras", "O cliente de um mercado manda a lista de compras", "as compras",
             "sal ovo mel", "arroz leite limão sabão milho", "feijão farinha macarrão manteiga",
             "pão francês,doce de leite,erva doce"),
    _Subject("arrumar_etiquetas", "Quem escreve num blog digita as etiquetas", "as etiquetas",
             "sol mar rua", "praia samba livro festa forró", "viagem futebol carnaval culinária",
             "dia a dia,festa junina,vida simples"),
    _Subject("arrumar_cidades", "O cliente de uma agência manda as cidades", "as cidades",
             "itu jaú ubá", "natal belém bauru sinop crato", "recife niterói salvador fortaleza",
             "ouro preto,juiz de fora,são luís"),
    _Subject("arrumar_convidados", "Quem organiza uma festa manda os convidados", "os convidados",
             "ana léo rui", "bruno carla júlia vânia pedro",
             "marina antônio fernanda guilherme", "ana clara,joão pedro,maria da paz"),
    _Subject("arrumar_sabores", "O cliente de uma sorveteria manda os sabores", "os sabores",
             "uva mel noz", "manga limão creme menta melão", "goiaba cupuaçu graviola chocolate",
             "milho verde,doce de leite,coco queimado"),
]

_SEPARATORS = [(",", "vírgula (`,`)"), (";", "ponto e vírgula (`;`)"), ("/", "barra (`/`)"),
               ("\n", "quebra de linha")]
_SPACES = [
    Rule("tire os espaços das pontas e reduza os do meio a um só", '" ".join(trecho.split())'),
    Rule("tire os espaços das pontas e troque cada sequência de espaços do meio por um hífen",
         '"-".join(trecho.split())'),
    Rule("tire os espaços das pontas, sem mexer nos do meio", "trecho.strip()"),
]
_CASES = [Rule("minúsculas", "lower"), Rule("maiúsculas", "upper")]
# Each with items that it drops, and look-alikes that it keeps. `{}` is an ordinary item.
_FILTERS = [
    (Rule("os vazios e os que começam por `#`", 'item and not item.startswith("#")'),
     [" #{}", "{}#"]),
    (Rule("os que ficaram com menos de 3 caracteres, inclusive os vazios", "len(item) >= 3"),
     [" ok ", "x"]),
    (Rule("os vazios e os que têm algum algarismo", "item and not any(c.isdigit() for c in item)"),
     ["{} 2", "3x", "k7a"]),
]
_REPEATS = [
    Rule("Se um item se repete, fica só a primeira ocorrência dele.",
         "itens = list(dict.fromkeys(itens))"),
    Rule("Se um item se repete, fica só a última ocorrência dele.",
         "itens = [item for i, item in enumerate(itens) if item not in itens[i + 1 :]]"),
    Rule("Um item repetido é sinal de engano: saem todas as ocorrências dele.",
         "itens = [item for item in itens if itens.count(item) == 1]"),
]
_ORDERS = [
    Rule("Ordene do mais curto ao mais longo, em caracteres; no empate, vale a ordem em que estão.",
         "itens.sort(key=len)"),
    Rule("Ordene do mais longo ao mais curto, em caracteres; no empate, vale a ordem em que estão.",
         "itens.sort(key=len, reverse=True)"),
    Rule("Inverta a ordem: o último passa a ser o primeiro.", "itens.reverse()"),
]
_OUTPUTS = [
    ("list[str] | str", Rule("numa lista de textos", "itens")),
    ("str", Rule('num texto só, separados por `" | "`', '" | ".join(itens)')),
]
# fmt: on


def _quoted(text: str) -> str:
    return repr(text).replace("'", '"')


def _write(draw: Draw) -> Variant:
    subject = draw.pick(_SUBJECTS)
    (one, one_name), (other, other_name) = draw.sample(_SEPARATORS, 2)
    spaces, case, (keep, oddities) = draw.pick(_SPACES), draw.pick(_CASES), draw.pick(_FILTERS)
    repeats, order, (kind, output) = draw.pick(_REPEATS), draw.pick(_ORDERS), draw.pick(_OUTPUTS)
    both = f"texto.replace({_quoted(other)}, {_quoted(one)})"

    def body(text: str = both, clean: str = spaces.source, unique: str = repeats.source) -> str:
        return (
            f"trechos = {text}.split({_quoted(one)})\n"
            f"itens = [{clean}.{case.source}() for trecho in trechos]\n"
            f"itens = [item for item in itens if {keep.source}]\n"
            f"{unique}\n{order.source}\n"
            'if not itens:\n    return "Erro: não sobrou nenhum item válido na lista."\n'
            f"return {output.source}"
        )

    tool = ToolDraft(
        subject.tool,
        {"texto": str},
        kind,
        f"Limpa e ordena uma lista digitada de qualquer jeito, com {subject.things}.",
        body(),
        slips={
            f"O texto não foi cortado onde há {other_name}.": body(text="texto"),
            "Os espaços ficaram como vieram.": body(clean="trecho"),
            "Os itens repetidos continuam todos lá.": body(unique=""),
        },
    )

    def typed(*items: str) -> tuple[str]:
        """With both separators, in turns."""
        return ("".join(f"{item}{(one, other)[at % 2]}" for at, item in enumerate(items))[:-1],)

    def criteria() -> list[Code]:
        a, b, c, d = draw.sample(subject.tied.split(), 4)
        longer, longest = draw.sample(subject.long.split(), 2)
        short, double = draw.pick(subject.short.split()), draw.pick(subject.double.split(","))
        spread = double.replace(" ", "   ")
        odd = [each.format(d) for each in oddities]
        return [
            tool.gives(
                "Separa os itens e os põe em ordem",
                typed(a.title(), longer.upper(), short, b, longest),
                typed(c),
            ),
            tool.gives(
                "Arruma os espaços",
                typed(f" {a}", f"{spread}  ", longer),
                typed(f"{b}      ", longest, double, c),
            ),
            tool.gives("Descarta os itens que não servem", typed(a, "", *odd, short, "  ", b, "")),
            tool.gives(
                "Trata os repetidos, já arrumados",
                typed(a, b, a, c, longer, longer),
                typed(b.upper(), c, f" {b} ", d, b.title(), a),
            ),
            tool.refuses(
                "Dá um erro legível se não sobra nenhum item",
                ("",),
                typed(" " * draw.between(1, 4), odd[0], ""),
            ),
        ]

    a, b = draw.sample(subject.tied.split(), 2)
    [example] = typed(f" {a.title()}", draw.pick(subject.double.split(",")), "", b, a)
    result = tool(example)
    shown = _quoted(result) if isinstance(result, str) else f"[{', '.join(map(_quoted, result))}]"
    return Variant(
        id=tool.name,
        title=f"Arrumar {subject.things}",
        statement=statement(
            f"{subject.scene} de qualquer jeito, e o modelo repassa o texto como veio. Escreva a "
            "ferramenta que põe ordem nisso, em cinco passos:",
            f"1. Corte o texto em itens onde houver {one_name} ou {other_name}.\n"
            f"2. Em cada item, {spaces.words}. Passe tudo para {case.words}.\n"
            f"3. Descarte {keep.words}.\n4. {repeats.words}\n5. {order.words}",
            f"Por exemplo, `{_quoted(example)}` vira `{shown}`.",
            subject=f"a ferramenta `{tool.signature}`, com descrição",
            demands=[
                f"segue os cinco passos, nessa ordem, e devolve os itens {output.words}",
                "dá um erro legível se não sobrar nenhum item",
            ],
        ),
        starter=tool.starter,
        answer=tool.answer,
        contract=tool.contract,
        visible=criteria(),
        concealed=criteria(),
        hints=[
            "Faça um passo por linha, sempre guardando o resultado em `itens`, e veja com `print` "
            "o que cada um faz com o exemplo.",
            "`split` corta por um separador só: antes, troque um pelo outro com `replace`. Sem "
            "argumento, ele corta em qualquer sequência de espaços.",
            f"Os passos 4 e 5 podem ser `{repeats.source}` e `{order.source}`.",
        ],
        why="A limpeza vem antes de qualquer comparação: só depois dela dois jeitos de escrever o "
        "mesmo item ficam iguais. E um resultado vazio vira uma frase, porque o modelo não saberia "
        "o que dizer diante de nada.",
    )


FAMILY = Family("02", "tratamento de texto", _write)
