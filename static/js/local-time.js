// @ts-check
// Rewrites the dates of the `local_time` filter in the reader's time zone, however they arrive.

/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  datetime: { day: "numeric", month: "short", year: "numeric", ...CLOCK },
  date: { day: "numeric", month: "short", year: "numeric" },
  time: CLOCK,
  weekday: { weekday: "short", day: "numeric", month: "short", ...CLOCK },
  month: { month: "long", year: "numeric" },
};
// The site's English puts the day before the month.
const locale = document.documentElement.lang === "tr" ? "tr" : "en-GB";

class LocalTime extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    if (!time) return;
    const moment = new Date(time.dateTime);
    time.textContent = moment.toLocaleString(locale, STYLES[this.dataset.style ?? "datetime"]);
    time.title = moment.toLocaleString(locale, { ...STYLES.datetime, timeZoneName: "short" });
  }
}

customElements.define("local-time", LocalTime);
