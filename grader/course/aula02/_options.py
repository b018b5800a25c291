"""What it means when a `Literal` or an `Enum` refuses a value that the statement lists."""

MISSPELT_OPTION = {
    r"type=(literal_error|enum)": (
        "Esse valor é válido, e não está entre as opções do seu tipo. Elas têm de vir com a grafia "
        "do enunciado, cada uma entre as suas próprias aspas."
    )
}
