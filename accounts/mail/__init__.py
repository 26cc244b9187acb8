"""Mail waits in the outbox, so that no page waits for the mail server or fails with it."""
