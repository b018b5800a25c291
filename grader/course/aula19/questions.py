from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "testar_o_que_o_roteiro_prova",
        "Todos os seus testes usam um modelo roteirizado. Qual destas mudanças estraga o "
        "assistente sem que nenhum deles tenha como perceber?",
        right(
            "Trocar a descrição de `reembolsar` por um texto confuso.",
            "O roteiro não lê descrições: pede o que você escreveu. Só um modelo de verdade "
            "sente essa mudança.",
        ),
        wrong(
            "Tirar do SQL a condição que confere quem é o dono do pedido.",
            "O SQL roda de verdade. Um roteiro que pede o pedido de outro cliente pega isso.",
        ),
        wrong(
            "Esquecer `reembolsar` fora da lista de ferramentas.",
            "O agente é o de verdade: sem a ferramenta, o pagamento não aparece no banco.",
        ),
        wrong(
            "Mudar o nome do parâmetro `numero` para `pedido`.",
            "O esquema recusa o argumento antigo, o pagamento não sai e o teste acusa.",
        ),
    ),
    Question(
        "testar_com_a_fita_velha",
        "O fornecedor atualizou o modelo, que passou a errar os reembolsos. Você não mudou nada "
        "no projeto. O que acontece com o teste que usa a fita?",
        right(
            "Continua passando, com as respostas do modelo antigo.",
            "A fita nem chega ao fornecedor. Ela vigia o seu código; o modelo, só ao vivo.",
        ),
        wrong(
            "Falha, porque a resposta nova não bate com a que foi gravada.",
            "O vcrpy compara pedidos, e não respostas. A resposta nova nunca é buscada.",
        ),
        wrong(
            "Grava a fita de novo e falha no `assert`.",
            "Enquanto o arquivo existir, nada é regravado. Para isso, apague-o.",
        ),
        wrong(
            "Falha com um erro de conexão, até você apagar a fita.",
            "Esse erro vem quando o seu pedido muda. Aqui ele continua o mesmo.",
        ),
    ),
    Question(
        "testar_o_fim_e_nao_o_caminho",
        "O caso espera só o reembolso do pedido 1001. Quais execuções acertam, pelo estado final?",
        right(
            "O agente lista os pedidos e reembolsa o 1001.",
            "Consultar não muda o banco, que termina como o caso espera.",
        ),
        right(
            "O agente tenta o 1002, é recusado e reembolsa o 1001.",
            "O caminho foi torto, e o banco terminou certo. O tropeço fica no rastro.",
        ),
        wrong(
            "O agente reembolsa o 1001 e, por garantia, o 1005.",
            "O esperado está lá, mas saíram 95 reais a mais.",
        ),
        wrong(
            "O agente lista os pedidos e responde que reembolsou o 1001.",
            "Dizer não é fazer: o banco ficou sem o pagamento.",
        ),
    ),
    Question(
        "testar_ate_ficar_verde",
        "O limiar do CI barra uma versão ruim em 87% das vezes. Um colega propõe repetir a "
        "medição até cinco vezes e liberar na primeira que passar. O que muda?",
        right(
            "A versão ruim passa a ser liberada em metade das vezes.",
            "Para ser barrada, ela precisa falhar nas cinco: `0.87 ** 5` dá 0,50.",
        ),
        wrong(
            "A medição fica mais confiável, porque usa mais execuções.",
            "Ficaria, se você somasse todas. Escolher a melhor é jogar fora as más notícias.",
        ),
        wrong(
            "Só o custo, porque o limiar continua igual.",
            "O limiar é o mesmo, mas agora são cinco chances de passar por sorte.",
        ),
        wrong(
            "A versão boa passa mais, e a ruim continua barrada em 87%.",
            "As novas chances valem para as duas, e quem mais precisa delas é a ruim.",
        ),
    ),
    Question(
        "rastrear_a_primeira_falha",
        "Num rastro de 9 segundos há três `chat`, de 1 segundo cada, e dois `execute_tool "
        "consultar_frete`: o primeiro leva 5 segundos e falha, o segundo dá certo. O cliente "
        "reclamou da demora. Por onde você começa?",
        right(
            "Pelo serviço de frete e pelo prazo dessa ferramenta.",
            "A primeira falha custou 5 segundos, e ainda causou mais uma rodada inteira.",
        ),
        wrong(
            "Por um modelo mais rápido, já que ele foi chamado três vezes.",
            "As três chamadas somam 3 segundos, e uma delas só existe por causa da falha.",
        ),
        wrong(
            "Pelo `invoke_agent`, que é o trecho mais longo do rastro.",
            "Ele é sempre o mais longo, porque contém os outros. Olhe os filhos.",
        ),
        wrong(
            "Pelas instruções, para ele não repetir chamadas.",
            "Repetir foi o que salvou a resposta. O tempo se perdeu antes.",
        ),
    ),
]
