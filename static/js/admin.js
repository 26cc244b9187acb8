// @ts-check
// Tells the server which time zone to show admin's dates in, from the next page on.

const zone = encodeURIComponent(new Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `time_zone=${zone}; path=/admin/; max-age=31536000; samesite=lax`;
