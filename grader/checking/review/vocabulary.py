"""What kind of word each word is, in Portuguese and English.

No list here earns a mark by itself. The lists say which words carry no information and which mean
the same; any other word counts as information, so a tool may be about anything.
"""

import re
from functools import lru_cache

from grader.checking.review.words import stem, words

_GRAMMAR = """
a o as os um uma uns umas de do da dos das em no na nos nas num numa por pelo pela pelos pelas para
pra com sem sobre sob entre ate ao aos e ou mas que se nao sim como quando onde qual quais quem cujo
porque pois ja so mais menos muito muita muitos muitas bem tambem entao assim este esta estes estas
esse essa esses essas isto isso aquele aquela aquilo deste desta desse dessa disso neste nesta nesse
nessa ele ela eles elas dele dela seu sua seus suas meu minha eu me voce lo la lhe ser sao foi for
forem seja sejam sera sendo estao estiver tem ter tiver ha houver vai ira pode podem possa deve devem
aqui ali cada todo toda todos todas outro outra outros outras mesmo mesma apenas somente caso atraves
partir acordo tal
the an of in on at to from by with without about into onto over and or but if not yes is are was were
be been being am it its this that these those there here which what who whom whose when whenever
where how why than then so such very more most less also only just you your we our us i my they them
their he she his her can could may might must shall should will would does did done has have had
each every all other another same via up out s t etc eg ie ex well
"""
# Words that fit any tool whatever, so they tell the model nothing about this one.
_FILLER = """
ferramenta tool funcao funcoes function functionality funcionalidade metodo method helper utility
utilitario wrapper assistente assistant agente agent modelo model llm usuario user sistema system
coisa thing stuff algo something anything everything whatever tudo nada nothing alguem someone
algum alguma alguns algumas some any qualquer quaisquer varios diversos various several etc misc
dados dado data informacao informacoes information info infos detalhe detail item conteudo content
entrada input saida output resultado result retorno resposta response valor value parametro parameter
param argumento argument arg args kwargs objeto object string str int float bool dict none tipo type
tarefa task acao acoes action operacao operation processamento processing trabalho work job servico
pedido request solicitacao requisicao pergunta question situacao situation contexto context case
momento vez vezes forma maneira modo jeito way manner uso usage use usar usado usada using used utilize
utilizar utilizado chame chamar chamada call invoke precisar precise preciso need necessario
necessary necessidade required requerido quiser quer queira want wish desejar desejado desired
pedir pede pecam solicitar solicitado perguntar ask achar sempre always nunca never favor please
util uteis useful helpful ajuda ajudar help auxilia serve servir permite allow let able capaz
bom boa good great otimo melhor best better excelente excellent incrivel amazing awesome legal nice
poderoso powerful robusto robust eficiente efficient efficiently eficaz effective effectively rapido
rapidamente fast quick quickly facil facilmente easy easily simples simple simply basico basic
avancado advanced importante important essencial essential versatil versatile flexivel flexible
completo complete comprehensive inteligente smart intelligent moderno modern confiavel reliable
perfeito perfect perfectly ideal qualidade quality solucao solution seamless seamlessly realmente
really super extremamente extremely geral gerais general generico generic comum common
apropriado appropriate appropriately adequado adequadamente suitable proper properly correto
corretamente correct correctly certo right relevante relevant pertinente conveniente convenient
oportuno possivel possible aplicavel applicable esperado expected correspondente corresponding
respectivo relacionado related especifico specific especificado specified determinado certain
fornecido provided given informado recebido passado conforme according accordingly based base
faz fazer faca feito make realiza perform executa execute run roda processa process processado handle
lida trata manage gerencia funciona recebe receive take aceita accept responsavel responsible
descricao description descreva describe docstring exemplo example teste test placeholder todo fixme
tbd foo bar baz bla blah xxx
"""
# A line holds verbs that mean about the same; the first names the group.
_ACTIONS = """
get obtem obter obtenha pega retorna return devolve traz fetch retrieve recupera consulta query \
busca search pesquisa procura find encontra localiza locate look lookup lista list mostra show exibe \
display informa tell diz fornece provide give da read le ler leia load carrega acessa access view \
ver verifica verifique check checa confere busque inspect obtain descobre know saber
create cria add adiciona insere insert cadastra register registra inclui append gera generate build \
monta produz produce
update atualiza altera change modifica modify edita edit set define ajusta adjust substitui replace
delete apaga exclui remove deleta limpa clear erase drop
send envia manda post publica publish notifica notify encaminha forward submit dispara
save salva grava write escreve store armazena guarda
calculate calcula compute computa evaluate avalia resolve solve estima estimate
convert converte transforma transform formata
translate traduz
count conta contar mede measure
sum soma somar
subtract subtrai
multiply multiplica
divide dividir split separa
summarize resume resumir summarise
analyze analisa analyse classifica classify detecta detect identifica identify
extract extrai parse scrape
validate valida verify
compare compara
sort ordena rank
filter filtra seleciona select escolhe choose pick sorteia
schedule agenda book reserva marca
cancel cancela stop encerra close fecha
open abre abrir start inicia launch
download baixa
upload
move mover transfere transfer copia copy renomeia rename
"""
# Names are often English over a Portuguese description: a translation of the name is no news.
_SUBJECTS = """
weather clima meteorologico|forecast previsao|temperature temperatura|city cidade
time hora horario|day dia|year ano|current atual atuais now agora|price preco cotacao quote
stock share|currency moeda|rate taxa|interest juros|compound composto|amount quantia
web internet online|page pagina|site website|url link|news noticia|file arquivo|folder pasta \
directory diretorio|path caminho|document documento doc|text texto|word palavra|sentence frase
length comprimento tamanho size|number numero|name nome|message mensagem mensagens|email mail
customer cliente client|product produto|order|payment pagamento|balance saldo|address endereco
database banco db|table tabela|image imagem imagens|event evento|calendar calendario|note nota
code codigo|project projeto|report relatorio|flight voo|movie filme|song musica|recipe receita
calculator calculadora calculation|math matematica mathematical|expression expressao|unit unidade
location local localizacao|country pais|language idioma|contact contato|history historico
"""

GRAMMAR = frozenset(_GRAMMAR.split())


def _first_of_group(groups: list[str]) -> dict[str, str]:
    return {stem(word): group[0] for group in map(str.split, groups) for word in group}


_FILLER_STEMS = frozenset(map(stem, _FILLER.split()))
_ACTION_OF = _first_of_group(_ACTIONS.splitlines())
_SUBJECT_OF = _first_of_group(re.split(r"[|\n]", _SUBJECTS))
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm abcdefgh poiuytrewq lkjhgfdsa mnbvcxz"
_UNSPEAKABLE = re.compile(r"(.)\1\1|^(.{2,4})\2{2,}$|[bcdfghjklmnpqrstvwxz]{6}|q[b-kmnp-tv-z]")
_LOREM = frozenset(
    words("""lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt
    ut labore et dolore magna aliqua enim minim veniam quis nostrud""")
)


def is_filler(word: str) -> bool:
    return stem(word) in _FILLER_STEMS


def action(word: str) -> str | None:
    """The group of a known verb: "get" for "busca" and for "fetches"."""
    return None if word in GRAMMAR else _ACTION_OF.get(stem(word))


def meaning(word: str) -> str:
    """The same for a word, its inflections and its known synonyms and translations."""
    return _SUBJECT_OF.get(stem(word)) or action(word) or stem(word)


@lru_cache(maxsize=20_000)
def is_gibberish(word: str) -> bool:
    keys_in_a_row = len(word) > 3 and any(word[at : at + 5] in _KEYBOARD for at in (0,))
    return word in _LOREM or keys_in_a_row or bool(len(word) > 3 and _UNSPEAKABLE.search(word))


def subjects(text: str) -> set[str]:
    """The meanings in a text that tell one tool from another, common verbs aside."""
    return {
        meaning(word)
        for word in words(text)
        if len(word) > 1
        and word not in GRAMMAR
        and not (is_filler(word) or action(word) or is_gibberish(word))
    }


def actions(text: str) -> list[str]:
    return [group for word in words(text) if (group := action(word))]
