"""A month of visit counts, and their export to a spreadsheet."""
