"""One attack's odds under every mix of some values."""
