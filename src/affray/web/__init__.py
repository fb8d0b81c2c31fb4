"""The table in the browser. It shows views and passes on text, as the terminal does."""
