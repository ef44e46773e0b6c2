import { secretName } from "./names.js";
import type { Detector, Secret } from "./secret.js";
import { isNoise, looksGenerated, report } from "./values.js";

const QUOTE = String.raw`\\?["']`;
const VALUE = String.raw`([\w!@#%^*+/=.~-]{6,512})`;
const STRING = `${QUOTE}${VALUE}${QUOTE}`;
const OTHER_ARGUMENT = String.raw`[^\s,()]{1,200}, ?`;

/** Each captures a value, and a `name` where that must be a secret's. */
const LAYOUTS = [
  // YAML's value on the next line, and a pair whose name comes second.
  String.raw`(?<![\w.-])(?<name>[\w.-]{3,64}): ?(?:[|>][-+]?)?\r?\n {1,40}${VALUE}(?=\r?\n|$)`,
  String.raw`\bvalue"?: ?["']?${VALUE}(?=["']?,?\s{1,40}"?name"?: ?["']?(?<name>\w{3,64}))(?<=[-{] ?"?value"?: ?["']?\S{6,512})`,
  // Terraform's variable.
  String.raw`\bvariable "(?<name>\w{3,64})" \{[^}]{0,300}?\bdefault {1,16}= ${STRING}`,
  // Go's and JavaScript's raw strings. With no space before it, a backtick would start a command.
  String.raw`(?<![\w.-])(?<name>[\w.-]{3,64})(?: :?=|:) \`${VALUE}\``,
  // Docker's and MongoDB's names for one.
  String.raw`\b(?:auth|pwd)(?:${QUOTE})?: ?${STRING}`,
  // A password that follows the user's name in a call.
  String.raw`(?:\bauth ?= ?|\.auth|\.login|(?:Basic|Digest)Auth|\.getConnection)\((?:${OTHER_ARGUMENT}){1,2}${STRING}\)`,
  // Oracle's `user/password@database`.
  String.raw`\b(?:sqlplus|expdp|impdp)(?: -[A-Za-z]{1,8}){0,3} ["']?\w{1,64}/${VALUE}(?=@[\w/])`,
  // A line of .pgpass.
  String.raw`(?<![^\n"'])[\w.*-]{1,100}:(?:5432|6432):[\w*-]{1,64}:[\w*-]{1,64}:${VALUE}(?=[\r\n"']|$)`,
];
let patterns: RegExp[] | undefined;

function reportAt(found: Secret[], start: number, text: string): void {
  report(found, "assignment", { start, end: start + text.length, text, quoted: false }, 6);
}

/** Values that their place in a file or a call shows to be secret. They must look like no word. */
export const layouts: Detector = {
  hint: '(?:pass(?:word)?|secret|token|key)(?:: ?[|>]?[-+]?\\r?\\n|(?: :?=|:) `)|value"?: |variable "|(?:auth|pwd)\\\\?["\']?: ?\\\\?["\']|auth ?=? ?\\(|\\.login\\(|getconnection\\(|432:|sqlplus |pdp ',
  find(text, found) {
    patterns ??= LAYOUTS.map((source) => new RegExp(source, "gd"));
    for (const pattern of patterns) {
      for (const match of text.matchAll(pattern)) {
        const name = match.groups?.name;
        const at = match[1] === name ? 2 : 1;
        const [value = "", start = 0] = [match[at], match.indices?.[at]?.[0]];
        const isNamed = name === undefined || secretName(name) !== undefined;
        if (isNamed && (isNoise(value) || (value.length >= 8 && looksGenerated(value))))
          reportAt(found, start, value);
      }
    }
  },
};

const DATA = /^(?:data|stringData):\r?\n(?: +\S.*(?:\r?\n|$)){1,256}/gm;
const ENTRY = /^( +[\w.-]{1,253}: +["']?)([\w!@#%^*+/=.~-]+)["']?\r?$/gm;

/** All that a Kubernetes Secret holds is secret, under any name. */
export const kubernetesSecrets: Detector = {
  hint: "kind: Secret",
  exactCase: true,
  find(text, found) {
    let offset = 0;
    for (const document of text.split(/^(?=---)/m)) {
      for (const data of /^kind: Secret\s/m.test(document) ? document.matchAll(DATA) : [])
        for (const { 1: lead = "", 2: value = "", index } of data[0].matchAll(ENTRY))
          reportAt(found, offset + data.index + index + lead.length, value);
      offset += document.length;
    }
  },
};
