"""O serviço da loja: o assistente, o login e as rotas."""
