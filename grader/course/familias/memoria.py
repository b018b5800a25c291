"""Memory by hand: whose conversation it is, how much of it is sent, and a command that edits it."""

from types import SimpleNamespace

from grader.course.familias._chats import chats
from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._snippets import inline
from grader.course.familias._source import Code, code
from grader.course.familias._stub_draft import PEOPLE, StubDraft
from grader.course.familias._wording import Rule, statement

# fmt: off
_DESKS = [
    ("conversar_na_pousada", "Uma pousada", "Você atende numa pousada."),
    ("conversar_na_farmacia", "Uma farmácia", "Você atende numa farmácia."),
    ("conversar_na_oficina", "Uma oficina", "Você atende numa oficina."),
    ("conversar_na_livraria", "Uma livraria", "Você atende numa livraria."),
]
_SCOPES = [
    Rule("Cada cliente tem uma conversa só, que continua quando ele muda de canal",
         "trocas = memoria.setdefault(cliente, [])"),
    Rule("Cada cliente tem uma conversa separada em cada canal",
         "trocas = memoria.setdefault((cliente, canal), [])"),
    Rule("Cada cliente tem uma conversa só, que é apagada e recomeça sempre que ele muda de canal",
         "if cliente not in memoria or memoria[cliente][0] != canal:\n"
         "    memoria[cliente] = (canal, [])\ntrocas = memoria[cliente][1]"),
]
_COMMANDS = [
    ("/limpar", Rule("apaga todas as trocas daquela conversa", "trocas.clear()")),
    ("/desfazer", Rule("apaga a troca mais recente daquela conversa (se houver)",
                       "del trocas[-1:]")),
    ("/enxugar", Rule("apaga as trocas daquela conversa (menos a mais recente)",
                      "del trocas[:-1]")),
]
_RESULTS = [
    Rule("o texto da resposta", "resposta"),
    Rule('um dicionário com o texto da resposta, em `"resposta"`, e o número de mensagens '
         'enviadas ao modelo, em `"enviadas"`',
         '{"resposta": resposta, "enviadas": len(mensagens)}'),
    Rule("uma tupla com o texto da resposta e o número de trocas guardadas naquela conversa, "
         "contando a nova", "resposta, len(trocas)"),
]
# fmt: on
# All of one length, so that a budget of characters can fall right on a border.
_SAYINGS = ["Bom dia!", "Entrega?", "E o Pix?", "Abre já?", "Que bom!", "É longe?", "Fechado!"]


def _write(draw: Draw) -> Variant:
    name, who, system = draw.pick(_DESKS)
    kept = draw.between(2, 3)
    budget = kept * len(_SAYINGS[0] + "Certo 10")
    # fmt: off
    window = draw.pick([
        Rule(f"as {kept} trocas mais recentes", f"janela = trocas[-{kept}:]"),
        Rule("a primeira troca da conversa e, das outras, "
             + ("a mais recente" if kept == 2 else "as 2 mais recentes"),
             f"janela = trocas[:1] + trocas[1:][-{kept - 1}:]"),
        Rule(f"as trocas mais recentes que, juntas, cabem em {budget} caracteres, somando falas e "
             "respostas (descarte as mais antigas, inteiras, até caber)",
             f"janela = trocas\nwhile sum(len(f) + len(r) for f, r in janela) > {budget}:\n"
             "    janela = janela[1:]"),
    ])
    # fmt: on
    scope, (word, command), result = draw.pick(_SCOPES), draw.pick(_COMMANDS), draw.pick(_RESULTS)
    draft = StubDraft(
        name,
        ["llm", "memoria", "cliente", "canal", "texto"],
        [
            scope.source,
            f'if texto == "{word}":\n    {command.source}\n    return "Pronto."',
            window.source,
            f'mensagens = [{{"role": "system", "content": "{system}"}}]',
            "for fala, dita in janela:",
            '    mensagens.append({"role": "user", "content": fala})',
            '    mensagens.append({"role": "assistant", "content": dita})',
            'mensagens.append({"role": "user", "content": texto})',
            "resposta = llm.invoke(mensagens).content",
            "trocas.append((texto, resposta))",
            f"return {result.source}",
        ],
    )

    def criterion(label: str, plot: str) -> Code:
        """`a` and `b` are clients, a capital is the other channel, `!` the command, `+` long.

        A `?` only speaks of the command.
        """
        clients = dict(zip("ab", draw.sample(PEOPLE, 2), strict=True))
        channels, sayings = draw.sample(["site", "app", "telefone"], 2), draw.sample(_SAYINGS, 7)
        memory: dict[object, object] = {}
        turns, start = [], draw.between(10, 80)
        for at, step in enumerate(plot.split()):
            read: list[str] = []
            reply = f"Certo {start + at}"

            def invoke(
                sent: list[dict[str, str]], to: list[str] = read, say: str = reply
            ) -> object:
                to += [f"{each['role']}: {each['content']}" for each in sent]
                return SimpleNamespace(content=say)

            text = word if "!" in step else sayings[at % 7] + "!" * ("+" in step)
            text = f"{word} é o quê?" if "?" in step else text
            given = clients[step[0].lower()], channels[step[0].isupper()], text
            returned = draft.function(SimpleNamespace(invoke=invoke), memory, *given)
            turns.append((*given, read or None, reply, returned))
        return code(chats, label, *turns)

    def criteria() -> list[Code]:
        return [
            criterion("Manda as instruções e lembra a troca anterior", "a a"),
            criterion("Separa as conversas como o enunciado pede", "a b A a"),
            criterion("Manda só as trocas que cabem na janela", "a " * kept + "a+ a"),
            criterion(f"Cumpre o comando `{word}`", "b! b A " + "a " * (kept + 1) + "a! a A b?"),
        ]

    return draft.variant(
        "Guardar a conversa sem estourar a janela",
        statement(
            f"{who} atende pelo site, pelo aplicativo e pelo telefone, e paga pelas mensagens "
            "que reenvia ao modelo. Faça à mão o trabalho do checkpointer, sem agente: a função é "
            "chamada a cada fala, sempre com o mesmo dicionário `memoria`, que começa vazio e que "
            "você organiza como quiser.",
            f"Uma **troca** é uma fala do cliente mais a resposta do modelo. {scope.words}. "
            f"Guarde todas as trocas, mas mande ao modelo só a **janela**: {window.words}.",
            subject=f"a função `{draft.signature}`",
            demands=[
                f"chama `llm.invoke` uma vez, com a mensagem de sistema `{system}`, as trocas da "
                "janela (da mais antiga à mais nova, cada uma como uma mensagem do usuário e uma "
                "do assistente) e, por último, o `texto`",
                f"guarda a troca nova em `memoria` e devolve {result.words}",
                "nunca mistura as conversas de dois clientes",
                f'se o `texto` é `{word}`, {command.words} e devolve só `"Pronto."`, sem chamar o '
                "modelo nem guardar o comando",
            ],
        ),
        criteria,
        hints=[
            "Guarde cada conversa como uma lista de pares `(fala, resposta)`. A lista de mensagens "
            "é outra, montada de novo a cada chamada.",
            'Uma mensagem pode ser um dicionário, como `{"role": "user", "content": texto}`. Os '
            'outros papéis são `"system"` e `"assistant"`.',
            f"Com os pares em `trocas`, a janela sai assim: {inline(window.source)}.",
        ],
        why="O que se guarda e o que se envia são duas listas. Guardando pares, a janela nunca "
        "separa uma fala da sua resposta, e a mensagem de sistema nunca é cortada.",
    )


FAMILY = Family("10", "memória de conversa", _write)
