from grader.checking import Question, right, wrong

QUESTIONS = [
    Question(
        "o_que_o_modelo_ve",
        "Você entrega `get_word_length` a um modelo. O que chega até ele?",
        right("O nome da função.", "É por esse nome que ele pede a chamada."),
        right("O texto da docstring.", "Ela vira a `description`, que o ajuda a escolher."),
        right("Os parâmetros e seus tipos.", "Viram o esquema que ele segue ao montar o pedido."),
        wrong("O código do corpo da função.", "O corpo fica na sua máquina. Só o esquema viaja."),
        wrong("Os comentários com `#`.", "O Python descarta comentários: não chegam ao esquema."),
    ),
    Question(
        "mil_com_ponto",
        'O modelo manda `"1.000"`, querendo dizer mil reais, a um parâmetro `float`. E agora?',
        right(
            "A função recebe 1.0 e roda sem aviso.",
            "Para o Pydantic o ponto é decimal. Por isso vale dizer o formato na descrição.",
        ),
        wrong(
            "A função recebe 1000.0 e roda sem aviso.",
            "O Pydantic não sabe que a conversa é em português: o ponto é sempre decimal.",
        ),
        wrong(
            "O Pydantic recusa, porque veio um texto.",
            'Texto com cara de número é convertido. Recusado seria `"1,5"`, por causa da vírgula.',
        ),
        wrong(
            "A função recebe o texto, sem conversão.",
            "Numa função comum seria assim. Com `@tool`, o tipo anotado é aplicado de verdade.",
        ),
    ),
    Question(
        "args_na_docstring",
        "Sua docstring tem uma seção `Args:`, e você usou `@tool` sem opções. Para onde vai o "
        "texto dessa seção?",
        right(
            "Fica dentro da descrição geral da ferramenta.",
            "O modelo ainda o lê. Para separá-lo por parâmetro, use `parse_docstring=True`.",
        ),
        wrong(
            "Vira a descrição de cada um dos parâmetros.",
            "Isso só acontece com `parse_docstring=True` e uma linha em branco antes de `Args:`.",
        ),
        wrong(
            "É cortado, e o modelo lê só a primeira linha.",
            "Nada é cortado: sem opções, a docstring inteira vira a `description`.",
        ),
        wrong(
            "Vira uma regra que o Pydantic passa a validar.",
            "Descrição é texto para o modelo ler. Quem valida são os tipos.",
        ),
    ),
    Question(
        "por_que_nao_eval",
        "Qual é o maior problema de uma calculadora que faz `eval(expressao)`?",
        right(
            "Ela executa qualquer código que o modelo resolva escrever.",
            "E o que o modelo escreve depende de quem conversa com ele, que pode ser qualquer um.",
        ),
        wrong(
            "Ela erra contas com números grandes ou decimais.",
            "As contas saem certas, e é por isso que o atalho tenta tanta gente.",
        ),
        wrong(
            "O `@tool` não consegue gerar um esquema para ela.",
            "Consegue: um parâmetro de texto. O esquema só não limita o que vem nesse texto.",
        ),
        wrong(
            "Nenhum, se a docstring mandar enviar apenas contas.",
            "A docstring é um pedido, que o modelo pode ignorar. O limite tem de estar no código.",
        ),
    ),
    Question(
        "erro_legivel",
        "Pediram 5 ÷ 0 à sua ferramenta. O que mais ajuda o modelo a responder bem?",
        right(
            "Devolver uma frase dizendo que não se divide por zero.",
            "O resultado volta ao modelo. Com a causa escrita, ele explica ou se corrige.",
        ),
        wrong(
            "Devolver `0`, para manter o tipo numérico do retorno.",
            "O modelo não tem como saber que é um erro, e diria ao usuário que 5 ÷ 0 dá zero.",
        ),
        wrong(
            "Mostrar o erro com `print` e devolver `None`.",
            "O `print` aparece na sua tela. O modelo receberia só um valor vazio, sem explicação.",
        ),
        wrong(
            "Deixar o `ZeroDivisionError` subir, que ele já diz tudo.",
            "Uma exceção sem tratamento interrompe o seu programa, e o modelo nem fica sabendo.",
        ),
    ),
]
