from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "como_sabe_do_ler_arquivo",
        "Como o modelo fica sabendo que `ler_arquivo` existe?",
        right(
            "Pela descrição, que o programa manda em todo envio.",
            "Ela viaja no campo `tools`. Se você deixar de enviá-la, ele deixa de saber.",
        ),
        wrong(
            "Pelo dicionário que liga os nomes às funções.",
            "Esse dicionário fica no seu programa, e serve para executar o que ele pedir.",
        ),
        wrong(
            "Pela docstring, que o servidor lê no seu código.",
            "O servidor não vê o seu código. Sem o `@tool`, a descrição é você quem escreve.",
        ),
        wrong(
            "Por um cadastro feito uma vez, ao se conectar.",
            "O servidor não guarda cadastro nenhum: cada envio leva as descrições de novo.",
        ),
    ),
    Question(
        "quem_tranca_a_pasta",
        "Seu leitor faz `(pasta / nome).read_text()`, e a descrição diz que ele só lê a pasta de "
        "trabalho. O modelo pede `../senhas.txt`, que existe. O que acontece?",
        right(
            "O arquivo é lido, e seu conteúdo vai para o modelo.",
            "`..` sobe uma pasta. A trava tem de estar no código da ferramenta.",
        ),
        wrong(
            "O Python recusa, porque o caminho sai de `pasta`.",
            "`pasta / nome` só junta os pedaços. Onde o caminho termina, ninguém confere.",
        ),
        wrong(
            "O servidor barra o pedido, que contraria a descrição.",
            "A descrição orienta o modelo. Ninguém a usa para barrar pedidos.",
        ),
        wrong(
            "O esquema recusa, porque isso não é um nome de arquivo.",
            "O esquema pede um texto, e isso é um texto. Aqui, aliás, nada valida o esquema.",
        ),
    ),
    Question(
        "quantas_rodadas",
        "O modelo pede três arquivos numa mensagem só. Recebe os três, pede mais um, recebe e "
        "responde. Quantas rodadas foram?",
        right(
            "Três: uma para cada chamada ao modelo.",
            "Ele pediu três, pediu um e respondeu: foram três mensagens dele.",
        ),
        wrong(
            "Duas: uma para cada leva de pedidos.",
            "A resposta final também sai de uma chamada ao modelo, e é a que leva mais texto.",
        ),
        wrong(
            "Quatro: uma para cada arquivo que foi lido.",
            "Vários pedidos cabem numa rodada. O que se conta são as chamadas ao modelo.",
        ),
        wrong(
            "Cinco: os quatro arquivos e a resposta final.",
            "Seria assim se ele pedisse um arquivo por vez. Os três primeiros vieram juntos.",
        ),
    ),
    Question(
        "por_que_limitar_rodadas",
        "Por que o loop precisa de um limite de rodadas?",
        right("O modelo pode pedir ferramentas sem parar.", "Nada o obriga a dar uma resposta."),
        right("Cada rodada gasta tempo e tokens.", "Num serviço pago, cada volta entra na fatura."),
        right("A conversa reenviada cresce a cada volta.", "E o modelo só lê até certo tamanho."),
        wrong(
            "O limite impede uma ferramenta de causar dano.",
            "Uma chamada basta para ler ou apagar o que não devia. Isso pede uma trava.",
        ),
        wrong(
            "O servidor encerra a conversa na quinta rodada.",
            "O servidor nem sabe que há um loop. O cinco é uma escolha sua.",
        ),
    ),
    Question(
        "trocar_para_api_chat",
        "Você passou o agente para o `/api/chat` do Ollama e já ajustou o envio. Agora toda "
        "ferramenta volta com um `TypeError` do `json.loads`. Por quê?",
        right(
            "Ali, `arguments` já chega como dicionário.",
            "`json.loads` espera um texto. Nesse formato, use os argumentos como vieram.",
        ),
        wrong(
            "Ali, `arguments` chega como código Python.",
            "A resposta inteira continua sendo JSON, e nada nela deve ser executado.",
        ),
        wrong(
            "Ali, o próprio Ollama executa as ferramentas.",
            "Nos dois endereços o modelo só pede. Quem executa é o seu programa.",
        ),
        wrong(
            "Ali, o modelo é outro e escreve JSON pior.",
            "O modelo é o mesmo. Muda só o formato em que o servidor entrega a mensagem.",
        ),
    ),
]
