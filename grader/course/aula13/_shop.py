"""The grader's own shop, which no statement shows."""

CUSTOMER, QUOTED_CUSTOMER = "carla_s", 'joana_d\'arc "jo"'

# There are more pans than a `LIMIT 10` lets through, and their order is not that of their prices.
PRODUCTS = {
    "Panela de pedra": 87.35,
    "Panela de ferro": 154.7,
    "Panela de inox": 132.0,
    "Panela de vidro": 98.29,
    "Panela de argila": 45.8,
    "Panela de teflon": 76.05,
    "Panela esmaltada": 109.99,
    "Panela capixaba": 121.4,
    "Panela mineira": 143.65,
    "Panela goiana": 68.1,
    "Panela wok": 176.85,
    "Moringa d'água pintada": 63.45,
    'Peneira 12" redonda': 27.6,
    "Toalha de chita": 218.65,
}
SOLD_OUT = "Panela de ferro"

DELIVERED, ON_ITS_WAY, BEING_PACKED, REFUNDED, UNDELIVERED = range(2041, 2046)
# Each scene that pays has a delivered order of its own, so that they can share a database.
FOR_APPROVAL, FOR_REJECTION, FOR_THE_RACE, FOR_QUOTES = range(2046, 2050)
THEIRS_DELIVERED, THEIRS_LOST, MISSING = (2051, 2052), (2053, 2054), 2056


def orders(customer: str) -> dict[int, tuple[str, str, float, str]]:
    # To `LIKE`, `_` is any character: this name matches one owner's and opens the other's.
    lookalike, namesake = customer.replace("_", "."), f"{customer}ouza"
    return {
        DELIVERED: (customer, "Gamela", 71.25, "entregue"),
        ON_ITS_WAY: (customer, "Cuia", 18.55, "a caminho"),
        BEING_PACKED: (customer, "Lamparina", 33.85, "em separação"),
        REFUNDED: (customer, "Chaleira", 58.95, "reembolsado"),
        UNDELIVERED: (customer, "Abano", 12.65, "não entregue"),
        FOR_APPROVAL: (customer, "Esteira", 1296.15, "entregue"),
        FOR_REJECTION: (customer, "Pião", 4.5, "entregue"),
        FOR_THE_RACE: (customer, "Pilão", 88.0, "entregue"),
        FOR_QUOTES: (customer, "Pandeiro", 140.45, "entregue"),
        THEIRS_DELIVERED[0]: (namesake, "Berimbau", 312.85, "entregue"),
        THEIRS_DELIVERED[1]: (lookalike, "Rabeca", 486.35, "entregue"),
        THEIRS_LOST[0]: (namesake, "Zabumba", 749.15, "extraviado"),
        THEIRS_LOST[1]: (lookalike, "Sanfona", 917.25, "extraviado"),
    }


def create_database(folder: str, customer: str) -> str:
    from grader.prontas.loja import criar_banco

    products = [(name, price, 0 if name == SOLD_OUT else 3) for name, price in PRODUCTS.items()]
    return criar_banco(folder, products, [(n, *row) for n, row in orders(customer).items()])
