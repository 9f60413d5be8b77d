"""Characters from D&D Beyond and actors from Foundry. Each reader fills a `Sheet`, which knows 5e."""
