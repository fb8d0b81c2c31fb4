"""The statuses of `effects.toml`: what brings them on, what they change, and getting rid of them."""
