"""/api/v1/. It translates requests for the services that the pages call, and holds no rules."""
