"""The site as an app on a home screen: its manifest, service worker and page for no network."""
