import { NAME_ENDING, secretName } from "./names.js";
import type { Detector } from "./secret.js";
import { looksGenerated, report, valueReader } from "./values.js";

const QUOTE = String.raw`(?:\\?["'])`;
const GAP = String.raw`(?:\s|\\n){0,80}`;
/** What can stand between a name and its value. The first that fits counts. */
const JOINTS = {
  /** `name: X` and then `value: `, in YAML, JSON, XML or options. */
  pair: `${QUOTE}?,?${GAP}(?:--type \\w{1,16} )?(?:${QUOTE}?(?:parameter)?value${QUOTE}? ?[:=] {0,4}|(?:--value|--body|-b)[ =])|</key>${GAP}<string>`,
  /** `key: str = "` and `char key[] = "`. */
  typed: String.raw`(?:\??: ?[\w&][\w.[\]<>|&' ]{0,40}?| string|\[\d{0,4}\]) ?= ?(?=${QUOTE}|\x60)`,
  /** `define('NAME', '` and `["--name", "`. */
  argument: `${QUOTE}, {0,16}(?=${QUOTE})`,
  /** `setApiKey("` and `env.API_KEY || "`. */
  call: String.raw`\((?=${QUOTE})`,
  fallback: String.raw`(?:${QUOTE}[\])])? ?(?:\|\||\?\?|\?:| or) ?(?=${QUOTE})`,
  element: String.raw`>\s{0,80}(?:<!\[CDATA\[)?`,
  sign: String.raw`${QUOTE}?\]?[ \t]{0,16}(?::=|\?=|=>|=|:)[ \t]{0,16}`,
  space: String.raw`[ \t]{1,16}`,
};
type Joint = keyof typeof JOINTS;
const JOINT_NAMES = Object.keys(JOINTS) as Joint[];
const ASSIGNMENT = new RegExp(`(${NAME_ENDING})(?:(${Object.values(JOINTS).join(")|(")}))`, "gi");

const IDENTIFIERS = /^[!_]?[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_#]\w*)+!?$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[[\]]/;
/** What comes before a name whose value follows a mere space: `ENV`, `config set`, a netrc's `login`. */
const SETS =
  /(?:\b(?:ENV|[sS]et[eE]nv|setx|set(?: -[a-zA-Z]{1,4}){0,2}|#define|git config(?: --\w+)?)|\b(?:machine \S+|default)\s+login \S+)\s+(?:\S*[:/])?$/;
const SETS_ITSELF =
  /^(?:aws_\w+|requirepass|masterauth|-(?:src|dest)?(?:store|key)pass|-[pP]assword|-token)$/;

function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 64 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

/** Whether a name and a value that are joined like this belong together, given the text before the name. */
function belong(joint: Joint, name: string, lead: string): boolean {
  if (joint === "space") return SETS_ITSELF.test(name) || SETS.test(lead);
  if (joint === "call") return /(?:^|\.)(?:set|with)[A-Z_][^.]*$/.test(name);
  if (joint === "argument") return /\( ?\\?["']$/.test(lead);
  return joint !== "element" || /<(?:\w+:)?$/.test(lead);
}

/** `NAME=value`, `"name": "value"`, `--name value`, `?name=value`, and the other `JOINTS`. */
export const assignments: Detector = {
  hint: "pass|pwd|psk|secret|token|key|credential|auth|sig(?:nature)?=|_(?:salt|pat|pw)\\b",
  find(text, found) {
    const readValue = valueReader(text);
    let expanded: Set<string | undefined> | undefined;
    for (const match of text.matchAll(ASSIGNMENT)) {
      const { 0: whole, 1: ending = "", index } = match;
      const name = nameBefore(text, index + ending.length);
      const nameStart = index + ending.length - name.length;
      const lead = text.slice(Math.max(0, nameStart - 100), nameStart);
      const joint = JOINT_NAMES.find((_, at) => match[at + 2] !== undefined) ?? "sign";
      const sign = whole.slice(ending.length);
      const option = name.startsWith("--") && !name.startsWith("--no-");
      if (!(option && joint !== "element") && !belong(joint, name, lead)) continue;
      const query = sign === "=" && /[?&]$/.test(lead);
      const holds = query && /(?:^|-)(?:key|sig|signature)$/i.test(name) ? "token" : secretName(name);
      // Test runners print `PASS: name`.
      if (name === "PASS" && sign !== "=") continue;
      const variable = /^[A-Z][A-Z\d_]*$/.test(name);
      if (!holds && !(variable && name.endsWith("_KEY"))) continue;

      const mayBePhrase = holds === "password" || (holds !== undefined && (variable || option));
      const value = readValue(index + whole.length, mayBePhrase);
      const next = text.charAt(value.end);
      if (joint === "element") {
        const [content = ""] =
          /^[^\s<]{0,256}?(?=\s{0,80}<\/|\]\]>)/.exec(text.slice(value.start, value.start + 340)) ?? [];
        if (content) Object.assign(value, { text: content, end: value.start + content.length });
        else if (!/^\s*<\//.test(text.slice(value.end, value.end + 80))) continue;
      } else if (
        value.quoted ? next === " " && !variable : next === "(" || (next === "<" && joint !== "pair")
      )
        continue;
      const generated = value.random || (!value.phrase && looksGenerated(value.text));
      const isCode = joint !== "pair" && joint !== "element" && joint !== "space";
      const literal =
        option ||
        query ||
        !isCode ||
        (variable && (sign === "=" || (joint !== "sign" && joint !== "fallback")));
      if (!literal && !value.quoted) {
        if (IDENTIFIERS.test(value.text) && !/\d[A-Za-z]+\d/.test(value.text)) continue;
        const isYaml = sign === ": " && /(?:^|\n) *$/.test(lead) && /^[a-z]{8,}$/.test(value.text);
        if (!generated && !((variable || isYaml) && holds === "password" && /^[\r\n]?$/.test(next))) continue;
      }
      if (!generated) {
        const isLongOption = option && value.text.length >= 16;
        const isSetting =
          holds && (variable || value.phrase || isLongOption) && literal && /[a-z]/i.test(value.text);
        if (holds !== "password" && !isSetting) continue;
        if (!literal && /pass(?:word|wd)/i.test(value.text)) continue;
        // A plain word that the command goes on to expand may be its program or its target.
        expanded ??= new Set(Array.from(text.matchAll(/\$\{?(\w+)/g), (use) => use[1]));
        if (expanded.has(name)) continue;
      }
      const shortest = holds === "password" ? 4 : holds ? 8 : 20;
      report(found, option ? "option" : "assignment", value, shortest);
    }
  },
};
