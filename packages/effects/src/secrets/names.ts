/** How a secret's name ends. */
export const NAME_ENDING =
  "(?:pass(?:word|wd|phrase)?|pwd|psk|secret|token|key|credentials?|auth|signature|sig|_salt|_pat|_pw)(?:[_-]?(?:base(?:64)?|b64|data|string|value|prod|live|dev|\\d{1,2}))?";

const PASSWORD = /(?:password|passwd|passphrase|(?:^|_)psk|(?:^|_|store|key|require|ssh|db)pass|._pwd?)$/;
const TOKEN =
  /(?:secret|token|credentials?|_auth|masterauth|_salt|_pat|(?:^|_)(?:api|access|secret|private|signing|encryption|master|license|account|client|app|auth|service|role|admin|session|hmac|subscription)_?key)$/;
const NOT_SECRET =
  /(?:^|_)(?:page|next|continuation|cancel(?:lation)?|sync|progress|[be]os|pad|public)_token$/;

/** What a variable, field or option of this name holds, however the name is cased and joined. */
export function secretName(name: string): "password" | "token" | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[.-]/g, "_")
    .toLowerCase()
    .replace(/_?(?:base(?:64)?|b64|data|string|value|prod|live|dev|\d{1,2})$/, "");
  if (PASSWORD.test(words)) return "password";
  return TOKEN.test(words) && !NOT_SECRET.test(words) ? "token" : undefined;
}
