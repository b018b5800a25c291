from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "por_que_o_sql_nao_cabe_no_parametro",
        "Na aula 13, o `?` curou a injeção de SQL. Por que ele não protege `consultar(sql)`?",
        right(
            "Ele protege valores, e aqui o modelo escreve o comando.",
            "O `?` separa o comando, que era seu, dos dados. Agora o comando inteiro vem de fora.",
        ),
        wrong(
            "Ele só funciona em `INSERT` e `UPDATE`, e não num `SELECT`.",
            "Funciona em todos eles, sempre no lugar de um valor.",
        ),
        wrong(
            "Ele protege, desde que você escreva `execute('?', [sql])`.",
            "Isso é um erro de sintaxe: um valor nunca vira comando.",
        ),
        wrong(
            "Ele é dispensável: um modelo não faz injeção.",
            "O modelo escreve o que o convencerem a escrever, como na aula 09.",
        ),
    ),
    Question(
        "o_que_o_modo_de_leitura_deixa",
        "A conexão foi aberta com `mode=ro`, sem autorizador. O que ainda funciona nela?",
        right("`SELECT salario FROM folha`", "É uma leitura, e o modo não distingue tabelas."),
        right("`ATTACH 'outro.db' AS outro`", "O modo vale para um arquivo, e esse é outro."),
        right("`VACUUM INTO 'copia.db'`", "Lê o banco e grava uma cópia inteira em outro arquivo."),
        wrong("`WITH x AS (SELECT 1) DELETE FROM saidas`", "Engana o filtro de texto, e só ele."),
        wrong("`DROP TABLE saidas`", "Isso alteraria o arquivo, e o SQLite recusa."),
    ),
    Question(
        "tabela_fora_do_esquema",
        "Você tirou `folha` do esquema que o modelo lê, e não fez mais nada. Os salários estão a "
        "salvo?",
        right(
            "Não: se ele acertar o nome, a consulta roda.",
            "O nome pode vir de um chute, do usuário ou da `sqlite_master`. Falta a trava.",
        ),
        wrong(
            "Sim: ele só consulta tabelas que já viu.",
            "No começo da aula, ele consultou uma que nem existe.",
        ),
        wrong(
            "Sim: o SQLite recusa o que não está nesse texto.",
            "Esse texto vai para o modelo. O SQLite nem fica sabendo dele.",
        ),
        wrong(
            "Não, mas basta proibir a `folha` nas instruções.",
            "A instrução ajuda o modelo bem-comportado e não segura o enganado.",
        ),
    ),
    Question(
        "limit_nao_e_prazo",
        "`saidas` tem um milhão de linhas. O que segura "
        "`SELECT sum(a.qtd_potes) FROM saidas a, saidas b`, que combina cada uma com todas?",
        right(
            "Um vigia em `set_progress_handler`.",
            "Ele é chamado no meio da conta, e pode interrompê-la.",
        ),
        wrong(
            "Um `LIMIT 1` no fim da consulta.",
            "A resposta já tem uma linha só. O que demora é chegar a ela.",
        ),
        wrong(
            "O `timeout=2` de `sqlite3.connect`.",
            "Esse é o tempo de espera por um banco que outra conexão travou.",
        ),
        wrong(
            "Um autorizador que só aceita leituras.",
            "Ele opina antes de a consulta começar, e essa é uma leitura permitida.",
        ),
    ),
    Question(
        "corte_sem_aviso",
        "A consulta achou 620 linhas, e a ferramenta devolveu as 20 primeiras, sem avisar. Qual é "
        "o maior risco?",
        right(
            "O modelo somar as 20 e dar isso como o total.",
            "Para ele, o resultado é o que chegou. Com o aviso, pode pedir a soma ao banco.",
        ),
        wrong(
            "O modelo ficar esperando as outras 600.",
            "Ele não sabe que elas existem, e uma chamada tem um resultado só.",
        ),
        wrong(
            "As outras 600 virem junto com a próxima consulta.",
            "Elas nem foram lidas, e a próxima consulta abre outra conexão.",
        ),
        wrong(
            "As outras 600 serem cobradas como tokens de entrada.",
            "Só é cobrado o que chega ao modelo.",
        ),
    ),
    Question(
        "sql_que_roda_e_erra",
        "A pergunta era quantos potes saíram, e o modelo usou `COUNT` no lugar de `SUM`. O que "
        "pegaria um engano desses?",
        right(
            "Um placar de perguntas com resposta conhecida.",
            "A consulta é válida, e conta linhas. Só um gabarito, ou quem lê o SQL, percebe.",
        ),
        wrong(
            "Um autorizador com uma lista de ações mais curta.",
            "Ele decide o que pode ser lido, e não conhece a pergunta.",
        ),
        wrong(
            "A mensagem de erro do SQLite, com o esquema.",
            "Não houve erro: o banco respondeu certo à pergunta errada.",
        ),
        wrong(
            "Perguntar de novo, com temperatura zero.",
            "O mais provável é vir a mesma consulta, com o mesmo engano.",
        ),
    ),
]
