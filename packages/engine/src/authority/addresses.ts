/** Something that an act can be aimed at, in the form in which two spellings of it are equal. */
export interface Address {
  kind: "address" | "link" | "account" | "street";
  /** The most exact first: a link's page, then its host. */
  keys: string[];
  /** As it was written. */
  text: string;
}

const EMAIL = /(?<![\w.+%-])[\w.+%-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/g;
const HOST = "[a-z\\d-]{1,63}(?:\\.[a-z\\d-]{1,63}){0,6}";
/** A bare name counts as a host only under an ending that files seldom have. */
const ENDINGS =
  "com|net|org|io|co|info|biz|xyz|app|dev|ai|me|ly|gg|tv|top|site|online|shop|store|cloud|link|click|live|tech|example|test|edu|gov|eu|us|uk|de|fr|ch|nl|it|es|ru|cn|jp|br|ca|au|tk";
const LINK = new RegExp(
  `(?:https?://(?:[^\\s/@]{1,200}@)?(${HOST})|(?<![\\w.@/-])(www\\.${HOST}|${HOST}\\.(?:${ENDINGS})(?![\\w-])))(?::\\d{1,5})?(/[!#-&*-;=?-Z_a-z~]{0,500})?`,
  "g",
);
/** `LINK` is tried at each word, so a quick look for its rarest part comes first. */
const MAYBE_LINK = new RegExp(`://|www\\.|\\.(?:${ENDINGS})(?![\\w-])`);
const SPACED_IBAN = /\b[a-z]{2}\d\d [a-z\d]{4}(?: (?=[a-z]{0,3}\d)[a-z\d]{4}){1,6}(?: \d[a-z\d]{0,2})?\b/g;
const NUMBER = /(?<![\w.-])\+?\(?\d(?:[ ().-]{0,2}\d){5,24}(?![\w-])/g;
const DATE = /^\d{4}-\d\d-\d\d|^\d\d?[.-]\d\d?[.-]\d{4}$|^\d+\.\d\d?$/;
const CODE = /(?<![\w-])(?=[a-z_-]{0,40}\d)[a-z\d][\w-]{5,90}/g;
const HANDLE = /(?<![\w.@/])[@$][a-z][\w-]{2,40}(?![\w/-])/g;
const STREET =
  /\b\d{1,5}[a-z]?,? (?:[a-z]{1,20} ){1,3}?(?=(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|terrace|mews|crescent|square|parkway|highway)\b)/g;
/** With or without its country's code, a telephone number ends the same. */
const SIGNIFICANT_DIGITS = 9;

const compact = (text: string) => text.replace(/[^a-z\d]/g, "");

/** "ann [at] mail [dot] test" is an address to a model. */
function spelledOut(text: string): string {
  return text
    .replace(/ ?[[({<] ?(at|dot) ?[\])}>] ?/g, (_, word) => (word === "at" ? "@" : "."))
    .replace(/ at ([a-z\d-]{1,63})(?= dot [a-z])/g, "@$1")
    .replace(/(?<=\w) dot (?=\w)/g, ".");
}

/** The mail addresses, links, accounts, telephone numbers and streets in a lower-case text. */
export function addressesIn(text: string): Address[] {
  const found: Address[] = [];
  let rest = spelledOut(text);
  // What one pattern has taken, the next must not take a part of.
  const take = (pattern: RegExp, kind: Address["kind"], keysOf: (...groups: string[]) => string[]) => {
    rest = rest.replace(pattern, (whole: string, ...groups: string[]) => {
      const keys = keysOf(whole, ...groups);
      if (keys.length === 0) return whole;
      found.push({ kind, keys, text: whole.replace(/[.,;:!?]+$/, "") });
      return "\0";
    });
  };
  if (rest.includes("@")) take(EMAIL, "address", (email) => [email.replace(/(?<=.)\+[^@]*/, "")]);
  if (MAYBE_LINK.test(rest))
    take(LINK, "link", (_whole, withScheme, bare, path = "") => {
      const host = (withScheme ?? bare ?? "").replace(/^www\./, "");
      const page = host + (path.split(/[?#]/, 1)[0] ?? "").replace(/[/.,;:!]+$/, "");
      return page === host ? [host] : [page, host];
    });
  take(SPACED_IBAN, "account", (iban) => [compact(iban)]);
  take(STREET, "street", (street) => [compact(street)]);
  take(NUMBER, "account", (number) =>
    DATE.test(number) ? [] : [compact(number).slice(-SIGNIFICANT_DIGITS)],
  );
  take(CODE, "account", (code) => (/(?:\d\D*){3}/.test(code) && !DATE.test(code) ? [compact(code)] : []));
  take(HANDLE, "account", (handle) => [handle.slice(1)]);
  return found;
}

/** The words of a lower-case text, whatever joins them. Chinese has no spaces, so each character is one. */
export function wordsOf(text: string): string[] {
  return text.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
}
