"""Playing without an account, and keeping it all by signing up."""
