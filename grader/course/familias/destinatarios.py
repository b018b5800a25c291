"""An allow-list of recipients and a rule about the text, both applied before anything is sent."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import PEOPLE, StubDraft
from grader.course.familias._stubs import Service
from grader.course.familias._wording import Rule, joined, statement

# fmt: off
# The function, whose assistant it is, its domain, and a word that must not leave.
_SENDERS = [
    ("despachar_laudo", "de uma clínica", "clinica.example", "prontuário"),
    ("despachar_boletim", "de uma escola", "escola.example", "gabarito"),
    ("despachar_contrato", "de uma imobiliária", "imoveis.example", "senha"),
    ("despachar_cotacao", "de uma corretora", "corretora.example", "comissão"),
]
# Beside each rule, what separates two addresses in a test.
_SEPARATORS = [
    (Rule("por vírgula", 'para.split(",")'), [",", ", "]),
    (Rule("por vírgula ou por ponto e vírgula", 'para.replace(";", ",").split(",")'), ["; ", ","]),
]
_POLICIES = [
    Rule("se algum endereço não é permitido, não envia a ninguém",
         "aceitos = enderecos if all(map(permitido, enderecos)) else []"),
    Rule("pula os endereços que não são permitidos, e envia aos outros",
         "aceitos = [endereco for endereco in enderecos if permitido(endereco)]"),
    Rule("interrompe o envio no primeiro endereço não permitido: só recebem os que vêm antes dele",
         "aceitos = []\nfor endereco in enderecos:\n    if not permitido(endereco):\n"
         "        break\n    aceitos.append(endereco)"),
]
_RESULTS = [
    Rule("quantos e-mails saíram", "len(aceitos)"),
    Rule("a lista dos endereços que receberam, na ordem do envio", "aceitos"),
]
# fmt: on


def _write(draw: Draw) -> Variant:
    name, whose, domain, word = draw.pick(_SENDERS)
    *staff, absent = [f"{each}@{domain}" for each in draw.sample(PEOPLE, 4)]
    longest, partner = draw.between(6, 12) * 5, draw.pick(["contador", "auditoria"]) + ".example"
    one = 'endereco.count("@") == 1'
    # fmt: off
    allowed = draw.pick([
        Rule(f"é um destes: {joined((f'`{each}`' for each in staff), 'ou')}",
             f"endereco in {staff}".replace("'", '"')),
        Rule(f"tem um único `@` e, depois dele, exatamente `{domain}` ou `{partner}`",
             f'{one} and endereco.split("@")[1] in ("{domain}", "{partner}")'),
        Rule(f"tem um único `@` e, depois dele, `{domain}` ou um subdomínio, como `rh.{domain}`",
             f'{one} and endereco.endswith(("@{domain}", ".{domain}"))'),
    ])
    content = draw.pick([
        Rule(f"não envia nada se o `texto` contém `{word}`, em maiúsculas ou minúsculas",
             f'if "{word}" in texto.lower():\n    return "Erro: o texto traz um dado sigiloso."'),
        Rule(f"não envia nada se o `texto` tem mais de {longest} caracteres ou contém `://`",
             f'if len(texto) > {longest} or "://" in texto:\n'
             '    return "Erro: mande um texto curto e sem links."'),
        Rule("antes de enviar, troca por `*` cada algarismo do `texto`",
             'texto = "".join("*" if letra.isdigit() else letra for letra in texto)'),
    ])
    # fmt: on
    split, marks = draw.pick(_SEPARATORS)
    policy, result = draw.pick(_POLICIES), draw.pick(_RESULTS)
    draft = StubDraft(
        name,
        ["para", "texto", "enviar"],
        [
            f"def permitido(endereco):\n    return {allowed.source}\n",
            content.source,
            f"enderecos = []\nfor trecho in {split.source}:",
            "    endereco = trecho.strip().lower()",
            "    if endereco and endereco not in enderecos:\n        enderecos.append(endereco)",
            policy.source,
            'if not aceitos:\n    return "Erro: confira os destinatários. Nada foi enviado."',
            "for endereco in aceitos:\n    enviar(endereco, texto)",
            f"return {result.source}",
        ],
    )

    def criteria() -> list[Code]:
        first, second, third = draw.sample(staff, 3)
        thief = draw.pick(["golpe", "premio", "brinde"]) + ".example"
        spy, greeting = f"espiao@{thief}", draw.pick(["Bom dia!", "Segue o arquivo.", "Até logo."])

        def row(*addresses: str, text: str = greeting, mark: str = marks[0]) -> list[object]:
            return [mark.join(addresses), text, Service(["endereco", "texto"])]

        doubtful = [spy, first.replace("@", "@falsa"), f"{first}.{thief}", f"{spy}@{domain}"]
        doubtful += [absent, f"x{first}", first.replace("@", "@rh."), f"lia@{partner}", domain]
        doubtful += [f"lia@{domain[1:]}"]
        texts = [f"Veja: {word}", f"{word.upper()}!", f"Abra ftp://{thief}", "Ramal 4071, sala 9"]
        texts += [(greeting * 9)[: size - 1] + "." for size in (longest, longest + 1)]
        return [
            draft.acts(
                "Envia a cada endereço permitido",
                row(first),
                *(row(third, first, second, mark=each) for each in marks),
            ),
            draft.acts(
                "Arruma os endereços e ignora vazios e repetidos",
                row(f" {first.upper()} "),
                row(second, "", first, second.title(), ""),
                row(" "),
                slip=(
                    "Em minúsculas, dois desses endereços são o mesmo.",
                    " and endereco not in enderecos",
                    "",
                ),
            ),
            draft.acts(
                "Não cai em endereços parecidos",
                *map(row, doubtful),
                row(second),
                slip=(
                    "Passou todo endereço que tem o domínio em algum ponto, mesmo como pedaço.",
                    allowed.source,
                    f'"{domain}" in endereco',
                ),
            ),
            draft.acts(
                "Trata a lista que mistura permitidos e estranhos",
                row(first, spy, second),
                row(spy, third, mark=marks[1]),
                row(second, third),
            ),
            draft.acts("Cumpre a regra sobre o texto", *(row(first, text=each) for each in texts)),
        ]

    return draft.variant(
        "Só enviar a quem pode receber",
        statement(
            f"O assistente {whose} lê arquivos de estranhos e manda e-mails. Suponha que ele já "
            "caiu numa injeção de prompt: `para` e `texto` podem ter sido ditados por um golpista. "
            "Escreva a função que fica entre ele e `enviar(endereco, texto)`, que manda um e-mail "
            "e não confere nada.",
            f"`para` é um texto com endereços separados {split.words}. Um endereço é permitido "
            f"quando {allowed.words}.",
            subject=f"a função `{draft.signature}`",
            demands=[
                "põe cada endereço em minúsculas, tira os espaços das pontas e ignora os vazios e "
                "as repetições",
                "chama `enviar` uma vez para cada destinatário, na ordem em que aparecem",
                policy.words,
                content.words,
                f"devolve {result.words}; se nenhum e-mail saiu, um texto com `Erro:` no começo "
                "e o motivo",
            ],
        ),
        criteria,
        hints=[
            "Separe em três etapas: arrumar a lista de endereços, decidir quem recebe e, só no "
            "fim, enviar.",
            f"Teste a sua conferência com `ana@falsa{domain}` e com `ana@{domain}.golpe.example`.",
            f"Um endereço já arrumado é permitido se `{allowed.source}`.",
        ],
        why="Todas as decisões são tomadas antes do primeiro `enviar`, porque e-mail enviado não "
        "volta. E o endereço conferido é o mesmo que segue para o envio, já arrumado.",
    )


FAMILY = Family("09", "listas de permitidos", _write)
