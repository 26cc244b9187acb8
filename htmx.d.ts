// htmx comes from django-htmx as a global, without its types.
declare const htmx: any;
