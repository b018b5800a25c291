from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "quem_executa_no_agente",
        "Com `create_agent`, onde roda o código de `calculate`?",
        right(
            "No seu programa, tal como no ciclo manual.",
            "O agente é um loop em Python na sua máquina. O modelo continua só pedindo.",
        ),
        wrong(
            "No servidor do modelo, que recebe a função.",
            "O servidor recebe o esquema, nunca o código. Quem executa é o seu programa.",
        ),
        wrong(
            "Num serviço do LangChain, pela internet.",
            "O LangChain é uma biblioteca instalada aqui. Só o pedido ao modelo sai da máquina.",
        ),
        wrong(
            "Em lugar nenhum: o modelo simula a função.",
            "A função roda de verdade, e o resultado dela aparece na mensagem do tipo `tool`.",
        ),
    ),
    Question(
        "erro_devolvido_ao_agente",
        "`calculate` devolve, com `return`, o texto “Erro: não é possível dividir por zero”. O que "
        "o agente faz em seguida?",
        right(
            "Manda o texto ao modelo, como um resultado qualquer.",
            "Para o loop é só um texto. Quem lê a frase e decide o que fazer é o modelo.",
        ),
        wrong(
            "Encerra o ciclo e levanta uma exceção com esse texto.",
            "O ciclo seria interrompido se a ferramenta usasse `raise`. Ela usou `return`.",
        ),
        wrong(
            "Reconhece a palavra “Erro” e repete a mesma chamada.",
            "O loop não interpreta resultados. Se houver outra tentativa, é a pedido do modelo.",
        ),
        wrong(
            "Entrega o texto a você, sem consultar mais o modelo.",
            "Todo resultado volta ao modelo, e é ele quem escreve a resposta final.",
        ),
    ),
    Question(
        "chamadas_na_corrente",
        "O modelo pede uma ferramenta, usa o resultado para pedir outra e então responde. Quantas "
        "vezes ele foi chamado?",
        right(
            "Três: uma para cada pedido e uma para a resposta.",
            "E cada chamada leva a conversa inteira até ali, por isso a última é a maior.",
        ),
        wrong(
            "Uma: o `invoke` do agente é uma chamada só ao modelo.",
            "O `invoke` é um só, mas dentro dele há um loop que chama o modelo a cada rodada.",
        ),
        wrong(
            "Duas: uma para cada ferramenta que foi executada.",
            "Falta a chamada em que ele lê o segundo resultado e escreve a resposta.",
        ),
        wrong(
            "Seis: uma para cada mensagem que há na conversa.",
            "Das seis mensagens, uma é sua e duas são resultados. Só três vêm do modelo.",
        ),
    ),
    Question(
        "agente_sem_limite",
        "Você não configurou limite, e o modelo pede a mesma ferramenta sem parar. O que acontece?",
        right(
            "O agente continua, por alguns milhares de rodadas.",
            "O teto de fábrica é de 9.999 passos. Num serviço pago, você paga cada rodada.",
        ),
        wrong(
            "O agente nota a repetição e encerra o ciclo.",
            "Ele não compara um pedido com o anterior. Repetir pode até ser legítimo.",
        ),
        wrong(
            "O agente desiste depois de cinco rodadas.",
            "Cinco era o `max_rodadas` do loop que você escreveu. Aqui o limite é por sua conta.",
        ),
        wrong(
            "O agente devolve o resultado já guardado.",
            "Não há resultado guardado: a cada pedido, a ferramenta roda de novo.",
        ),
    ),
    Question(
        "o_que_create_agent_faz",
        "O que `create_agent(llm, ferramentas)` faz por você, sem mais nenhuma opção?",
        right("Envia os esquemas ao modelo.", "É o `bind_tools` do ciclo manual."),
        right("Devolve cada resultado com o id do pedido.", "Ele monta as `ToolMessage`."),
        right("Repete até o modelo parar de pedir.", "É o loop da aula 05."),
        wrong(
            "Confere se a resposta final bate com o resultado.",
            "Ninguém confere. O modelo pode copiar errado um número que a ferramenta acertou.",
        ),
        wrong(
            "Lembra a pergunta do `invoke` anterior.",
            "Cada `invoke` começa uma conversa nova. Memória é assunto da aula 10.",
        ),
    ),
]
