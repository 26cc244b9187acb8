// @ts-check
// Sent before the page has loaded, the form takes the page's place in the history.
document.forms.namedItem("come")?.requestSubmit();
