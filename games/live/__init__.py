"""The socket side of a table: messages in, partials out."""
