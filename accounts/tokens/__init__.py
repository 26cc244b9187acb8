"""API tokens: made on the account page, shown once and stored hashed."""
