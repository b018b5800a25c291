from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "o_que_o_especialista_ve",
        "A Ana diz que o pedido dela é o 1002 e, duas falas depois, pergunta: “e ele, já saiu?”. O "
        'gerente delega com `tarefa="Ele já saiu?"`. O que o especialista sabe?',
        right(
            "Só essa frase, sem o número do pedido.",
            "A conversa dele começa na `tarefa`. Peça, na descrição, que ela traga todos os dados.",
        ),
        wrong(
            "A conversa toda, porque os dois usam o mesmo `llm`.",
            "O modelo não guarda nada. Ele só conhece as mensagens de cada chamada.",
        ),
        wrong(
            "Um resumo da conversa, que o LangChain anexa.",
            "Para o LangChain, isso é uma ferramenta comum: só vão os argumentos.",
        ),
        wrong(
            "Essa frase e as falas da Ana.",
            "As falas dela ficam com o gerente. Só passa o que ele copiar para a `tarefa`.",
        ),
    ),
    Question(
        "freios_de_uma_equipe",
        "O gerente tem um freio de 5 chamadas, e o especialista, um de 4. Pedindo uma tarefa por "
        "turno, a quantas chamadas ao modelo uma pergunta pode chegar?",
        right(
            "25: as 5 do gerente, mais 4 por tarefa.",
            "O freio de dentro recomeça a cada tarefa: 5 + 5 × 4. Com várias por turno, dá mais.",
        ),
        wrong(
            "5: o freio do gerente vale para a equipe toda.",
            "Ele só conta as chamadas do agente em que foi posto. O resto é tempo de ferramenta.",
        ),
        wrong(
            "9: as 5 do gerente, mais as 4 do especialista.",
            "Seriam 9 com uma tarefa só. O gerente pode delegar de novo a cada turno.",
        ),
        wrong("4: vale o menor dos dois freios.", "Cada freio tem a sua própria contagem."),
    ),
    Question(
        "tokens_fora_do_historico",
        'Você soma o `usage_metadata` de `resultado["messages"]` do gerente, e a fatura vem bem '
        "mais alta. O que ficou fora da sua soma?",
        right(
            "As chamadas feitas dentro das ferramentas.",
            "Da conversa do especialista só volta um texto. Os tokens dela, só o callback vê.",
        ),
        wrong(
            "Os esquemas das ferramentas do gerente.",
            "Eles já estão nos tokens de entrada de cada chamada do gerente.",
        ),
        wrong(
            "A conclusão do especialista, lida pelo gerente.",
            "A leitura está na entrada da chamada seguinte. O que falta é o custo de produzi-la.",
        ),
        wrong(
            "As respostas em que o gerente só pede ferramentas.",
            "Elas estão no histórico, cada uma com o seu `usage_metadata`.",
        ),
    ),
    Question(
        "fluxo_ou_agente",
        "Quais destas tarefas pedem um agente, em vez de um fluxo fixo ou de código comum?",
        right(
            "Descobrir por que uma cobrança veio errada, seguindo as pistas.",
            "A próxima consulta depende do que a anterior revelou.",
        ),
        right(
            "Atender um cliente que mistura troca, frete e estoque na conversa.",
            "Não dá para desenhar de antemão quais passos serão precisos, nem em que ordem.",
        ),
        wrong(
            "Resumir cada avaliação nova, traduzir o resumo e gravá-lo.",
            "São sempre os mesmos três passos. Dois usam o modelo, e nenhum é escolha dele.",
        ),
        wrong(
            "Separar os e-mails do dia entre três caixas de entrada.",
            "Uma chamada para classificar e um dicionário resolvem.",
        ),
        wrong(
            "Avisar o cliente sempre que o pedido mudar de situação.",
            "Uma frase pronta resolve, sem modelo nenhum.",
        ),
    ),
    Question(
        "o_que_o_revisor_garante",
        "`escrever_com_revisao` devolveu `(texto, True)`. O que você sabe sobre esse texto?",
        right(
            "Que um modelo o leu e escreveu a palavra combinada.",
            "É uma segunda opinião, que também erra. O que dá para conferir com código, confira.",
        ),
        wrong(
            "Que cumpre as regras, pois dois modelos não erram juntos.",
            "Erram, ainda mais quando são o mesmo modelo, com os mesmos pontos cegos.",
        ),
        wrong(
            "Que os fatos dele foram conferidos no banco da loja.",
            "O revisor só leu o pedido e o rascunho. Ele não sabe nada que não esteja ali.",
        ),
        wrong(
            "Que é o melhor de todos os rascunhos.",
            "Ninguém os comparou. É só o primeiro que passou.",
        ),
    ),
    Question(
        "quando_dividir_o_agente",
        "Qual destes é um bom motivo para passar uma tarefa do seu agente a um especialista?",
        right(
            "Ela lê páginas e páginas, que pesam no resto da conversa.",
            "O especialista lê tudo uma vez, e só a conclusão fica no histórico do gerente.",
        ),
        wrong(
            "Com o título de especialista, o modelo passa a saber mais.",
            "É o mesmo modelo. O que muda são as instruções, as ferramentas e o que ele lê.",
        ),
        wrong(
            "Dividida entre dois, a resposta chega na metade do tempo.",
            "O gerente fica esperando o especialista. São mais chamadas, uma depois da outra.",
        ),
        wrong(
            "O que um especialista devolve está livre de injeção de prompt.",
            "Se ele leu o texto de um estranho, a conclusão dele pode trazer o golpe adiante.",
        ),
    ),
]
