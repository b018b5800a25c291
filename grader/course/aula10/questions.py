from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "o_que_o_esquema_garante",
        "`with_structured_output(Pix)` devolveu um objeto `Pix`, sem erro. O que está garantido?",
        right("`valor` é um número maior que zero.", "O Pydantic conferiu o tipo e o limite."),
        right("`quando` é uma das duas opções.", "Qualquer outra teria levantado um erro."),
        wrong(
            "`valor` é o que a pessoa disse na mensagem.",
            "O esquema confere a forma. Um número inventado passa, se for maior que zero.",
        ),
        wrong(
            "A mensagem trazia todos os dados obrigatórios.",
            "Obrigatório é o campo na saída. Se o dado faltou, o modelo preenche assim mesmo.",
        ),
    ),
    Question(
        "onde_mora_a_memoria",
        "O agente lembrou a cidade que você disse na fala anterior. Como?",
        right(
            "Seu programa reenviou a conversa inteira.",
            "O checkpointer guarda as mensagens, e o agente as põe na frente da pergunta nova.",
        ),
        wrong(
            "O servidor achou a conversa pelo `thread_id`.",
            "O `thread_id` nem chega ao servidor. É só a chave de busca no seu checkpointer.",
        ),
        wrong(
            "O modelo aprendeu a cidade ao ler a frase.",
            "Conversar não treina o modelo. Ele é o mesmo antes e depois de cada chamada.",
        ),
        wrong(
            "O checkpointer enviou um resumo dos fatos.",
            "Ele não resume nada: guarda as mensagens como estão, e todas vão de novo.",
        ),
    ),
    Question(
        "o_que_o_stream_muda",
        "Você trocou `invoke` por `stream`. O que muda para quem usa o seu programa?",
        right(
            "O começo da resposta aparece mais cedo na tela.",
            "O fim chega na mesma hora, mas a pessoa já vai lendo.",
        ),
        wrong(
            "A resposta inteira fica pronta mais cedo.",
            "O modelo escreve na mesma velocidade. Muda só quando cada pedaço é entregue.",
        ),
        wrong(
            "A resposta passa a gastar menos tokens.",
            "São os mesmos tokens, entregues aos poucos.",
        ),
        wrong(
            "Cada pedaço custa uma chamada ao modelo.",
            "A chamada é uma só, com a conexão aberta até o último pedaço.",
        ),
    ),
    Question(
        "o_que_entra_na_conta",
        "Na décima fala de uma conversa, o que conta como token de entrada?",
        right("As falas e respostas anteriores.", "Vão todas de novo, a cada chamada."),
        right("Os esquemas das ferramentas nunca usadas.", "O modelo precisa ler para descartar."),
        right(
            "Os resultados antigos de ferramentas.", "São mensagens do histórico como as outras."
        ),
        wrong("O código Python das ferramentas.", "O código não sai da sua máquina."),
        wrong(
            "As conversas dos outros `thread_id`.",
            "Ficam no checkpointer. Só vai ao modelo a conversa em andamento.",
        ),
    ),
    Question(
        "tool_choice_ignorado",
        'Você usa `tool_choice="none"` para que o modelo não peça `apagar_conta`, e troca o '
        "serviço por um Ollama. O que pode acontecer?",
        right(
            "Ele pede a ferramenta assim mesmo, sem erro algum.",
            "O Ollama descarta a opção em silêncio. O que não pode rodar fica fora da lista.",
        ),
        wrong(
            "Ele recusa a opção, e você vê uma mensagem de erro.",
            "Seria mais seguro, mas a resposta vem normalmente, como se a opção não existisse.",
        ),
        wrong(
            "Ele pede a ferramenta, mas o LangChain descarta o pedido.",
            "O LangChain só repassa a opção ao servidor. O pedido chega em `tool_calls`.",
        ),
        wrong(
            "Nada muda, porque o formato da API é o mesmo.",
            "Aceitar o mesmo formato não é cumprir todas as opções dele.",
        ),
    ),
]
