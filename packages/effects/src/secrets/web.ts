import type { Detector, Secret } from "./secret.js";
import { isFiller, isNoise, looksGenerated, report, valueReader } from "./values.js";

const USER = String.raw`[^\s/:@"'\`;&|<>()]{0,128}`;
const URL_CREDENTIALS = new RegExp(String.raw`://(${USER})(?::([^\s"'\`{}\\]{1,384}))?`, "g");
/** These name no paths with an `@` in them, so the last one ends the password. */
const DATABASE = /(?:sql|postgres|mariadb|mongodb|rediss?|amqps?|smtps?)(?:\+\w+)?$/i;

/** The password at the start of `rest`, which follows a URL's first colon. People seldom escape `/`, `#` or `?`. */
function passwordIn(rest: string, isDatabase: boolean): string | undefined {
  const [beforeQuery = ""] = rest.split(/\?\w+=|:\/\//, 1);
  const authority = /^[^/?#]*(?=@)/.exec(rest)?.[0];
  const isPort = /^\d{0,5}[/?#]/.test(rest);
  const password = isDatabase
    ? (/^.*(?=@)/.exec(beforeQuery)?.[0] ?? authority)
    : (authority ?? (isPort ? undefined : /^[^@]*(?=@)/.exec(beforeQuery)?.[0]));
  const [, ...afterOperators] = password?.split(/[;&|<>()]+/) ?? [];
  const hidesCommand =
    password?.includes("$(") ||
    !afterOperators.every((it) => it.length < 2 || isNoise(it) || /\d.*\d/.test(it));
  return hidesCommand ? /^[^;&|<>()]*(?=@)/.exec(password ?? "")?.[0] : password;
}

export const urlPasswords: Detector = {
  hint: "://[^\\s/@]{1,384}@|://[^\\s/@:]{0,128}:[^\\s@]{1,384}@",
  exactCase: true,
  find(text, found) {
    URL_CREDENTIALS.lastIndex = 0;
    for (let url = URL_CREDENTIALS.exec(text); url; url = URL_CREDENTIALS.exec(text)) {
      const { 1: user = "", 2: rest = "", index } = url;
      const afterUser = index + 3 + user.length;
      URL_CREDENTIALS.lastIndex = afterUser;
      const password = passwordIn(rest, DATABASE.test(text.slice(Math.max(0, index - 32), index)));
      // A token can take the user's place.
      if (
        (password !== undefined || text[afterUser] === "@") &&
        /^\w{20,}$/.test(user) &&
        looksGenerated(user)
      )
        report(found, "url-password", { start: index + 3, end: afterUser, text: user, quoted: false }, 1);
      if (!password) continue;
      // Percent-encoding is no `%VARIABLE%`, and a slash starts no path here.
      const plain = password.replace(/^(?:%[\dA-F]{2}|\/)/, "_");
      const start = afterUser + 1;
      report(found, "url-password", { start, end: start + password.length, text: plain, quoted: false }, 1);
    }
  },
};

const HEADER =
  /\bauthorization(?:\\?["'])?[:=] {0,2}(?:\\?["'])?(?:(?:bearer|basic|token|bot|apikey) )?|\bbearer /gi;

export const headers: Detector = {
  hint: "authorization|bearer ",
  find(text, found) {
    const readValue = valueReader(text);
    for (const { 0: whole, index } of text.matchAll(HEADER)) {
      const value = readValue(index + whole.length);
      const schemed = /^authorization.*[a-z] $/i.test(whole);
      if (schemed || (looksGenerated(value.text) && text[value.end] !== "("))
        report(found, "header", value, 8);
    }
  },
};

const COOKIES = /(?:cookie(?:\\?["'])?(?: ?[:=] {0,2}| )| -b ?)(?:\\?["'])?(?=[\w.-]{1,64}=)/gi;
const COOKIE = /([\w.-]{1,64}=(?:\\?"(?=\w))?)([^\s"'`;&|<>(){}$\\,]{0,4096})(?:\\?"(?=;))?(; ?)?/y;

function findCookies(text: string, from: number, found: Secret[]): number {
  let end = from;
  COOKIE.lastIndex = from;
  for (let cookie = COOKIE.exec(text); cookie; cookie = cookie[3] ? COOKIE.exec(text) : null) {
    const { 1: name = "", 2: value = "", index } = cookie;
    const start = index + name.length;
    end = start + value.length;
    const isSecret = looksGenerated(value) || value.length >= 16 || /sess|sid|auth|token/i.test(name);
    if (isSecret && !/^(?:domain|path|expires)=/i.test(name) && !isFiller(value))
      report(found, "header", { start, end, text: value, quoted: false }, 8);
  }
  return end;
}

export const cookies: Detector = {
  hint: "cookie| -b ?\\S{1,66}=",
  find(text, found) {
    let readTo = 0;
    for (const { 0: whole, index } of text.matchAll(COOKIES))
      if (index >= readTo) readTo = findCookies(text, index + whole.length, found);
  },
};
