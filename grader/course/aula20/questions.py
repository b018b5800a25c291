from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "no_ar_de_onde_vem_o_nome",
        "De onde o serviço pode tirar o nome do cliente, sem risco de ser enganado?",
        right(
            "Da sessão que ele acha no banco, a partir do token.",
            "O token também vem de fora, mas ninguém consegue inventar um que esteja no banco.",
        ),
        wrong(
            "De um cabeçalho que só o aplicativo da loja preenche.",
            "Qualquer programa preenche qualquer cabeçalho. O servidor não vê quem o escreveu.",
        ),
        wrong(
            "Do corpo do pedido, se a conexão usar HTTPS.",
            "O HTTPS protege o caminho. Quem está na ponta continua escrevendo o que quiser.",
        ),
        wrong(
            "Do corpo do pedido, se vier com um token válido.",
            "O token da Ana é válido, e ela pode escrever `beto` no corpo.",
        ),
    ),
    Question(
        "no_ar_async_com_invoke",
        "Uma rota `async def` chama `agente.invoke`, que leva 10 segundos num serviço hospedado. "
        "Três clientes chegam juntos. Quanto espera o último?",
        right(
            "Uns 30 segundos, pois vai um por vez.",
            "Sem um `await`, a rota não solta o laço. Até o login dos outros fica parado.",
        ),
        wrong(
            "Uns 10 segundos, pois a rota é `async`.",
            "`async` só permite ceder a vez. Quem cede é o `await`, e ali não há nenhum.",
        ),
        wrong(
            "Uns 10 segundos, cada um na sua thread.",
            "Seria assim com `def`. Uma rota `async def` roda no próprio laço.",
        ),
        wrong("Nada: ele recebe um erro 500.", "Não dá erro nenhum, e por isso passa nos testes."),
    ),
    Question(
        "no_ar_erro_no_meio_do_stream",
        "O aplicativo recebeu o 200 e os pedaços “Seu reembolso” e “ foi”. Aí a conexão fechou, "
        "sem mais nenhum evento. O que ele deve concluir?",
        right(
            "Que a resposta foi cortada, e ele não sabe o desfecho.",
            "Faltou o evento final. Ele deve avisar a pessoa e consultar a conversa.",
        ),
        wrong(
            "Que deu tudo certo, porque o código da resposta foi 200.",
            "O 200 saiu antes da primeira palavra. Ele só diz que a transmissão começou.",
        ),
        wrong(
            "Que nada foi executado, e ele pode repetir o pedido.",
            "Uma ferramenta pode ter rodado antes da queda. Fechar a conexão não a desfaz.",
        ),
        wrong(
            "Que o código 500 vai chegar logo em seguida.",
            "Cada resposta tem um código só, e o desta já foi.",
        ),
    ),
    Question(
        "no_ar_o_que_responder_ao_repetido",
        "Chega de novo, bem assinado, um aviso que a loja já somou. O que responder?",
        right(
            "200, sem mexer no estoque outra vez.",
            "O fornecedor só quer saber se o aviso chegou. Com um sucesso, ele para de mandar.",
        ),
        wrong(
            "409, para ele saber que errou ao repetir.",
            "Ele não errou: ficou sem resposta. Um código de erro costuma provocar outro reenvio.",
        ),
        wrong(
            "401, pois a assinatura já foi usada.",
            "A assinatura prova quem escreveu o aviso, e continua provando na segunda vez.",
        ),
        wrong("Nada: basta fechar a conexão.", "Foi a falta de resposta que causou este reenvio."),
    ),
    Question(
        "no_ar_dois_cliques_juntos",
        "A rota confere o `id` com `get_state` e retoma o agente. Dois atendentes aprovam a mesma "
        "pausa no mesmo instante. O que pode acontecer?",
        right(
            "Os dois passam pela conferência, e a ação roda duas vezes.",
            "Entre ler e retomar cabe outro pedido. Falta um passo que só um deles consiga dar.",
        ),
        wrong(
            "O segundo é barrado, porque o `id` da pausa já terá mudado.",
            "Só muda depois que o primeiro retoma. Os dois podem ter lido antes disso.",
        ),
        wrong(
            "O FastAPI enfileira os dois, porque o endereço é o mesmo.",
            "Cada pedido ganha a sua thread, seja qual for o endereço.",
        ),
        wrong(
            "O checkpointer tranca a conversa até o primeiro terminar.",
            "Ele guarda estados. Nada impede duas execuções de partirem do mesmo.",
        ),
    ),
    Question(
        "no_ar_reembolso_por_mcp",
        "Você põe `reembolsar` no servidor MCP, com o mesmo `UPDATE`. O agente da Ana a chama, "
        "com o token dela. O que continua protegendo a loja?",
        right("A conferência do token.", "Ela roda no servidor, a cada pedido."),
        right("O `WHERE` com o cliente e a situação.", "Ele está dentro da própria ferramenta."),
        wrong(
            "A pausa para um atendente aprovar.",
            "Ela é um middleware do seu agente, que não participa dessa chamada.",
        ),
        wrong("A instrução de sistema da loja.", "O modelo da visita tem as instruções dele."),
        wrong("O limite de seis chamadas ao modelo.", "Quem roda o loop, e o limita, é a visita."),
    ),
]
