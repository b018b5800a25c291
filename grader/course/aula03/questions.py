from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "o_que_entra_na_descricao",
        "Quais destas frases ajudam o modelo, na descrição de uma ferramenta de frete?",
        right(
            "“Devolve o preço em reais e o prazo em dias úteis.”", "Diz o que sai, com unidades."
        ),
        right("“O CEP vai com oito dígitos, sem hífen.”", "Diz como preencher a entrada."),
        right("“Não serve para rastrear uma entrega.”", "Afasta a confusão mais provável."),
        wrong(
            "“Use quando necessário, com os dados adequados.”",
            "Serviria para qualquer ferramenta, e por isso não ajuda a escolher esta.",
        ),
        wrong(
            "“Reescrita em março, com um laço mais rápido.”",
            "Interessa a quem mantém o código. Para o modelo, não muda quando nem como pedir.",
        ),
    ),
    Question(
        "ferramenta_errada_escolhida",
        "Perguntam o prazo de entrega, e o modelo pede a ferramenta de produtos. O que tentar "
        "primeiro?",
        right(
            "Dizer nas descrições qual delas cuida de prazos.",
            "É o que ele lê para escolher. Depois, rode todas as perguntas de novo e compare.",
        ),
        wrong(
            "Corrigir o código da ferramenta de produtos.",
            "A escolha acontece antes de qualquer função rodar, e o modelo nem vê o código.",
        ),
        wrong(
            "Escrever “use sempre” na ferramenta de prazos.",
            "Ela passaria a disputar também as perguntas das outras. O erro só mudaria de lugar.",
        ),
        wrong(
            "Repetir a pergunta até ele aprender qual é a certa.",
            "Conversar não treina o modelo: cada conversa nova começa do mesmo ponto.",
        ),
    ),
    Question(
        "nota_da_revisao",
        "`revisar` não achou nenhum defeito na sua ferramenta. O que você pode concluir?",
        right(
            "Que o texto não tem os defeitos que ele procura.",
            "É uma leitura rápida, por regras. Se o modelo escolhe bem, só medindo com perguntas.",
        ),
        wrong(
            "Que um modelo foi consultado e escolheu certo.",
            "`revisar` não chama modelo nenhum. Quem faz isso é o laboratório.",
        ),
        wrong(
            "Que a função faz o que a descrição está prometendo.",
            "Ele não executa a função: uma descrição caprichada e falsa também passa.",
        ),
        wrong(
            "Que qualquer modelo vai usá-la na hora certa.",
            "Depende do modelo, das perguntas e das outras ferramentas do cardápio.",
        ),
    ),
    Question(
        "limite_no_esquema",
        "Seu esquema tem `le=8`, e mesmo assim o modelo pede mesa para 12. O que acontece no "
        "`invoke`?",
        right(
            "O Pydantic recusa o 12, e a função nem roda.",
            "O limite vale no seu programa, tenha o modelo lido o esquema ou não.",
        ),
        wrong(
            "O Pydantic troca o 12 por 8 e segue em frente.",
            "Ele converte tipos, mas não ajusta valores: fora do limite, recusa.",
        ),
        wrong(
            "A função recebe 12: o limite é só uma dica.",
            "Para o modelo é uma dica. Para o Pydantic é regra, conferida a cada chamada.",
        ),
        wrong(
            "A função recebe o valor padrão no lugar do 12.",
            "O padrão só entra quando o argumento não vem. Um valor errado é recusado.",
        ),
    ),
    Question(
        "retorno_vira_texto",
        "Sua ferramenta devolve um dicionário com 200 campos, e só dois importam. O que o modelo "
        "recebe?",
        right(
            "Todos os 200 campos, escritos num texto comprido.",
            "Tudo entra na conversa, ocupa espaço e pode ir parar na resposta. Filtre antes.",
        ),
        wrong(
            "Só os dois campos citados na descrição.",
            "A descrição não filtra nada. Quem escolhe os campos é o seu `return`.",
        ),
        wrong(
            "Um objeto que ele consulta campo a campo.",
            "Objetos do Python não saem do seu programa. Para o modelo vai só o texto.",
        ),
        wrong(
            "Um erro: ferramenta só pode devolver `str`.",
            "Pode devolver dicionário, lista ou número, que o LangChain transforma em texto.",
        ),
    ),
]
