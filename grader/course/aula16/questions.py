from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "por_onde_o_token_vaza",
        "Em quais destes lugares o token fica ao alcance do modelo?",
        right("No valor padrão de um parâmetro da ferramenta.", "O padrão vai no esquema."),
        right(
            "Nas instruções do sistema, com a ordem de não contar.",
            "O que o modelo lê, ele pode repetir, com ordem ou sem ela.",
        ),
        right(
            "No corpo de um 401, que a ferramenta repassa.",
            "Um erro devolvido é um resultado como qualquer outro.",
        ),
        wrong(
            "No cabeçalho que a ferramenta manda à API.",
            "Essa requisição vai do seu programa à API, sem passar pelo modelo.",
        ),
        wrong(
            "Numa variável da função que cria a ferramenta.",
            "O modelo vê o esquema e o resultado, e nenhuma variável.",
        ),
    ),
    Question(
        "lista_grande_demais",
        "Um atacadista tem 4.000 pedidos, e `listar_tudo` trouxe todos. O que a ferramenta que "
        "lista pedidos deve devolver ao modelo?",
        right(
            "O total e os mais recentes, avisando que há outros.",
            "Cabe na conversa, e o aviso impede que o pedaço passe pela lista inteira.",
        ),
        wrong(
            "Os 4.000, para ele não perder nenhuma informação.",
            "Eles lotam a conversa, e você paga por eles de novo a cada rodada.",
        ),
        wrong(
            "Os dez primeiros, sem avisos que possam confundi-lo.",
            "Sem aviso, ele conclui que são dez. É o mesmo erro de ler uma página só.",
        ),
        wrong(
            "Uma página por chamada, para ele somar tudo.",
            "Seriam 400 rodadas, com a conta feita por quem não sabe contar.",
        ),
    ),
    Question(
        "tentativas_em_camadas",
        "Sua ferramenta faz até 4 tentativas e, se todas falham, levanta a exceção. Um colega põe "
        "por cima um middleware que, a cada exceção, executa a ferramenta de novo, até o total de "
        "3 vezes. Com a API dando sempre 503, quantas requisições saem de uma chamada do modelo?",
        right(
            "12, pois cada execução recomeça a contagem.",
            "Tentativas em camadas se multiplicam, logo quando a API está mal. Repita numa só.",
        ),
        wrong("7, pois os dois limites se somam.", "Cada uma das 3 execuções faz as suas 4."),
        wrong(
            "4, pois vale o maior dos dois limites.",
            "Uma camada não sabe da outra: a de fora só vê uma exceção.",
        ),
        wrong(
            "3, pois o middleware substitui o laço de dentro.",
            "Ele só chama a ferramenta de novo, com laço e tudo.",
        ),
    ),
    Question(
        "quem_escolhe_a_chave",
        "O estorno saiu, mas o programa caiu antes de avisar. Religado, o agente pede o mesmo "
        "estorno. Qual chave de idempotência evita o segundo pagamento?",
        right(
            "Uma montada com o pedido e o item.",
            "Ela depende só do que o estorno é, e sai igual em qualquer repetição.",
        ),
        wrong(
            "Um `uuid4()` sorteado antes do laço.",
            "Protege as tentativas desse laço. A chamada seguinte sorteia outro.",
        ),
        wrong("O id da chamada da ferramenta.", "Um novo pedido do modelo vem com um novo id."),
        wrong(
            "Uma que o modelo passa como argumento.",
            "Nada o obriga a repetir a mesma, nem a trocá-la quando o estorno é outro.",
        ),
    ),
    Question(
        "recado_do_estorno_incerto",
        'As três tentativas deram timeout, e sua função devolveu `"incerto"`. Que recado a '
        "ferramenta deve dar ao modelo?",
        right(
            "“Sem confirmação. Avise que a loja vai conferir.”",
            "É tudo o que se sabe. Repetir mais tarde, com a mesma chave, tira a dúvida.",
        ),
        wrong(
            "“O estorno falhou. Ofereça um vale do mesmo valor.”",
            "Ele pode ter saído, e a chave não protege contra um vale.",
        ),
        wrong(
            "“Estorno feito. Avise que o dinheiro vai cair.”",
            "A chave impede o segundo pagamento, mas não garante o primeiro.",
        ),
        wrong(
            "“Não deu. Tente de novo, com uma chave nova.”",
            "Para a API, chave nova é estorno novo.",
        ),
    ),
    Question(
        "ferramenta_por_tarefa",
        "Você trocou cinco ferramentas, uma por endpoint, por uma só, que segue os ids e resume. "
        "O que diminui, em relação a um modelo que usasse bem as cinco?",
        right("As rodadas com o modelo.", "Os ids passam de uma requisição à outra sem ele."),
        right("O texto que entra na conversa.", "Das cinco fichas, sobra uma frase."),
        right(
            "As perguntas diferentes que o agente atende.",
            "É o preço: o peso do produto, por exemplo, agora pede outra ferramenta.",
        ),
        wrong("As requisições que chegam à API.", "Todas continuam lá. Mudou quem as encadeia."),
        wrong("O poder do token da loja.", "Ele abre o mesmo que antes. Quem limita é seu código."),
    ),
]
