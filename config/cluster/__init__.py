"""What only the cluster shape needs. All of it carries on while Redis is away."""
