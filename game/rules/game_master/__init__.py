"""The game master's word, which overrules anything and spends nothing."""
