"""The privacy page, the terms of use and the contact page."""
