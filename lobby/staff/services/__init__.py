"""What staff do. Each action is logged in the transaction that does it, and acts once."""
