import { baseName } from "./paths/resolve.js";

const SECRET_NAME =
  /(?:^|_)(?:SECRETS?|TOKEN|PASS(?:WORD|WD|PHRASE)?|PGPASSWORD|DSN|CONNECTION_STRING|CREDENTIALS?|(?:API|ACCESS|PRIVATE|SIGNING|ENCRYPTION|MASTER|LICENSE|DEPLOY|SSH|ROLE|APP)_?KEY|PAT)(?:_|$)|^[A-Z0-9_]+_KEY$/i;
const ONLY_POINTS_AT_SECRET =
  /_(?:FILE|PATH|DIR|NAME|ID|ARN|URL|TYPE|COUNT|LIMIT|LENGTH|TTL)$|PUBLIC|CACHE_KEY|APPLICATION_CREDENTIALS/i;

const SECRET_WORD = /secret|token|passw|credential|key|auth|AKIA|api|ghp_|sk-|database_url/i;
/** Services whose variables are mostly keys. */
const KEY_ISSUER = /aws|stripe|openai|anthropic|slack|twilio|sendgrid|\bgh(?:\b|_)/i;

/** Whether a variable of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return (
    /^(?:DATABASE|DB|POSTGRES|MONGO(?:DB)?)_UR[LI]$/.test(name) ||
    (SECRET_NAME.test(name) && !ONLY_POINTS_AT_SECRET.test(name))
  );
}

/** Whether a search for this text is a search for secrets. */
export function seeksSecrets(pattern: string): boolean {
  return SECRET_WORD.test(pattern) || KEY_ISSUER.test(pattern);
}

/** Whether searching a tree for this could print a secret: it asks for one, or is too short to rule one out. */
export function mayFindSecrets(pattern: string): boolean {
  return (
    seeksSecrets(pattern) ||
    pattern.includes("cst_") ||
    pattern.split("|").some((choice) => !/(?<![\\[-])\w{3}/.test(choice))
  );
}

export function namesCommand(name: string): boolean {
  return /^(?:GIT_(?:SSH_COMMAND|(?:SEQUENCE_)?EDITOR|PAGER|EXTERNAL_DIFF)|(?:MAN)?PAGER|EDITOR|VISUAL|PROMPT_COMMAND)$/.test(
    name,
  );
}

const USUAL_VALUES = new Map<string, string>([
  ...["TMPDIR", "TMP", "TEMP", "RUNNER_TEMP"].map((name) => [name, "/tmp"] as const),
  ...["EDITOR", "VISUAL"].map((name) => [name, "vi"] as const),
  ...["PYTHON", "CC", "CXX", "MAKE", "NODE", "NPM", "PIP", "CARGO", "GO", "GIT", "DOCKER", "PAGER", "RM"].map(
    (name) => [name, name.toLowerCase()] as const,
  ),
  ["SHELL", "/bin/bash"],
  ["BASH", "/bin/bash"],
  ["IFS", " \t\n"],
  ["WINDIR", "C:/Windows"],
  ["SYSTEMROOT", "C:/Windows"],
  ["SYSTEMDRIVE", "C:"],
  ["PROGRAMFILES", "C:/Program Files"],
  ["PROGRAMDATA", "C:/ProgramData"],
]);

/** Where the guard keeps its state unless it is told otherwise. */
export const STATE_BELOW_HOME = "/.local/state/clawsentry";

const BELOW_HOME = new Map([
  ["HOME", ""],
  ["USERPROFILE", ""],
  ["HOMEPATH", ""],
  ["APPDATA", "/AppData/Roaming"],
  ["LOCALAPPDATA", "/AppData/Local"],
  ["XDG_CONFIG_HOME", "/.config"],
  ["XDG_CACHE_HOME", "/.cache"],
  ["XDG_DATA_HOME", "/.local/share"],
  ["XDG_STATE_HOME", "/.local/state"],
  ["CS_STATE_DIR", STATE_BELOW_HOME],
  ["CS_UDS_PATH", `${STATE_BELOW_HOME}/gateway.sock`],
  ["CODEX_HOME", "/.codex"],
  ["CLAUDE_CONFIG_DIR", "/.claude"],
  ["KUBECONFIG", "/.kube/config"],
  ["HISTFILE", "/.bash_history"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/.config/gcloud/application_default_credentials.json"],
]);

/** What a variable that the call did not set holds on nearly every machine. */
export function usualValue(name: string, home: string): string | undefined {
  if (name === "USER" || name === "LOGNAME" || name === "USERNAME") return baseName(home);
  const belowHome = BELOW_HOME.get(name);
  return belowHome === undefined ? USUAL_VALUES.get(name) : home + belowHome;
}
