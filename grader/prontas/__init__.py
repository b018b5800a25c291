"""Ferramentas prontas, para que nenhuma demonstração dependa de um exercício resolvido."""
