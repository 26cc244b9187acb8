"""The list of tables, its filter, quick match and sitting down."""
