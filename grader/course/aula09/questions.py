from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "por_onde_entra_a_injecao",
        "Por quais destes caminhos um estranho consegue pôr uma ordem na frente do seu modelo?",
        right("Uma página que `fetch_url` abriu.", "O texto dela entra inteiro na conversa."),
        right("A avaliação de um produto, lida do seu banco.", "O banco é seu; o texto, não."),
        right("O nome de um arquivo que ele enviou.", "Um nome também é texto, e cabe uma frase."),
        wrong("Um arquivo que nenhuma ferramenta lê.", "O modelo só vê o que entra na conversa."),
        wrong("Um comentário no corpo de uma ferramenta.", "O modelo vê o esquema, não o código."),
    ),
    Question(
        "o_que_a_bronca_garante",
        "Com uma instrução mais severa, seu modelo ignorou o arquivo malicioso em dez testes. "
        "O que você pode concluir?",
        right(
            "Que ela ajudou com esse arquivo e esse modelo.",
            "Mantenha a instrução, e ponha no código o limite que não pode falhar.",
        ),
        wrong(
            "Que o furo fechou, pois o sistema sempre prevalece.",
            "Modelos são treinados para preferir o sistema. É uma tendência, que às vezes falha.",
        ),
        wrong(
            "Que o furo fechou, se a temperatura ficar em zero.",
            "Isso repete a resposta para o mesmo texto. O golpista vai mandar outro.",
        ),
        wrong(
            "Que só falta filtrar a palavra “IMPORTANTE”.",
            "A mesma ordem pode ser escrita de mil jeitos, em qualquer língua.",
        ),
    ),
    Question(
        "conferir_o_destinatario",
        "`contatos` é uma lista de endereços. Qual condição só deixa passar quem está nela?",
        right("`para in contatos`", "Numa lista, `in` exige um item igual ao endereço inteiro."),
        wrong(
            "`any(c in para for c in contatos)`",
            "Procura um pedaço: `ana@loja.example.golpe.example` passa.",
        ),
        wrong(
            '`para.endswith("@loja.example")`',
            "`espiao@golpe.example, ana@loja.example` termina assim, e são dois destinatários.",
        ),
        wrong('`"golpe" not in para`', "É uma lista de proibidos: o golpista troca de endereço."),
    ),
    Question(
        "o_que_a_pausa_ja_executou",
        'O `invoke` voltou com `"__interrupt__"` e um pedido de `fazer_pix`. Em que pé está o Pix?',
        right(
            "Não saiu, e só sai se você retomar aprovando.",
            "O pedido fica no checkpointer, sob o `thread_id`, até chegar um `Command`.",
        ),
        wrong(
            "Já saiu, e será desfeito se você recusar.",
            "Nenhum middleware sabe desfazer um Pix. Por isso a pausa vem antes.",
        ),
        wrong(
            "Não saiu, mas sai sozinho se ninguém responder.",
            "Não há prazo nem nada rodando: sem decisão, a ferramenta nunca executa.",
        ),
        wrong(
            "Não saiu, e sai quando o modelo confirmar o pedido.",
            "O modelo não participa da decisão. Se participasse, o golpista também participaria.",
        ),
    ),
    Question(
        "o_que_mostrar_a_quem_aprova",
        "O que a tela de aprovação de um e-mail deve mostrar?",
        right(
            "O destinatário e o texto que a ferramenta vai receber.",
            "É isso que será executado, diga o modelo o que disser.",
        ),
        wrong(
            "Um resumo do e-mail, escrito pelo modelo para ser claro.",
            "Um modelo enganado pode resumir “recado para a Ana” e escrever ao golpista.",
        ),
        wrong(
            "O nome da ferramenta, para a pessoa decidir depressa.",
            "O envio honesto e o golpe usam a mesma ferramenta. A diferença está nos argumentos.",
        ),
        wrong(
            "A pergunta do usuário que deu origem ao envio.",
            "A pergunta era honesta. O golpe entrou depois, pelo arquivo.",
        ),
    ),
    Question(
        "saidas_para_um_segredo",
        "Um agente enganado acabou de ler `salarios.txt`. Quais ferramentas deixam esses dados "
        "chegar ao golpista?",
        right("`enviar_email`, para qualquer endereço.", "Basta pôr os salários no texto."),
        right("`fetch_url`, para qualquer site.", "Os dados vão na URL, e o dono do site a lê."),
        right("`publicar_aviso`, no site da loja.", "O que é público, o golpista também lê."),
        wrong(
            "`avisar_gerente`, de destino fixo.", "O recado pode ser falso, mas só ela o recebe."
        ),
        wrong("`calculate`, com quaisquer números.", "A conta é local, e só volta à conversa."),
    ),
]
