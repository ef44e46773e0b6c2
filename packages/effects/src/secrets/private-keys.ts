import type { Detector, Secret } from "./secret.js";

const KEY_HEADER =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[nr]){1,16}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,80}){0,4}(?:\s|\\[nr]){0,80}/g;
const KEY_LINE =
  /(?:\s|\\[nr]){0,80}([A-Za-z\d+/]{1,16384}={0,2})(?=[\r\n"'\\-]| +[A-Za-z\d+/]{40}| -----END|$)/y;

/** Base64 mixes its cases; the name or path of a program, which shares its alphabet, does not. */
function isEncoded(line: string, first: boolean): boolean {
  if (line.length >= 40) return /[A-Z].*[A-Z]/.test(line) && !/^\/+[a-z]+\/+[a-z]+\//.test(line);
  return !first && line.length % 4 === 0 && /[A-Z=]/.test(line);
}

const LONGEST_KEY = 16_384;
const ESCAPE_OR_RUN = /\\[nr]|[A-Za-z\d+/]{4,}={0,2}/g;

/** The lines of a key that code joins from strings, or that a script writes one by one. Returns where they end. */
function findSeparateLines(text: string, from: number, found: Secret[]): number {
  const [body = ""] = text.slice(from, from + LONGEST_KEY).split("-----END", 1);
  for (const { 0: line, index } of body.matchAll(ESCAPE_OR_RUN)) {
    const start = from + index;
    const end = start + line.length;
    const followsLine = start - (found.at(-1)?.end ?? -LONGEST_KEY) < 80;
    const isLast = followsLine && /^(?:["'`]|\\+[nr])/.test(text.slice(end, end + 3));
    if (line.length >= 40 ? isEncoded(line, false) : isLast && isEncoded(line, false))
      found.push({ kind: "private-key", start, end, recognised: true });
  }
  return from + body.length;
}

export const privateKeys: Detector = {
  hint: "-----begin",
  find(text, found) {
    let readTo = 0;
    for (const header of text.matchAll(KEY_HEADER)) {
      const start = header.index + header[0].length;
      let end = start;
      KEY_LINE.lastIndex = start;
      for (let line = KEY_LINE.exec(text); line?.[1]; line = KEY_LINE.exec(text)) {
        if (!isEncoded(line[1], end === start)) break;
        end = KEY_LINE.lastIndex;
        if (line[1].length < 40) break;
      }
      if (end > start) found.push({ kind: "private-key", start, end, recognised: true });
      if (end >= readTo) readTo = findSeparateLines(text, end, found);
    }
  },
};

/** `-----BEGIN` in base64, as a kubeconfig or a Kubernetes secret holds a key. */
const ENCODED_BEGIN = "LS0tLS1CRUdJTi";
const ENCODED_PEM = new RegExp(`${ENCODED_BEGIN}[A-Za-z\\d+/]{50,}={0,2}`, "g");

export const encodedPrivateKeys: Detector = {
  hint: ENCODED_BEGIN,
  exactCase: true,
  find(text, found) {
    for (const { 0: pem, index } of text.matchAll(ENCODED_PEM)) {
      if (atob(pem.slice(0, 64)).includes("PRIVATE KEY"))
        found.push({ kind: "private-key", start: index, end: index + pem.length, recognised: true });
    }
  },
};
