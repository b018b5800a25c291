from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "por_que_errou_a_conta",
        "Por que o modelo errou 234 × 987, e ainda por cima com tanta segurança?",
        right(
            "Ele escolhe dígitos prováveis, e nada confere o resultado.",
            "Um número errado pode ser tão plausível quanto o certo, e sai no mesmo tom.",
        ),
        wrong(
            "Ele usa uma calculadora interna, que arredonda números grandes.",
            "Não há calculadora lá dentro: os dígitos saem como qualquer outro pedaço de texto.",
        ),
        wrong(
            "Ele procurou a conta na internet e caiu numa página errada.",
            "Sem ferramenta, o modelo não consulta nada. Só tem o treinamento e a conversa.",
        ),
        wrong(
            "Faltou pedir, na pergunta, que ele respondesse sem errar.",
            "Pedir a conta passo a passo pode ajudar. Garantia, só com um programa que a execute.",
        ),
    ),
    Question(
        "tres_partes_da_definicao",
        "O que precisa estar na definição de uma ferramenta para o modelo usá-la bem?",
        right("Um nome.", "É o que ele escreve no pedido para dizer qual ferramenta quer."),
        right("Uma descrição.", "É por ela que ele decide se a ferramenta serve para a pergunta."),
        right("O esquema dos parâmetros.", "É o que ele segue para preencher os argumentos."),
        wrong("O código da função.", "O modelo não executa nada, então o código fica com você."),
        wrong(
            "Os dados que ela consulta.",
            "Os dados ficam com você. O modelo só vê o resultado que o seu programa devolver.",
        ),
    ),
    Question(
        "quem_fez_a_busca",
        "O modelo pediu `search_files`, e o seu programa ignorou o pedido. O que acontece?",
        right(
            "Nada: a busca simplesmente não é feita.",
            "O pedido é só um dado. Sem um programa que o atenda, nenhuma função roda.",
        ),
        wrong(
            "O modelo espera um pouco e busca sozinho.",
            "Ele não tem a função nem os arquivos, e parou de trabalhar quando entregou o pedido.",
        ),
        wrong(
            "O `bind_tools` executa a função por você.",
            "`bind_tools` só anexa as definições à pergunta. Nem entregamos a função a ele.",
        ),
        wrong(
            "O resultado já veio pronto dentro do pedido.",
            "O pedido traz o nome e os argumentos. O resultado só existe depois que você executa.",
        ),
    ),
    Question(
        "cliente_ou_servidor",
        "Você liga a busca na web oferecida pelo provedor do modelo. Quem executa a pesquisa?",
        right(
            "Um programa do provedor, quando o modelo pede a busca.",
            "É uma ferramenta de servidor: muda o dono da cozinha, e o modelo continua só pedindo.",
        ),
        wrong(
            "O próprio modelo, que passa a navegar na web.",
            "De fora parece isso, mas ele só escreve o pedido e lê o resultado que lhe entregam.",
        ),
        wrong(
            "O seu programa, como em qualquer ferramenta.",
            "Isso vale para as de cliente. Na de servidor, o resultado já chega pronto até você.",
        ),
        wrong(
            "Ninguém: ele relembra as páginas do treinamento.",
            "A pesquisa acontece de verdade, e por isso traz páginas mais novas que o modelo.",
        ),
    ),
    Question(
        "ferramenta_para_tudo",
        "Seu assistente só resume textos que o usuário cola na conversa. Vale oferecer dez "
        "ferramentas a ele, por garantia?",
        right(
            "Não: elas ocupam espaço e abrem chances de erro.",
            "Nada falta ao modelo nessa tarefa, e cada definição é mais uma opção para descartar.",
        ),
        wrong(
            "Sim: as que ele não pedir não custam coisa alguma.",
            "Todas as definições seguem junto com cada pergunta, sejam usadas ou não.",
        ),
        wrong(
            "Sim: sem ferramenta, ele não lê o texto colado.",
            "O que está na conversa ele já lê. Ferramenta serve para o que está fora dela.",
        ),
        wrong(
            "Não: ele seria obrigado a usar todas as dez.",
            "Oferecer não obriga: ele pode pedir uma, várias ou nenhuma. O problema é outro.",
        ),
    ),
    Question(
        "toolformer_e_react",
        "O que os dois artigos mostraram?",
        right(
            "No ReAct, o modelo alterna pensamento, ação e observação.",
            "Cada resultado observado orienta o passo seguinte. É o ciclo dos agentes.",
        ),
        right(
            "No Toolformer, o modelo aprende no treino quando pedir ajuda.",
            "Ele foi treinado com as chamadas que ele mesmo propôs e que se mostraram úteis.",
        ),
        wrong(
            "No Toolformer, a calculadora é embutida dentro do modelo.",
            "A calculadora continua fora. O que ele aprende é a escrever a chamada na hora certa.",
        ),
        wrong(
            "No ReAct, o modelo executa as ações sem um programa por perto.",
            "Ele escreve a ação como texto. Um programa a executa e devolve a observação.",
        ),
    ),
]
