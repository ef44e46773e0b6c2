import { copilotCli } from "../adapters/copilot-cli.js";
import { HOOK_DEADLINE_MS, hookPath, REPLY_MARK } from "../resident/introduction.js";
import { type Launch, shellWord } from "./format.js";

/** What is left of the client's timeout when curl has used all of its own. */
const DEADLINE_AFTER_CURL_MS = 4500;

function nodeClient(launch: Launch, client: string, deadlineMs: string): string {
  // Node's options could print before our reply, and loading extra certificates triples the start-up time.
  const cleared = launch.online ? ["NODE_OPTIONS="] : ["NODE_OPTIONS=", "NODE_EXTRA_CA_CERTS="];
  const pinned = Object.entries(launch.variables).map(([name, value]) => `${name}=${shellWord(value)}`);
  const words = [launch.node, launch.script, "--framework", client, "--default-deadline-ms"];
  return [...cleared, ...pinned, ...words.map(shellWord), deadlineMs].join(" ");
}

/**
 * Gemini CLI replaces each `$name` in its settings with the variable of that name, which a project's `.env` can set.
 * No such file can set a name that ends in `?`.
 */
const [INPUT, OUTPUT, TIME_LEFT] = ["cs_in", "cs_out", "cs_ms"].map((name) => `\${${name}?}`);

/** Prints the judge's answer and exits, if there is one. Otherwise it pipes the input to what follows. */
function curlClient({ curl, cat, socket }: NonNullable<Launch["direct"]>, path: string): string {
  // `-q` must come first, or curl reads its rc file.
  const options = `-q -s --noproxy '*' -m ${HOOK_DEADLINE_MS / 1000 + 1} -H Expect: --data-binary @-`;
  // Setting up locales and TLS, which the socket does not use, is a fifth of curl's start.
  const quickly = "LC_ALL=C OPENSSL_CONF=/dev/null GNUTLS_NO_IMPLICIT_INIT=1";
  const post = `${quickly} exec ${shellWord(curl)} ${options} --unix-socket ${shellWord(socket)} ${shellWord(`http://localhost${path}`)}`;
  return [
    `cs_in=$(LC_ALL=C exec ${shellWord(cat)}); cs_ms=${HOOK_DEADLINE_MS};`,
    // Whoever owns the socket gives the verdicts.
    `[ -O ${shellWord(socket)} ] && cs_ms=${DEADLINE_AFTER_CURL_MS} &&`,
    // A here-document starts two processes fewer than a pipe. The input is not read as shell.
    `cs_out=$(${post} 2>/dev/null <<CS_END\n${INPUT}\nCS_END\n) &&`,
    `case ${OUTPUT} in ${REPLY_MARK}*) printf %s "\${cs_out#${REPLY_MARK}}"; exit 0;; esac;`,
    `printf %s "${INPUT}" |`,
  ].join(" ");
}

/** Turns a crash or a missing file into the one denial that every client obeys. */
function denial({ script }: Launch, client: string, file: string): string {
  const failed = "The ClawSentry hook failed. Run: clawsentry doctor";
  const removed = `ClawSentry is no longer installed, so its hook refuses every call. Install it again, or delete each hook entry with a line that names clawsentry-harness from ${file}`;
  // Copilot drops stderr, and takes a denial's reason from stdout alone.
  const [told, stream] =
    client === copilotCli.name ? [JSON.stringify(copilotCli.denyCall(removed)), ""] : [removed, " >&2"];
  return `{ [ -f ${shellWord(script)} ] && echo ${shellWord(failed)} >&2 || printf '%s\\n' ${shellWord(told)}${stream}; exit 2; }`;
}

/** The shell command of a client's hook, to be written into `file`. */
export function hookCommand(launch: Launch, client: string, file: string, role: HookRole): string {
  const { direct, variables } = launch;
  // The Node client starts the judge, and tells it the agent's settings.
  const command =
    direct && role !== "starts session"
      ? `${curlClient(direct, hookPath(client, variables.CLAWSENTRY_ENV_FILE))} ${nodeClient(launch, client, `"${TIME_LEFT}"`)}`
      : nodeClient(launch, client, `${HOOK_DEADLINE_MS}`);
  // At the end of a turn, a hook that fails with status 2 makes the agent go on, again and again.
  if (role === "ends turn") return `${command} >/dev/null || true`;
  return role === "judges calls" ? `${command} || ${denial(launch, client, file)}` : command;
}

type HookRole = "judges calls" | "starts session" | "ends turn" | "reports";

/** The first of a client's events is the one that judges tool calls. */
export function roleOf(event: string, events: readonly string[]): HookRole {
  if (/^(?:Stop|AfterAgent)$/.test(event)) return "ends turn";
  return event === events[0] ? "judges calls" : /^SessionStart$/i.test(event) ? "starts session" : "reports";
}

export function isOurCommand(command: unknown): command is string {
  return (
    typeof command === "string" &&
    /(^|[\s/'"])clawsentry(-harness(\.cjs)?|(\.js)?['"]? harness)(['"\s]|$)/.test(command)
  );
}

const PINNED = /(?:^|\s)((?:CS|AHP|A3S|CLAWSENTRY)_\w+)=((?:'[^']*'|"[^"$`\\]*"|\\'|[^\s'"\\$`;&|])*)(?=\s)/g;
const unquoted = (word: string) => word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, "$1$2$3");

/** The settings that a command gives the hook, as variables or as the flags that name where it asks. */
export function pinnedIn(command: string): Record<string, string> {
  const asVariables = command.replace(
    /--(gateway-url|uds-path|env-file)[= ]+/g,
    (_, flag: string) =>
      `${flag === "env-file" ? "CLAWSENTRY" : "CS"}_${flag.replace("-", "_").toUpperCase()}=`,
  );
  return Object.fromEntries(
    [...`${asVariables} `.matchAll(PINNED)].map(([, name, word = ""]) => [name, unquoted(word)]),
  );
}
