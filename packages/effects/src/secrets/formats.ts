import type { Detector } from "./secret.js";
import { isFiller } from "./values.js";

/** Kind, prefix and body. No body admits white space or a shell operator, so none can cover a command. */
const FORMATS: readonly (readonly [kind: string, prefix: string, body: string])[] = [
  ["aws-access-key", "A[KS]IA", "[A-Z2-7\\d]{16}\\b"],
  ["github-token", "gh[pousr]_", "[A-Za-z\\d]{30,255}"],
  ["github-token", "github_pat_", "\\w{40,255}"],
  ["gitlab-token", "gl(?:pat|rt|dt|ptt)-", "[\\w-]{20,255}"],
  ["anthropic-key", "sk-ant-", "[\\w-]{20,255}"],
  ["openai-key", "sk-", "(?:(?:proj|svcacct|admin|or-v1)-[\\w-]{20,255}|[A-Za-z\\d]{20,255})"],
  ["stripe-key", "[sr]k_(?:live|test)_", "[A-Za-z\\d]{16,255}"],
  ["webhook-secret", "whsec_", "[A-Za-z\\d]{24,255}"],
  ["slack-token", "x(?:ox[abeprs]|app)-", "\\d[A-Za-z\\d-]{16,255}"],
  ["google-key", "AIza", "[\\w-]{35}"],
  ["google-token", "(?:ya29\\.|GOCSPX-)", "[\\w-]{24,2048}"],
  ["clawsentry-token", "cst_", "[a-f\\d]{64}"],
  ["npm-token", "npm_", "[A-Za-z\\d]{36}\\b"],
  ["pypi-token", "pypi-Ag", "[\\w-]{50,1024}"],
  ["huggingface-token", "hf_", "[A-Za-z\\d]{34,64}"],
  ["groq-key", "gsk_", "[A-Za-z\\d]{40,64}"],
  ["sendgrid-key", "SG\\.", "[\\w-]{22}\\.[\\w-]{43}"],
  ["digitalocean-token", "do[opr]_v1_", "[a-f\\d]{64}"],
  ["docker-token", "dckr_pat_", "[\\w-]{24,64}"],
  ["vault-token", "hv[sb]\\.", "[\\w-]{24,512}"],
  ["shopify-token", "shp(?:at|ca|pa|ss)_", "[a-fA-F\\d]{32}"],
  ["age-key", "AGE-SECRET-KEY-", "1[A-Z\\d]{58}"],
  ["jwt", "eyJ", "[\\w-]{8,2048}\\.eyJ[\\w-]{8,8192}\\.[\\w-]{16,2048}"],
];

const KEYS = FORMATS.map(([, prefix, body]) => `(${prefix}${body})`).join("|");
/** A key starts a word, or follows an escaped line break in JSON or the `:-` of a shell default. */
const KEY = new RegExp(`(?<=^|[^\\w-]|\\\\[nrt]|:-)(?:${KEYS})`, "g");

export const keyFormats: Detector = {
  hint: FORMATS.map(([, prefix]) => prefix).join("|"),
  exactCase: true,
  find(text, found) {
    for (const match of text.matchAll(KEY)) {
      const format = FORMATS.find((_, index) => match[index + 1] !== undefined);
      if (!format || isFiller(match[0])) continue;
      found.push({
        kind: format[0],
        start: match.index,
        end: match.index + match[0].length,
        recognised: true,
      });
    }
  },
};

/** Services that put the secret in the URL's path. The host stays visible. */
const SECRET_URL =
  /(?:hooks\.slack\.com\/services\/T\w{6,16}\/B\w{6,16}\/|discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/|api\.telegram\.org\/(?:file\/)?bot\d{1,16}:)([\w-]{20,128})/g;

export const secretUrls: Detector = {
  hint: "\\.slack\\.|/webhooks/|\\.telegram\\.",
  find(text, found) {
    for (const { 0: whole, 1: value = "", index } of text.matchAll(SECRET_URL)) {
      const end = index + whole.length;
      if (!isFiller(value))
        found.push({ kind: "url-token", start: end - value.length, end, recognised: true });
    }
  },
};
