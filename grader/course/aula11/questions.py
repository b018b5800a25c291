from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "mcp_erro_inesperado",
        'Uma ferramenta de um `MCPServer` levanta `ValueError("CPF inválido")`. O que acontece no '
        "cliente que fez `call_tool`?",
        right(
            "Chega um resultado com `is_error`, mas sem essa frase.",
            "A frase fica no log do servidor. Para ela viajar, levante `ToolError`.",
        ),
        wrong(
            "Sobe o mesmo `ValueError`, que pede um `try` em volta.",
            "Entre os dois só passam mensagens. A exceção fica no servidor.",
        ),
        wrong(
            "A sessão cai, e é preciso iniciar o servidor de novo.",
            "Na aula, o pedido seguinte foi atendido na mesma sessão, logo depois do erro.",
        ),
        wrong(
            "Chega um resultado com `is_error` e o texto “CPF inválido”.",
            "Era assim no SDK 1. Agora o servidor não envia um texto que pode trazer um segredo.",
        ),
    ),
    Question(
        "mcp_quem_inicia",
        "No transporte stdio, como o servidor começa a rodar?",
        right(
            "O cliente o inicia, rodando o comando que você indicou.",
            "É o que o `Client` faz com `command` e `args`. No fim do bloco, ele o encerra.",
        ),
        wrong(
            "Você o deixa rodando num terminal, e o cliente acha a porta.",
            "No stdio não há porta nem rede: a conversa passa pela entrada e pela saída.",
        ),
        wrong(
            "O modelo o inicia quando precisa de uma das ferramentas.",
            "O modelo só escreve pedidos. E o catálogo tem de ser lido antes de ele ser chamado.",
        ),
        wrong(
            "O cliente importa o arquivo e chama as funções dele.",
            "São dois processos, que só trocam JSON. O servidor nem precisa ser escrito em Python.",
        ),
    ),
    Question(
        "mcp_print_no_servidor",
        'Num servidor stdio, você põe um `print("no ar", flush=True)` logo antes do `.run()`. Para '
        "onde vai esse texto?",
        right(
            "Para o canal em que o cliente espera as respostas em JSON.",
            "Há cliente que reclama e segue, e há cliente que desiste. Use `file=sys.stderr`.",
        ),
        wrong(
            "Para o log, junto com os outros avisos do servidor.",
            "Para lá vai o `stderr`. O SDK só desvia o `print` depois que o `.run()` começa.",
        ),
        wrong(
            "Para o modelo, como mais um bloco do primeiro resultado.",
            "Os blocos vêm do `return`. O texto impresso não faz parte de mensagem nenhuma.",
        ),
        wrong(
            "Para a saída da célula, como qualquer `print` do notebook.",
            "Só na sessão em memória. Em outro processo, a saída está ligada ao cliente.",
        ),
    ),
    Question(
        "mcp_recurso_ou_ferramenta",
        "Seu servidor oferece o regulamento como recurso, e o agente recebeu todas as ferramentas "
        "dele. Quando o modelo lê o regulamento?",
        right(
            "Quando o seu programa o ler e puser na conversa.",
            "Quem pede um recurso é o aplicativo. Para o modelo decidir, ofereça uma ferramenta.",
        ),
        wrong(
            "Logo no início, porque os recursos vão junto com o catálogo.",
            "O catálogo de ferramentas não traz recursos. E listá-los dá só os endereços.",
        ),
        wrong(
            "Quando ele quiser, escrevendo o endereço na resposta.",
            "Seria só um texto. Nada é lido enquanto o seu programa não chama `read_resource`.",
        ),
        wrong(
            "Sempre que uma ferramenta do servidor rodar.",
            "De uma ferramenta volta apenas o resultado dela.",
        ),
    ),
    Question(
        "mcp_caminho_do_pedido",
        "O modelo pede `localizar_livro`, que está num servidor MCP. Como o pedido chega lá?",
        right(
            "O seu programa o recebe e o repassa ao servidor.",
            "O ciclo é o de sempre. Por isso seu programa ainda pode filtrar, recusar ou aprovar.",
        ),
        wrong(
            "O modelo abre uma sessão direto com o servidor.",
            "O modelo não abre conexões: ele escreve um pedido, e seu programa decide o que fazer.",
        ),
        wrong(
            "O servidor acompanha a conversa e vê o pedido.",
            "Ele não recebe a conversa: a chamada leva o nome da ferramenta e os argumentos.",
        ),
        wrong(
            "Só chega se o modelo foi treinado para falar MCP.",
            "Basta saber pedir ferramentas: ele vê nome, descrição e esquema, como sempre.",
        ),
    ),
    Question(
        "mcp_sessao_fechada",
        "Você cria o agente dentro do `async with`, com as ferramentas da ponte, e só faz a "
        "pergunta na célula seguinte. O modelo pede uma ferramenta. E então?",
        right(
            "A chamada falha, porque a sessão já foi fechada.",
            "A ferramenta é um atalho para `call_tool` naquela sessão. Pergunte dentro do bloco.",
        ),
        wrong(
            "Funciona, porque o código foi copiado para o agente.",
            "Só o nome, a descrição e o esquema foram copiados. O código ficou no servidor.",
        ),
        wrong(
            "Funciona, porque a sessão se reabre quando precisa.",
            "Uma sessão fechada não se reabre, e o processo do servidor já foi encerrado.",
        ),
        wrong(
            "Funciona, desde que você use `invoke`, sem `await`.",
            "A sessão continuaria fechada, e essas ferramentas nem aceitam chamada síncrona.",
        ),
    ),
    Question(
        "mcp_servidor_alheio",
        "Você achou um servidor MCP na internet e vai usá-lo por stdio. O que é verdade?",
        right(
            "Ele pode ler os arquivos que você pode ler.",
            "É um programa como outro qualquer, rodando com o seu usuário.",
        ),
        right(
            "As descrições dele podem trazer ordens para o modelo.",
            "Elas entram no pedido ao modelo, assim como os resultados. Leia-as antes de usar.",
        ),
        right(
            "Uma atualização pode pôr ferramentas novas no catálogo.",
            "Sem uma lista de permitidas, elas chegam ao agente sem você saber.",
        ),
        wrong(
            "Por rodar em outro processo, ele fica isolado da sua máquina.",
            "Outro processo tem outra memória, mas o mesmo disco, a mesma rede e o mesmo usuário.",
        ),
        wrong(
            "Filtrar as ferramentas impede que o código dele faça estrago.",
            "O filtro limita o que o modelo pede. O programa do servidor roda de qualquer jeito.",
        ),
    ),
]
