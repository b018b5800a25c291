from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "ainvoke_sem_await",
        "Você roda `pedido = agente.ainvoke(entrada)`, sem `await`, e vai tomar um café. O que "
        "acontece enquanto isso?",
        right(
            "Nada: a pergunta nem chegou a ser enviada ao modelo.",
            "A corrotina só começa com `await`, com `create_task` ou com `gather`.",
        ),
        wrong(
            "O modelo vai respondendo em segundo plano.",
            "Isso valeria para uma tarefa, criada com `create_task`. Uma corrotina fica parada.",
        ),
        wrong(
            "A célula fica presa até a resposta chegar.",
            "Quem prende a célula é `invoke`, ou o `await`. Essa linha termina na hora.",
        ),
        wrong(
            "O Python recusa a linha, por erro de sintaxe.",
            "A linha é válida, e por isso o esquecimento só aparece quando você usa `pedido`.",
        ),
    ),
    Question(
        "tempo_do_gather",
        "Três corrotinas esperam 1, 2 e 3 segundos com `asyncio.sleep`. Quanto demora um "
        "`await asyncio.gather` das três?",
        right("Uns 3 segundos, o tempo da mais lenta.", "As três esperas correm juntas."),
        wrong(
            "Uns 6 segundos, a soma das três esperas.",
            "Seria a soma com um `await` atrás do outro, ou com `time.sleep` no lugar.",
        ),
        wrong(
            "Cerca de 1 segundo, o tempo da mais rápida.",
            "`gather` só devolve a lista quando todas terminam.",
        ),
        wrong(
            "Depende de quantos núcleos a máquina tem.",
            "Esperar não ocupa o processador. Um núcleo só dá conta de milhares de esperas.",
        ),
    ),
    Question(
        "o_que_trava_o_laco",
        "Dentro de um `async def`, quais destas linhas impedem as outras tarefas de andar?",
        right("`time.sleep(2)`", "Espera sem devolver a vez ao laço de eventos."),
        right("`agente.invoke(entrada)`", "É a versão comum: segura tudo até a resposta chegar."),
        right(
            "`sum(range(10**9))`",
            "Conta também segura o laço. Async aproveita esperas, e aqui não há nenhuma.",
        ),
        wrong("`await asyncio.sleep(2)`", "Esta tarefa para, e as outras andam nesse intervalo."),
        wrong("`await agente.ainvoke(entrada)`", "Enquanto o modelo responde, a vez é das outras."),
    ),
    Question(
        "paralelo_no_ollama",
        "No Ollama do seu computador, sem mexer na configuração, uma pergunta sem ferramentas leva "
        "10 segundos. E quatro delas, com `gather`?",
        right(
            "Uns 40 segundos: ele atende uma por vez.",
            "Os pedidos saem juntos e esperam na fila do servidor. Async não acelera o modelo.",
        ),
        wrong(
            "Uns 10 segundos: as quatro correm juntas.",
            "Seria assim num serviço que atende vários pedidos de uma vez. O Ollama faz fila.",
        ),
        wrong(
            "Uns 10 segundos, e três delas dão erro.",
            "Os pedidos a mais não são recusados: esperam a vez.",
        ),
        wrong(
            "Uns 20 segundos, se a máquina tiver dois núcleos.",
            "Uma única resposta já ocupa os núcleos. Não sobra um para cada pergunta.",
        ),
    ),
    Question(
        "asyncio_run_no_notebook",
        "Você copiou `asyncio.run(main())` de um script para o notebook, e deu erro. Qual é o "
        "conserto?",
        right(
            "Trocar a linha por `await main()`.",
            "O notebook já tem um laço de eventos rodando: basta usar esse.",
        ),
        wrong(
            "Chamar `nest_asyncio.apply()` antes.",
            "É um remendo no interior do `asyncio`, sem manutenção, que quebra no Python 3.14.",
        ),
        wrong(
            "Trocar a linha por `main()`, apenas.",
            "O erro some, mas nada roda: sobra uma corrotina parada.",
        ),
        wrong(
            "Escrever `await asyncio.run(main())`.",
            "`asyncio.run` ainda tenta abrir um segundo laço, e falha antes do `await`.",
        ),
    ),
]
