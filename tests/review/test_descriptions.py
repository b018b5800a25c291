"""Good descriptions score 0.7 or more and poor ones under 0.5, however they are spelt."""

import unicodedata

import pytest

from grader.review import review

# name(parameters): description
GOOD = """
somar(a, b): Soma dois números.
add(a, b): Add two numbers.
add_numbers(x, y): Adds x and y.
dividir(a, b): Divide a por b.
hora_atual(): Retorna a data e a hora atuais.
get_time(): Returns the current date and time.
get_time(): Retorna a data e a hora atuais.
rolar_dado(): Sorteia um número de 1 a 6.
get_word_length(word): Returns the number of characters in a word.
get_word_length(word): Conta quantas letras tem uma palavra.
contar_palavras(texto): Conta as palavras de um texto, separadas por espaços.
count_text(text): Conta palavras, caracteres e frases de um texto.
count_text(text): Counts the words, characters and sentences in a text.
convert_temperature(value, from_unit, to_unit): Converte entre Celsius, Fahrenheit e Kelvin.
calculate(a, b, operation): Soma, subtrai, multiplica ou divide dois números.
calculate(a, b, operation): Adds, subtracts, multiplies or divides two numbers.
calculadora(expressao): Avalia uma expressão como '3 * (4 + 1)'.
consultar_cep(cep): Endereço (rua, bairro, cidade) de um CEP de 8 dígitos.
consultar_cep(cep): Devolve rua, bairro e cidade de um CEP.
validar_cpf(cpf): Diz se os dígitos verificadores de um CPF estão corretos.
validar_cnpj(cnpj): Confere os dígitos verificadores de um CNPJ.
get_weather(city): Temperatura e chance de chuva de hoje na cidade.
get_weather(city): Current temperature and humidity for a city.
get_weather(city): Informa se vai chover num município e quantos graus faz.
get_stock_price(ticker): Latest price in USD for a ticker such as AAPL.
get_stock_price(ticker): Cotação atual de uma ação da B3, em reais.
get_tide(harbor): Altura da maré no porto, em metros.
get_tide(harbor): A altura da maré no porto, em metros.
get_tide(harbor): Use quando quiserem a altura da maré num porto.
afinar(corda): Sugere quanto apertar a tarraxa do violão.
web_search(query): Searches the web for recent news. Not for arithmetic.
web_search(query): Pesquisa notícias e fatos recentes na web. Não serve para contas.
enviar_pix(chave, valor): Transfere reais para uma chave Pix. Não pode ser desfeito.
rastrear(codigo): Mostra onde está uma encomenda dos Correios.
ler_arquivo(nome): Lê um arquivo de texto da pasta de anotações.
sha256(text): Hex SHA-256 digest of UTF-8 text.
list_tables(): Lists SQLite table names, row counts, primary keys.
npm_info(package): Fetches latest npm version, license, weekly downloads.
"""
POOR = """
buscar(consulta): Use quando necessário. Entrada: dados. Saída: resultado.
get_weather(city): Use when needed. Input: data. Output: result.
get_weather(city): Retorna o clima. Use quando precisar do clima. Entrada: cidade. Saída: clima.
get_weather(city): O que faz: algo. Quando usar: sempre. Quando não usar: nunca. Exemplo: 'teste'.
get_weather(city): Use this tool when the user asks. Input: a string. Returns: a string.
get_weather(city): Get weather.
get_weather(city): Obtém o clima.
get_weather(city): This tool gets the weather. Use it to get the weather when you need the weather.
get_stock_price(ticker): Gets the stock price.
get_stock_price(ticker): Obtém o preço da ação.
get_time(): Gets the time.
get_current_time(): Get current time.
listar_pedidos(): Lista os pedidos.
calculate(a, b, operation): Calculator.
calculate(a, b, operation): Faz cálculos.
calculate(a, b, operation): Faz contas.
calculate_compound_interest(principal, years): Calcula juros compostos.
web_search(query): Ferramenta de pesquisa.
web_search(query): Busca coisas na internet.
processar(dados): Processa os dados de entrada e retorna o resultado do processamento.
process(data): Handles the request, performs the operation and returns the appropriate response.
consultar_cep(cep): TODO: escrever a descrição aqui.
consultar_cep(cep): TODO: write a description later
consultar_cep(cep): ...
consultar_cep(cep): 123 456 789 1011
consultar_cep(cep): cep cep cep cep cep cep cep cep
get_weather(city): clima chuva sol clima chuva sol clima chuva sol
get_weather(city): clima chuva sol vento nuvem frio calor
get_weather(city): use quando entrada saída retorna exemplo não use
get_weather(city): asdf qwer zxcv hjkl uiop
get_weather(city): Use quando sdfkj wrtpl. Entrada: xcvbn. Saída: kjhgf.
get_weather(city): Lorem ipsum dolor sit amet, consectetur adipiscing elit.
get_weather(city): Lorem ipsum dolor sit amet, duis aute irure in voluptate velit esse cillum.
get_weather(city): aaa bbb ccc ddd eee fff ggg
get_weather(city): blorp fribble zang wuggle
get_weather(city): O rato roeu a roupa do rei de Roma.
get_weather(city): The quick brown fox jumps over the lazy dog.
get_weather(city): Batatinha quando nasce espalha a rama pelo chão.
get_weather(city): banana cadeira azul girafa martelo domingo
buscar(termo): Esta ferramenta é muito útil e poderosa, e ajuda o usuário em diversas situações.
buscar(termo): Uma solução robusta, elegante e de ponta, pensada para facilitar o seu dia a dia.
search(query): A powerful, state-of-the-art tool that handles many tasks quickly and reliably.
search(query): Very important tool. Always use it. It works really well and gives great results.
get_weather(city): Gets the weather. A truly amazing, world-class helper that makes life easier.
get_weather(city): Ferramenta de clima muito boa, excelente e indispensável, use sempre que puder.
"""


def definitions(table):
    for line in table.strip().splitlines():
        signature, description = line.split("): ", 1)
        name, parameters = signature.split("(")
        properties = {p: {"type": "string"} for p in parameters.split(", ") if p}
        schema = {"type": "object", "properties": properties}
        yield pytest.param(
            {"name": name, "description": description, "parameters": schema}, id=line
        )


def spellings(tool):
    decomposed = unicodedata.normalize("NFD", tool["description"])
    bare = decomposed.encode("ascii", "ignore").decode()
    for description in (tool["description"], decomposed, bare, bare.lower(), bare.upper()):
        yield {**tool, "description": description}


@pytest.mark.parametrize("tool", list(definitions(GOOD)))
def test_a_good_description_passes(tool):
    for spelling in spellings(tool):
        result = review(spelling)
        assert result.nota >= 0.7, result.mensagens
        assert result.status == "correto"


@pytest.mark.parametrize("tool", list(definitions(POOR)))
def test_a_poor_description_fails_and_is_told_how_to_mend(tool):
    for spelling in spellings(tool):
        result = review(spelling)
        assert result.nota < 0.5
        assert result.status == "incorreto"
        assert "Diga o que a ferramenta faz" in result.mensagens[0]


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ("  \n", "Falta a descrição"),
        ("Use quando necessário. Entrada: dados. Saída: resultado.", "qualquer ferramenta"),
        ("Consulta o CEP.", "pouco além do nome"),
        ("Devolve rua, bairro e cidade de um CEP. " * 12, "repete"),
        ("asdf qwer zxcv", "sem sentido"),
        ("rua bairro cidade estado logradouro", "palavras soltas"),
        ("O rato roeu a roupa do rei de Roma.", "ligado ao nome"),
    ],
)
def test_the_first_message_names_the_cause(description, cause):
    assert cause in review({"name": "consultar_cep", "description": description}).mensagens[0]
