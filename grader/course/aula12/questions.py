from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "avaliar_sem_casos_de_nada",
        "Todos os casos do seu conjunto de teste esperam alguma ferramenta. Que defeito ele "
        "nunca vai mostrar?",
        right(
            "O modelo pedir uma pizza para quem só agradeceu.",
            "Só um caso em que o certo é não chamar nada revela a chamada à toa.",
        ),
        wrong(
            "O modelo inventar o preço em vez de chamar a ferramenta.",
            "Esse aparece: o caso espera `ver_preco`, e a lista de chamadas vem vazia.",
        ),
        wrong(
            "O modelo fazer o pedido de quem só perguntou o preço.",
            "Esse aparece: o nome da ferramenta não bate com o do gabarito.",
        ),
        wrong(
            "O modelo mandar uma pizza quando pediram meia dúzia.",
            "Esse aparece, desde que você confira também os argumentos.",
        ),
    ),
    Question(
        "avaliar_dois_numeros",
        "Uma avaliação deu 95% na escolha da ferramenta e 50% no acerto completo. Onde você mexe "
        "primeiro?",
        right(
            "Nos tipos e nas descrições de cada um dos parâmetros.",
            "Ele acha a ferramenta e erra ao preenchê-la. Leia os erros para saber qual parâmetro.",
        ),
        wrong(
            "No trecho que diz quando usar cada ferramenta.",
            "Isso ajuda na escolha, que já está boa. A perda acontece depois dela.",
        ),
        wrong(
            "No código que roda dentro de cada ferramenta.",
            "Nesta avaliação as ferramentas nem rodam, e o modelo nunca vê o código delas.",
        ),
        wrong(
            "Nos casos de teste, tirando os que ele erra.",
            "A nota sobe e o cliente continua recebendo a pizza errada.",
        ),
    ),
    Question(
        "avaliar_sete_contra_seis",
        "Em oito perguntas, o desenho A acertou 7 e o B acertou 6. O que dá para concluir?",
        right(
            "Pouco: outras oito perguntas podem inverter o placar.",
            "A diferença é de uma pergunta. Dois desenhos igualmente bons dão isso o tempo todo.",
        ),
        wrong(
            "Que A acerta 12,5 pontos percentuais a mais no uso real.",
            "Isso vale para essas oito. Para o uso real, é uma estimativa muito grosseira.",
        ),
        wrong(
            "Que os dois são equivalentes, e tanto faz qual usar.",
            "Não achar diferença não é provar igualdade: oito perguntas escondem até uma grande.",
        ),
        wrong(
            "Que A é melhor, se o placar se repetir ao rodar de novo.",
            "As mesmas perguntas tendem a dar o mesmo placar. A sorte está em quais você escolheu.",
        ),
    ),
    Question(
        "avaliar_no_que_ajustou",
        "Você foi ajustando a descrição até acertar os seus 20 casos. Como saber se ela ficou boa "
        "mesmo?",
        right(
            "Medindo em casos que você não olhou ao ajustar.",
            "Os 20 viraram material de estudo. A prova precisa de perguntas guardadas.",
        ),
        wrong(
            "Rodando os mesmos 20 casos mais dez vezes seguidas.",
            "Isso mede se o modelo é estável, e não como ele se sai com perguntas novas.",
        ),
        wrong(
            "Pondo os 20 casos na descrição, como exemplos.",
            "Aí ele faz a prova com o gabarito ao lado, e a nota diz menos ainda.",
        ),
        wrong(
            "Já está provado: 20 de 20 é muito para ser sorte.",
            "Não foi sorte, foi ajuste: você só parou de mexer quando deu 20 de 20.",
        ),
    ),
    Question(
        "avaliar_o_que_fica_de_fora",
        "Seu assistente acertou todos os casos de uma avaliação como a desta aula. O que ela "
        "deixou sem conferir?",
        right(
            "Se a resposta final repete direito o preço.",
            "Paramos no pedido de ferramenta. O texto que viria depois não foi nem gerado.",
        ),
        right(
            "Se a ferramenta calcula o preço certo.",
            "Ela não rodou. Isso se testa como qualquer função, sem modelo.",
        ),
        right(
            "Se outro modelo faria as mesmas escolhas.",
            "A nota é desse modelo com essas descrições. Trocou um dos dois, meça de novo.",
        ),
        wrong(
            "Se ele pediu a quantidade certa de pizzas.",
            "A quantidade é um argumento, e os argumentos foram comparados com o gabarito.",
        ),
        wrong(
            "Se ele pediu alguma ferramenta a mais.",
            "Uma chamada sobrando já conta como escolha errada.",
        ),
    ),
]
