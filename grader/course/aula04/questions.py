from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "depois_do_bind_tools",
        "O `invoke` de um modelo com ferramentas voltou com um pedido de `calculate` em "
        "`tool_calls`. O que já aconteceu com a conta?",
        right(
            "Nada: ela espera que seu programa execute o pedido.",
            "`tool_calls` é só a proposta. A função roda quando você chama o `.invoke` dela.",
        ),
        wrong(
            "O LangChain a fez e guardou o resultado em `content`.",
            "`bind_tools` só acrescenta os esquemas ao envio. Nenhuma função é executada.",
        ),
        wrong(
            "O servidor do modelo a fez, com uma cópia da função.",
            "O servidor recebe o nome, a descrição e o esquema. O código não sai da sua máquina.",
        ),
        wrong(
            "Ela começou a rodar e termina no próximo `invoke`.",
            "Nada ficou rodando. O próximo `invoke` só leva as mensagens que você puser nele.",
        ),
    ),
    Question(
        "o_que_volta_ao_modelo",
        "Você executou a ferramenta. O que precisa ir na segunda chamada ao modelo?",
        right("A pergunta original.", "Ele não guarda nada: sem ela, não sabe o que responder."),
        right("A mensagem em que ele fez o pedido.", "Ela traz os argumentos e o id do pedido."),
        right("O resultado, com o id do pedido.", "É a única novidade, e vai por último."),
        wrong("O código da ferramenta que rodou.", "Ele nunca vê o código, nem antes nem depois."),
        wrong(
            "Um id de sessão, para ele lembrar do resto.",
            "Nessa API não há sessão: a memória é a lista de mensagens que você reenvia.",
        ),
    ),
    Question(
        "resultado_com_defeito",
        "Por um defeito seu, a ferramenta de frete devolve 18 em vez de 81. O que é mais "
        "provável que o modelo diga ao cliente?",
        right(
            "Que o frete é 18, com toda a naturalidade.",
            "Ele só tem o texto que você mandou. Testar a ferramenta é trabalho seu.",
        ),
        wrong(
            "Que o frete é 81, depois de refazer a conta.",
            "Ele não conhece a fórmula: o código da ferramenta nunca chegou até ele.",
        ),
        wrong(
            "Nada, porque o Pydantic barra o valor errado.",
            "O Pydantic confere os tipos do que entra. Se a conta está certa, ele não sabe.",
        ),
        wrong(
            "Que houve um erro, porque o id não vai bater.",
            "O id diz a qual pedido o resultado responde. Sobre o valor, não garante nada.",
        ),
    ),
    Question(
        "dois_pedidos_um_nome",
        "Uma resposta traz dois pedidos para a mesma ferramenta. Como você devolve os resultados?",
        right(
            "Em dois `ToolMessage`, cada um com o id do seu pedido.",
            "O nome se repete, e o id não. Depois dos dois, basta uma chamada ao modelo.",
        ),
        wrong(
            "Em um `ToolMessage` só, com os dois valores numa lista.",
            "Uma mensagem responde a um id. O outro pedido ficaria sem resposta.",
        ),
        wrong(
            "Em dois `ToolMessage`, com o nome da ferramenta como id.",
            "Os dois teriam o mesmo id, e nenhum seria o que o modelo enviou.",
        ),
        wrong(
            "Só o do primeiro: ele pede o segundo de novo depois.",
            "Há serviços que recusam a conversa incompleta. Em outros, ele chuta o que falta.",
        ),
    ),
    Question(
        "observacao_no_react",
        "No vocabulário do ReAct, qual parte do ciclo é a observação?",
        right(
            "O `ToolMessage` que o seu programa monta com o resultado.",
            "É a informação que vem de fora do modelo, como consequência da ação.",
        ),
        wrong(
            "O `tool_calls` que o modelo escreve na resposta.",
            "Essa é a ação: o que ele escolheu fazer, ainda sem saber o resultado.",
        ),
        wrong(
            "O raciocínio do modelo antes de fazer o pedido.",
            "Esse é o pensamento. Ele vem do próprio modelo e não traz fato novo.",
        ),
        wrong(
            "O texto final que o modelo entrega ao usuário.",
            "Essa é a resposta, escrita depois de ele ler a observação.",
        ),
    ),
]
