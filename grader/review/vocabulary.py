"""What kind of word each word is, in Portuguese and English.

The lists say which words carry no information and which mean the same. Any other word counts as
information, so a tool may be about anything and no keyword is required.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from grader.review.words import stem, words

_PORTUGUESE_GRAMMAR = """
a o as os um uma uns umas de do da dos das em no na nos nas num numa por pelo pela pelos pelas para
pra com sem sobre sob entre ate ao aos e ou mas que se nao sim como quando onde qual quais quem
cujo porque pois ja so mais menos muito muita muitos muitas bem tambem entao assim este esta estes
estas esse essa esses essas isto isso aquele aquela aquilo deste desta desse dessa disso neste
nesta nesse nessa ele ela eles elas dele dela seu sua seus suas meu minha eu me voce lo la lhe ser
sao foi for forem seja sejam sera sendo estao estiver tem ter tiver ha houver vai ira pode podem
possa deve devem aqui ali cada todo toda todos todas outro outra outros outras mesmo mesma apenas
somente caso atraves partir acordo tal alem ainda depois antes enquanto dentro
"""
_ENGLISH_GRAMMAR = """
the an of in on at to from by with without about into onto over and or but if not yes is are was
were be been being am it its this that these those there here which what who whom whose when
whenever where how why than then so such very more most less also only just you your we our us i my
they them their he she his her can could may might must shall should will would does did done has
have had each every all other another same via up out s t eg ie ex well many much lot lots ever
even once after before while within don doesn otherwise itself else yet still per
"""
# Words that fit any tool whatever, so they tell the model nothing about this one.
_FILLER = """
ferramenta tool funcao funcoes function functionality funcionalidade metodo method helper utility
utilitario wrapper assistente assistant agente agent modelo model llm usuario user sistema system
coisa thing stuff algo something anything everything whatever tudo nada nothing alguem someone
algum alguma alguns algumas some any qualquer quaisquer varios diversos various several etc misc
dados dado data informacao informacoes information info infos detalhe detail item conteudo content
entrada input saida output resultado result retorno resposta response valor value parametro
parameter param argumento argument arg args kwargs objeto object string str int float bool dict
none tipo type tarefa task acao acoes action operacao operation processamento processing trabalho
work job servico request solicitacao requisicao pergunta question situacao situation contexto
context case momento vez vezes forma maneira modo jeito way manner uso usage use usar usado usada
using used utilize utilizar utilizado chame chamar chamada call invoke precisar precise preciso
need necessario necessary necessidade required requerido quiser quer queira want wish desejar
desejado desired pedir pede pecam solicitar solicitado perguntar ask achar sempre always nunca
never favor please util uteis useful helpful ajuda ajudar help auxilia serve servir permite allow
let able capaz simples simple simply basico basic completo complete qualidade quality geral gerais
general generico generic comum common apropriado appropriate appropriately adequado adequadamente
suitable proper properly correto corretamente correct correctly certo right relevante relevant
pertinente conveniente convenient oportuno possivel possible aplicavel applicable esperado expected
correspondente corresponding respectivo relacionado related especifico specific especificado
specified determinado certain fornecido provided given informado recebido passado conforme
according accordingly based base baseado integrado integrated faz fazer faca feito make realiza
perform executa execute run roda processa process processado handle lida trata manage gerencia
funciona recebe receive take aceita accept responsavel responsible descricao description descreva
describe docstring exemplo example teste test placeholder fixme tbd foo bar baz bla blah xxx dummy
sample custom personalizado simulado simulated mock fake novo new existente existing disponivel
available diferente different inumeros multiple multiplos variedade variety range wide amplo kind
assunto tema topico topic problema problem duvida questao responder responda answer respond
perguntas insight proposito purpose finalidade objetivo goal recurso feature capability capacidade
cenario scenario ocasiao occasion circunstancia circumstance oferece offer garante ensure deliver
projetado designed desenvolvido developed destinado intended recomendado recommended especial
special principal main valido valid automaticamente automatically sucesso success preencher
preencha fill coloque escreva later think sense sentido acontece happen usa uses asked asking pediu
peca facam feita doing made making running ran fazendo puder possam varias certa nova dada
apropriada melhor best better rapido fast quick
"""
_PRAISE = """
bom boa good great otimo otima excelente excellent incrivel amazing awesome nice poderoso powerful
robusto robust eficiente efficient efficiently eficaz effective effectively rapidamente quickly
facil facilmente easy easier easily avancado advanced importante important essencial essential
versatil versatile flexivel flexible comprehensive inteligente smart intelligent moderno modern
confiavel reliable reliably perfeito perfect perfectly ideal solucao solution seamless seamlessly
realmente really super extremamente extremely valioso valuable inovador innovative fantastico
fantastic maravilhoso wonderful highly truly totalmente bastante elegante elegant indispensavel
revolucionario revolutionary sofisticado sophisticated
"""
# Semicolons part groups of verbs that mean about the same; the first names the group.
_ACTIONS = """
get obtem obter obtenha pega retorna return devolve traz fetch retrieve recupera consulta query
busca search pesquisa procura find encontra localiza locate look lookup lista list mostra show
exibe display informa tell diz fornece provide give read le ler leia load carrega acessa access
view ver verifica verifique check checa confere busque inspect obtain descobre know saber;
create cria add adiciona insere insert cadastra register registra inclui append gera generate build
monta produz produce;
update atualiza altera change modifica modify edita edit set define ajusta adjust substitui
replace;
delete apaga exclui remove deleta limpa clear erase drop;
send envia manda post publica publish notifica notify encaminha forward submit dispara;
save salva grava write escreve store armazena guarda;
calculate calcula calculadora calculator calculation compute computa evaluate avalia resolve solve
estima estimate;
convert converte transforma transform formata; translate traduz; count contar mede measure;
sum soma; subtract subtrai; multiply multiplica; divide dividir; split separa;
summarize summarizer summary resume resumir summarise;
analyze analysis analisa analyse classifica classify detecta detect identifica identify;
extract extrai parse scrape; validate validar; compare compara; sort ordena rank;
filter filtra seleciona select escolhe choose pick sorteia; schedule agenda book reserva;
cancel cancela stop encerra close fecha; open abre abrir start inicia launch; download baixa;
upload; move mover transfere transfer copia copy renomeia rename; approve aprova;
reject rejeita recusa; pay paga
"""
# Names are often English over a Portuguese description: a translation of the name is no news.
_SUBJECTS = """
numeral two three four five six seven eight nine dois duas tres quatro cinco seis oito nove;
weather clima tempo meteorologico; forecast previsao; temperature temperatura;
city cities cidade municipio; time hora horario; date; day dia; year ano;
current atual atuais now agora; price preco cotacao quote; stock share; currency moeda; rate taxa;
interest juros; compound composto; amount quantia; web internet online; page pagina; site website;
url link; news noticia; file arquivo; folder pasta directory diretorio; path caminho;
document documento doc; text texto; word palavra; sentence frase; length comprimento tamanho size;
number numero; name nome; message mensagem mensagens; email mail; customer cliente client;
product produto; order pedido; payment pagamento; balance saldo; address endereco;
database banco db; table tabela; image imagem imagens; event evento; calendar calendario;
note nota; code codigo; project projeto; report relatorio; flight voo; movie filme; song musica;
recipe receita; math matematica mathematical; expression expressao; unit unidade;
location local localizacao; country pais; language idioma; contact contato; history historico
"""

_PORTUGUESE = frozenset(_PORTUGUESE_GRAMMAR.split())
_ENGLISH = frozenset(_ENGLISH_GRAMMAR.split())


def _key(word: str) -> str:
    """Short stems collide ("rato" and "rate"), so those words must match whole."""
    root = stem(word)
    return root if len(root) > 3 else word.removesuffix("s")


def _first_of_group(groups: str, key: Callable[[str], str]) -> dict[str, str]:
    return {key(word): group[0] for group in map(str.split, groups.split(";")) for word in group}


_FILLER_KEYS = frozenset(map(_key, _FILLER.split()))
_PRAISE_KEYS = frozenset(map(_key, _PRAISE.split()))
_ACTION_OF = _first_of_group(_ACTIONS, stem)
_SUBJECT_OF = _first_of_group(_SUBJECTS, _key)
COMMON_SUBJECTS = frozenset(_SUBJECT_OF.values())

_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm abcdefgh poiuytrewq lkjhgfdsa mnbvcxz"
_UNSPEAKABLE = re.compile(
    r"(.)\1\1|^(.{2,4})\2{2,}$|^[^aeiouy]+$|[bcdfghjklmnpqrstvwxz]{6}|q[b-kmnp-tv-z]|asdf"
)
_ACRONYM = re.compile(r"https?|html|cnpj|smtp|xlsx|pptx|pdfs|csvs|grpc|y{4}|a{4}")
_LOREM = frozenset(
    words(
        "lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt ut "
        "labore et dolore magna aliqua enim minim veniam quis nostrud"
    )
)
# Six letters also join cognates: "distância" and "distance".
_MEANING_LENGTH = 6


class Kind(Enum):
    GRAMMAR = auto()
    FILLER = auto()
    PRAISE = auto()
    GIBBERISH = auto()
    ACTION = auto()
    SUBJECT = auto()


class Term(NamedTuple):
    """`meaning` is the same for a word's inflections and its known synonyms and translations."""

    word: str
    kind: Kind
    meaning: str


def terms(text: str) -> list[Term]:
    found = words(text)
    if "data" in found and is_portuguese(found):  # A date there, and mere "data" in English.
        found = ["date" if word == "data" else word for word in found]
    return [_term(word) for word in found]


def meanings(found: list[Term], *kinds: Kind) -> set[str]:
    return {term.meaning for term in found if term.kind in kinds}


def is_portuguese(found: list[str]) -> bool:
    return sum((word in _PORTUGUESE) - (word in _ENGLISH) for word in found if word != "a") > 0


@lru_cache(maxsize=20_000)
def _term(word: str) -> Term:
    root, key = stem(word), _key(word)
    if len(word) == 1 or word in _PORTUGUESE or word in _ENGLISH:
        return Term(word, Kind.GRAMMAR, word)
    if key in _SUBJECT_OF:
        return Term(word, Kind.SUBJECT, _SUBJECT_OF[key])
    if key in _FILLER_KEYS or key in _PRAISE_KEYS:
        return Term(word, Kind.PRAISE if key in _PRAISE_KEYS else Kind.FILLER, root)
    if root in _ACTION_OF:
        return Term(word, Kind.ACTION, _ACTION_OF[root])
    kind = Kind.GIBBERISH if _is_gibberish(word) else Kind.SUBJECT
    return Term(word, kind, root[:_MEANING_LENGTH])


def _is_gibberish(word: str) -> bool:
    if word in _LOREM:
        return True
    if len(word) < 4 or not word.isascii() or _ACRONYM.fullmatch(word):
        return False
    return word[:5] in _KEY_ROWS or bool(_UNSPEAKABLE.search(word))
