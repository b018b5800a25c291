from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "o_que_retoma_a_conversa",
        "O servidor reiniciou no meio de um atendimento guardado com `SqliteSaver`. Do que o "
        "processo novo precisa para continuar de onde o outro parou?",
        right("Do mesmo arquivo.", "É nele que as mensagens estão."),
        right("Do mesmo `thread_id`.", "Com um novo, ele abre uma conversa vazia, sem dar erro."),
        wrong(
            "Do mesmo objeto `agente`, salvo com `pickle`.",
            "O agente não guarda mensagem nenhuma. Monte outro, com o checkpointer.",
        ),
        wrong(
            "De reenviar as falas antigas no `invoke`.",
            "O checkpointer já as põe na frente da nova. Reenviadas, elas iriam em dobro.",
        ),
    ),
    Question(
        "thread_de_outro_cliente",
        "As suas ferramentas só usam `runtime.context.cliente`. O Beto, logado como Beto, manda "
        "ao seu servidor o `thread_id` de uma conversa da Ana, e o servidor o repassa ao "
        "`invoke`. O que acontece?",
        right(
            "O modelo lê a conversa dela e pode contá-la a ele.",
            "O checkpointer só olha o `thread_id`. Monte-o no servidor, com o login dentro.",
        ),
        wrong(
            "O checkpointer recusa, porque o `context` é de outro.",
            "O `context` vale para uma execução, e o checkpointer não o compara com nada.",
        ),
        wrong(
            "Abre-se uma conversa vazia, que é só do Beto.",
            "Só seria assim se o login fizesse parte do `thread_id`.",
        ),
        wrong(
            "As ferramentas passam a anotar na ficha da Ana.",
            "Elas seguem o login, que é o do Beto. O que vaza é o histórico.",
        ),
    ),
    Question(
        "resultado_orfao_no_corte",
        "O modelo pediu três ferramentas numa mensagem só, e o seu corte caiu entre o primeiro "
        "resultado e o segundo. Que conserto deixa o histórico válido?",
        right("Descartar também os outros dois resultados.", "O passo sai inteiro."),
        right("Trazer de volta o pedido e o primeiro resultado.", "O passo fica inteiro."),
        wrong(
            "Trazer de volta só a mensagem do pedido.",
            "Ela pede três ferramentas, e haveria dois resultados. A falta também é recusada.",
        ),
        wrong(
            "Descartar mais uma mensagem, para a conta ficar par.",
            "Sobraria o terceiro resultado, órfão. Com pedidos em paralelo, não existem pares.",
        ),
    ),
    Question(
        "onde_fica_o_que_nao_pode_sumir",
        "Uma cliente avisa que tem alergia a castanha. Isso precisa valer hoje, depois de cem "
        "mensagens, e no mês que vem, em outra conversa. Onde o aviso deve ficar?",
        right(
            "No store, na ficha do login dela.",
            "Não depende de `thread_id`, de corte nem de resumo.",
        ),
        wrong(
            "No resumo, que guarda o que é importante.",
            "Quem decide o que é importante é o modelo. E o resumo pertence a uma conversa só.",
        ),
        wrong(
            "No `SqliteSaver`, que grava tudo em disco.",
            "Fica gravado, mas sob aquele `thread_id`. A conversa do mês que vem começa vazia.",
        ),
        wrong(
            "No `context`, que o agente salva sozinho.",
            "O agente não o salva: você o passa de novo a cada `invoke`.",
        ),
    ),
    Question(
        "o_que_o_corte_apaga",
        "Um `wrap_model_call` manda ao modelo só as 4 últimas mensagens de uma conversa de 40. "
        "Quantas o checkpointer tem depois da resposta?",
        right("41: as 40 e a resposta.", "O corte muda o que é enviado, e não o que é guardado."),
        wrong(
            "5: as 4 e a resposta.",
            "`override` faz uma cópia do envio. Quem reescreve o estado é o middleware de resumo.",
        ),
        wrong(
            "6: um resumo, as 4 e a resposta.",
            "Cortar não resume. Um resumo custa uma chamada ao modelo, e é outro middleware.",
        ),
        wrong("4: a janela anda uma casa.", "A janela só existe no envio. Nada foi apagado."),
    ),
    Question(
        "ferramenta_fora_da_selecao",
        "O agente tem 100 ferramentas, e o seu middleware mostrou 3 ao modelo. Mesmo assim, ele "
        "pede `cancelar_pedido`, que não estava entre elas. O que acontece?",
        right(
            "A ferramenta roda, como qualquer outra.",
            "O agente executa tudo o que está na lista dele. Selecionar poupa tokens; para "
            "proibir, tire da lista, como na aula 08.",
        ),
        wrong(
            "Volta um erro de ferramenta desconhecida.",
            "Só volta para um nome que não está entre as 100.",
        ),
        wrong(
            "O agente pausa e pede aprovação.",
            "Só pausa com o `HumanInTheLoopMiddleware`, que a seleção não traz.",
        ),
        wrong(
            "O middleware descarta o pedido em silêncio.",
            "Ele mexeu no que foi ao modelo. Na resposta, não tocou.",
        ),
    ),
]
