"""It has a folder of its own, so that a game which starts from it does not inherit the editions' `effects.toml`."""
