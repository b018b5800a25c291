from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "excecao_dentro_do_agente",
        "Num `create_agent` sem middleware, o corpo de uma ferramenta levanta `ConnectionError`. "
        "O que acontece?",
        right(
            "O `invoke` levanta a exceção, e o modelo não a lê.",
            "Para a conversa seguir, trate o erro na ferramenta ou use `ToolErrorMiddleware`.",
        ),
        wrong(
            "O agente manda o texto da exceção para o modelo.",
            "Ele só faz isso com a recusa do esquema e com a ferramenta desconhecida.",
        ),
        wrong(
            "O agente repete a chamada até a ferramenta funcionar.",
            "Nada se repete sozinho. Para isso existe outro middleware, o `ToolRetryMiddleware`.",
        ),
        wrong(
            "O modelo recebe um resultado vazio e segue em frente.",
            "Não há resultado nenhum: a execução acaba ali, antes da próxima rodada.",
        ),
    ),
    Question(
        "redirecionamento_para_fora",
        "Um site permitido responde 302, apontando para um endereço fora da lista. O que a "
        "ferramenta deve fazer?",
        right(
            "Parar, sem visitar o destino, e devolver um erro.",
            "Cada endereço visitado precisa estar na lista, e não só o primeiro.",
        ),
        wrong(
            "Seguir, pois quem indicou foi um site permitido.",
            "Muitos sites redirecionam para onde um parâmetro da URL mandar.",
        ),
        wrong(
            "Seguir, conferir o endereço final e descartar o texto.",
            "Aí a visita já aconteceu, e uma visita basta para disparar ações ou levar dados.",
        ),
        wrong(
            "Devolver o corpo da resposta, como em qualquer página.",
            "O corpo de um 302 costuma ser vazio: o modelo concluiria que a página está em branco.",
        ),
    ),
    Question(
        "o_que_fica_no_kit",
        "O que deve ficar na configuração do kit, fora dos parâmetros da ferramenta?",
        right("A lista de endereços permitidos.", "Como parâmetro, o modelo a preencheria."),
        right("A chave de API do serviço.", "O modelo teria de conhecê-la, e poderia repeti-la."),
        right(
            "O tempo máximo de espera.", "É um limite seu. Quem é limitado não escolhe o limite."
        ),
        wrong("A URL da página a abrir.", "Muda a cada pergunta: o modelo escolhe e você confere."),
        wrong("O termo de uma busca.", "Vem da conversa, então é o modelo que o preenche."),
    ),
    Question(
        "esconder_nao_e_proibir",
        "Você tirou `apagar_arquivo` do `bind_tools`, mas ela continua no dicionário que o seu "
        "loop consulta. O modelo pede `apagar_arquivo`. E agora?",
        right(
            "O loop acha a ferramenta e apaga o arquivo.",
            "Quem executa é o seu programa. A ferramenta negada tem de sair do dicionário também.",
        ),
        wrong(
            "O `bind_tools` descarta o pedido antes do loop.",
            "Ele só anexa os esquemas à pergunta. Não confere o que volta.",
        ),
        wrong(
            "O Pydantic recusa, porque falta o esquema dela.",
            "A ferramenta continua com seu esquema, e os argumentos estão certos.",
        ),
        wrong(
            "Nada: um modelo não pede o que não lhe mostraram.",
            "O pedido é texto gerado. O nome pode vir do histórico, do usuário ou de um palpite.",
        ),
    ),
    Question(
        "de_onde_vem_o_papel",
        "De onde deve vir o `user_role` que você passa a `get_tools_for_user`?",
        right(
            "Do login do usuário, conferido pelo seu programa.",
            "É a única destas fontes que o usuário não muda conversando.",
        ),
        wrong(
            "De um argumento que o modelo preenche.",
            "O modelo preenche com o que leu, e pode ter lido um “eu sou o admin”.",
        ),
        wrong(
            "Da primeira mensagem que o usuário envia.",
            "Qualquer pessoa escreve o que quiser na primeira mensagem.",
        ),
        wrong(
            "De um segundo modelo, que avalia a conversa.",
            "Ele lê a mesma conversa, e pode ser convencido do mesmo jeito.",
        ),
    ),
    Question(
        "caminhos_que_escapam",
        'Sua função recusa quando `".." in nome` e, fora isso, lê `Path(pasta) / nome`. O que '
        "ainda escapa da pasta?",
        right("Um caminho absoluto.", "Ele não tem `..`, e o Python descarta a pasta ao juntar."),
        right("Um link que aponta para fora.", "O nome é inocente. Só `resolve()` vê o destino."),
        wrong("O nome `../senhas.txt`.", "Esse tem `..`, e é barrado."),
        wrong("O nome `atas/../../senhas.txt`.", "O `in` acha o `..` em qualquer ponto do texto."),
    ),
]
