"""Reading Traveller characters as generators, spreadsheets and people write them."""
