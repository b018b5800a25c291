from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "cartao_pendente",
        "Você rodou um exercício e o cartão diz `pendente`. O que isso quer dizer?",
        right(
            "O código ainda é o que veio na aula.",
            "Pendente não é erro: você só não mexeu ainda. Comentários não contam como mudança.",
        ),
        wrong(
            "A resposta espera a nota do professor.",
            "A correção é na hora, no próprio notebook. Ninguém precisa aprovar nada.",
        ),
        wrong(
            "Falta ligar um modelo para corrigir.",
            "Quem corrige é um programa comum. Sua nota nunca depende de um modelo de verdade.",
        ),
        wrong(
            "A resposta passou em só alguns testes.",
            "Nesse caso o cartão traz um ✗, quantos critérios passaram e a primeira falha.",
        ),
    ),
    Question(
        "tres_modelos",
        "Em quais destes casos você lê o que um modelo de verdade respondeu à pergunta?",
        right("Numa gravação.", "Um modelo real respondeu, e guardamos o texto sem editar."),
        right("Com um modelo ao vivo.", "Ele responde na hora, e pode variar a cada vez."),
        wrong("Num roteiro.", "As falas são fixas: saem iguais, seja qual for a pergunta."),
        wrong("Na dica de um exercício.", "É um texto fixo do curso. Só o `tutor` usa um modelo."),
    ),
    Question(
        "pergunta_nao_gravada",
        "Usando as gravações, você troca a pergunta da aula por uma sua. O que acontece?",
        right(
            "Um erro curto explica como ligar um modelo ao vivo.",
            "Só existe resposta para o que foi gravado, e o curso não inventa nenhuma.",
        ),
        wrong(
            "Vem a resposta da pergunta gravada mais parecida.",
            "Isso poria na boca do modelo algo que ele não disse. A pergunta tem de ser a mesma.",
        ),
        wrong(
            "O curso baixa um modelo pequeno e responde com ele.",
            "Nada é baixado sem você pedir. O modelo ao vivo é uma escolha sua.",
        ),
        wrong(
            "A pergunta vai para um serviço gratuito na internet.",
            "Com as gravações, nenhuma pergunta sai da máquina em que o notebook roda.",
        ),
    ),
]
