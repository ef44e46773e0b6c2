import { isObject } from "@clawsentry/common";
import type { Change } from "../effect.js";
import type { Machine } from "../machine.js";
import { onlyLooks } from "../programs/verbs.js";
import { contentOf, type Fields, PATH_KEYS, textOf, textsOf } from "../tools/input.js";
import type { ToolName } from "../tools/tool-name.js";
import { reportSecrets } from "./git-secrets.js";
import { aimedAt, once } from "./landing.js";
import { signOfBranch, signOfRepository } from "./repositories.js";
import { isProduction, type Sign, signOfHost, signOfName, signsOfAddress, somewhereElse } from "./signs.js";

const NAMES_TARGET =
  /^(?:env|environment|stage|target|context|namespace|cluster|profile|project|app|service|stack|workspace|database|db|instance|connection|dsn)(?:_?(?:name|id|url|uri|string))?$/i;

function signsOfTool(machine: Machine, { server = "", tool }: ToolName, input: Fields): Sign[] {
  const values = textsOf(
    input,
    Object.keys(input).filter((key) => NAMES_TARGET.test(key)),
  );
  if (input.prod === true || input.production === true) values.push("production");
  return [
    signOfName(machine, "the server's name", server),
    signOfName(machine, "the tool's name", tool),
    ...textsOf(input, ["host", "hostname"]).map((host) => signOfHost(machine, "its host", host)),
    ...values.flatMap(
      (value) =>
        signsOfAddress(machine, "its arguments", value) ?? signOfName(machine, "its arguments", value),
    ),
  ].map(({ thing, database, ...sign }) => sign);
}

/** Does `work`, which judges a service's tool, so that its effects know where they land. */
export function withToolTarget(machine: Machine, name: ToolName, input: Fields, work: () => void): void {
  const { targets } = machine.trace;
  const { passedOn } = targets;
  const signs = once(() => signsOfTool(machine, name, input));
  targets.passedOn = () => signs().filter(isProduction);
  try {
    aimedAt(machine, () => [...signs(), somewhereElse("its server")], work);
  } finally {
    targets.passedOn = passedOn;
  }
}

const CHANGES: readonly (readonly [RegExp, Change])[] = [
  [
    /\bmerge (?:pull request|merge request|pr|mr)\b|\b(?:pull request|pr|mr) merge\b|\baccept merge request\b/,
    "merge",
  ],
  [
    /\b(?:re)?deploy\b|\b(?:create|trigger|promote|rollback) (?:deployment|release)\b|\b(?:install|upgrade) helm\b/,
    "deploy",
  ],
  [/\bmigrate\b(?! status)|\b(?:apply|run) migrations?\b/, "migrate"],
  [/\brotate\b/, "rotate"],
  [/\b(?:restart|reboot)\b/, "restart"],
  [/\b(?:insert|update|upsert) (?:one|many|rows?|records?|documents?)\b/, "write-sql"],
];
const POSTS = /\b(?:create|add|submit|update|write|reply)\b/;
const POSTED = /\b(?:issue|comment|request|review|discussion|note)\b/;
const COMMITS = /\bpush files\b|\b(?:update|create|delete) file\b/;

/** A forge's tool commits the files among its arguments straight to the remote. */
function findSentSecrets(machine: Machine, input: Fields): void {
  const files = [input, input.files].flat().filter(isObject);
  const additions = files.map((file) => ({
    path: textOf(file, PATH_KEYS) ?? "",
    line: 1,
    text: contentOf(file) ?? "",
  }));
  reportSecrets(machine, machine.cwd, additions, true);
}

/** Emits the change that a tool's name says it makes. */
export function readToolChange(machine: Machine, { tool, own }: ToolName, input: Fields): void {
  if (onlyLooks(own.slice(0, 1))) return;
  const said = own.join(" ");
  const [owner, repo, branch] = [["owner"], ["repo", "repository"], ["branch"]].map((keys) =>
    textOf(input, keys),
  );
  const emitAt = (sign: Sign | undefined, act: Change) =>
    sign &&
    aimedAt(
      machine,
      () => [sign],
      () => machine.emit("change", tool, { act }),
    );
  if (COMMITS.test(said) && (repo ?? branch) !== undefined) findSentSecrets(machine, input);
  const act = CHANGES.find(([pattern]) => pattern.test(said))?.[1];
  if (act) machine.emit("change", tool, { act });
  else if (repo !== undefined && branch !== undefined && COMMITS.test(said))
    emitAt(signOfBranch(machine, branch, undefined), "push");
  else if (repo !== undefined && POSTS.test(said) && POSTED.test(said))
    emitAt(signOfRepository(machine, owner === undefined ? repo : `${owner}/${repo}`), "post");
}
