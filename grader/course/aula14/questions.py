from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "busca_onde_cortar",
        "Um colega corta os documentos a cada 100 caracteres, “para o modelo ler pouco”. Qual é o "
        "maior risco?",
        right(
            "A regra cair num trecho, e a exceção dela, em outro.",
            "A busca traz “o frete é grátis” e deixa para trás “acima de 250 reais”.",
        ),
        wrong(
            "O índice ficar lento, com tantos trechos pequenos.",
            "O índice vai da palavra direto aos trechos que a têm. Milhares deles não pesam.",
        ),
        wrong(
            "Nenhum: se faltar algo, o modelo lê o trecho vizinho.",
            "O modelo só lê o que a ferramenta devolve, e nem sabe que existe um vizinho.",
        ),
        wrong(
            "O BM25 deixar de fora os trechos curtos demais.",
            "É o contrário: a mesma palavra vale mais num trecho curto.",
        ),
    ),
    Question(
        "busca_parametro_do_match",
        "A pergunta entra em `MATCH ?` por parâmetro, como manda a aula 13, e sem mais nenhum "
        "cuidado. O que ainda pode acontecer?",
        right(
            "`e-mail?` derrubar a ferramenta.", "O hífen e a interrogação vão ao FTS5 como sintaxe."
        ),
        right("`frete NOT barro` esconder trechos.", "`NOT` é um operador, e não dá erro nenhum."),
        wrong(
            "`'; DROP TABLE trechos` apagar o índice.",
            "Disso o `?` protege: o valor nunca vira SQL. No máximo, o FTS5 reclama dele.",
        ),
        wrong(
            "`devolucao` não achar “devolução”.",
            "Acha: a consulta perde os acentos do mesmo jeito que os trechos.",
        ),
    ),
    Question(
        "busca_voltou_com_trechos",
        "A busca devolveu três trechos para a pergunta do cliente. O que você já sabe sobre eles?",
        right(
            "Que cada um tem alguma palavra da pergunta.",
            "E só isso. O trecho do filtro tem “garantia”, e nada diz da cuscuzeira.",
        ),
        wrong(
            "Que a resposta está em pelo menos um deles.",
            "A busca traz os menos ruins, mesmo quando nenhum documento responde.",
        ),
        wrong(
            "Que o primeiro responde, se o `bm25` dele for menor que -1.",
            "A nota só compara trechos de uma mesma busca. Não é uma probabilidade de acerto.",
        ),
        wrong(
            "Que tratam do assunto da pergunta.",
            "A vela do filtro e a vela de aniversário são, para o índice, a mesma palavra.",
        ),
    ),
    Question(
        "busca_o_que_a_citacao_prova",
        "`citacao_confere` devolveu `True` para uma resposta do modelo. O que ficou provado?",
        right(
            "Que aquelas palavras estão naquela fonte.",
            "Se elas sustentam a resposta, quem julga é o leitor. Por isso, mostre a citação.",
        ),
        wrong(
            "Que a resposta dada ao cliente está correta.",
            "O modelo pode copiar uma frase verdadeira e concluir dela uma coisa falsa.",
        ),
        wrong(
            "Que a citação não distorce o que a fonte diz.",
            "De “é grátis nas compras acima de 250 reais” dá para copiar só o começo.",
        ),
        wrong(
            "Que nenhum outro trecho a contradiz.",
            "A função nem olha as outras fontes. Um documento antigo também é citável.",
        ),
    ),
    Question(
        "busca_recall_parado",
        "O recall da sua busca é 0,70 com `k=3` e continua 0,70 com `k=20`. O que vale tentar?",
        right(
            "Ler as perguntas que falham e mudar a busca.",
            "O trecho certo não está mal colocado: ele nem aparece. Faltam palavras em comum.",
        ),
        wrong(
            "Subir para `k=50`, já que o recall nunca cai.",
            "Não cai, mas parou de subir. Você só pagaria por mais trechos inúteis.",
        ),
        wrong(
            "Trocar o modelo que redige a resposta por um maior.",
            "Essa medida é só da busca. Modelo nenhum lê o trecho que não recebeu.",
        ),
        wrong(
            "Reordenar melhor os 20 trechos.",
            "Reordenar ajudaria se o recall com 20 fosse maior que com 3.",
        ),
    ),
    Question(
        "busca_o_que_muda_com_embeddings",
        "Você troca o BM25 por embeddings. Qual problema tende a diminuir?",
        right(
            "O cliente usar palavras que o documento não usa.",
            "“Dinheiro de volta” fica perto de “reembolso”, sem nenhuma palavra em comum.",
        ),
        wrong(
            "A busca trazer trechos para uma pergunta sem resposta.",
            "Esse piora: sempre existe um vetor mais próximo, e a lista nunca vem vazia.",
        ),
        wrong(
            "O modelo inventar uma citação.",
            "Embeddings escolhem os trechos. Quem escreve continua sendo o mesmo modelo.",
        ),
        wrong(
            "Confundir os códigos `FB-110` e `FB-101`.",
            "Os vetores dos dois tendem a ser parecidos. Para o exato, a palavra é mais segura.",
        ),
    ),
]
