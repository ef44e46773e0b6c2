export { FORMATS, type Format, statistics } from "./formats.js";
export { pagesOf, parseDuration, parseMoment } from "./rows.js";
