"""Running the site: the admin, and the reports and blocks that players make."""
