"""What staff do. Each deed is logged in the transaction that does it, and acts once."""
