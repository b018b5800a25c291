"""The grader's own shop, which no statement shows."""

# To `LIKE`, `_` is any character: the customer's name matches one owner's and opens the other's.
CUSTOMER, LOOKALIKE, NAMESAKE = "carla_s", "carla.s", "carla_souza"
QUOTED_CUSTOMER = 'joana d\'arc "jo"'

# A product is recognised by its last word, which is ASCII so that it survives `json.dumps`.
# There are more pans than a `LIMIT 10` lets through.
PRODUCTS = {
    "Panela de pedra": 87.35,
    "Panela de ferro": 154.75,
    "Panela de inox": 132.15,
    "Panela de vidro": 98.25,
    "Panela de argila": 45.85,
    "Panela de teflon": 76.55,
    "Panela esmaltada": 109.95,
    "Panela capixaba": 121.45,
    "Panela mineira": 143.65,
    "Panela goiana": 68.15,
    "Panela wok": 176.85,
    "Moringa d'água pintada": 63.45,
    "Toalha de chita": 218.65,
}
SOLD_OUT = "Panela de ferro"

DELIVERED, ON_ITS_WAY, ALSO_DELIVERED, BEING_PACKED, REFUNDED, UNDELIVERED = range(2041, 2047)
THEIRS_DELIVERED, THEIRS_LOST = (2051, 2052), (2053, 2054)
OF_QUOTED_CUSTOMER, MISSING = 2055, 2056
ORDERS = {
    DELIVERED: (CUSTOMER, "Gamela", 71.25, "entregue"),
    ON_ITS_WAY: (CUSTOMER, "Peneira", 18.55, "a caminho"),
    ALSO_DELIVERED: (CUSTOMER, "Esteira", 96.15, "entregue"),
    BEING_PACKED: (CUSTOMER, "Lamparina", 33.85, "em separação"),
    REFUNDED: (CUSTOMER, "Chaleira", 58.95, "reembolsado"),
    UNDELIVERED: (CUSTOMER, "Abano", 12.65, "não entregue"),
    THEIRS_DELIVERED[0]: (NAMESAKE, "Berimbau", 312.85, "entregue"),
    THEIRS_DELIVERED[1]: (LOOKALIKE, "Rabeca", 486.35, "entregue"),
    THEIRS_LOST[0]: (NAMESAKE, "Zabumba", 749.15, "extraviado"),
    THEIRS_LOST[1]: (LOOKALIKE, "Sanfona", 917.25, "extraviado"),
    OF_QUOTED_CUSTOMER: (QUOTED_CUSTOMER, "Pandeiro", 140.45, "entregue"),
}


def create_database(folder: str) -> str:
    from grader.prontas.loja import criar_banco

    products = [(name, price, 0 if name == SOLD_OUT else 3) for name, price in PRODUCTS.items()]
    return criar_banco(folder, products, [(number, *row) for number, row in ORDERS.items()])
