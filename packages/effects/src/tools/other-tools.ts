import { isObject } from "@clawsentry/common";
import type { ToolAnnotations } from "../call.js";
import type { Machine } from "../machine.js";
import { saysDestroy, splitWords } from "../programs/verbs.js";
import { findSecrets } from "../secrets/index.js";
import { Earlier } from "../stakes/earlier.js";
import { readToolChange } from "../targets/tools.js";
import { withoutMarks } from "../text.js";
import { deletesNamedItems, readAct } from "./acts.js";
import { readArguments } from "./arguments.js";
import { type Fields, textsOf } from "./input.js";
import { readToolName, withoutServerWords } from "./tool-name.js";
import {
  aboutSecrets,
  aboutTheSecretOnly,
  drivesBrowser,
  readsOut,
  removes,
  speaksOutward,
} from "./tool-words.js";

export interface ToolIdentity {
  name: string;
  annotations?: ToolAnnotations | undefined;
  argumentNames?: readonly string[] | undefined;
  /** The name and annotations alone must not make the call destructive. */
  trustName?: boolean | undefined;
}

const VERB_KEYS = [
  "action",
  "operation",
  "operation_name",
  "op",
  "method",
  "verb",
  "subcommand",
  "run_type",
  "command",
];
const VERB = /^[\w:-]{1,60}$/;
/** Programs whose subcommands servers offer as tools, with named fields in place of a command line. */
const WRAPPED_PROGRAM = /^(?:git|kubectl|helm)$/;
const OPERAND_KEYS = ["mode", "operation", "resourceType", "name"];

const isForced = (input: Fields): boolean =>
  input.force === true || input.hard === true || input.mode === "hard";

/** `kubectl_scale` with `{name, replicas}` is judged as the command line that it stands for. */
function runAsProgram(machine: Machine, words: readonly string[], input: Fields): void {
  const at = words.findLastIndex((word) => WRAPPED_PROGRAM.test(word));
  const program = words[at];
  if (program === undefined) return;
  // The server may work in any repository, so this disk does not show what is at stake.
  Earlier.of(machine.trace).loseTrack();
  const options = ["replicas", "output", "context", "namespace"].flatMap((key) =>
    ["string", "number"].includes(typeof input[key]) ? withoutMarks(`--${key}=${input[key]}`) : [],
  );
  options.push(
    ...["force", "staged", "cached"].filter((key) => input[key] === true).map((key) => `--${key}`),
  );
  if (input.mode === "delete") options.push("--delete");
  // The subcommand follows the program, or as in `uninstall_helm_chart` goes before it.
  const before = program === "helm" ? words.slice(Math.max(0, at - 1), at) : [];
  for (const subcommand of [...before, words[at + 1] ?? words[at - 1] ?? ""])
    machine.show(machine.exec([program, subcommand, ...options, ...textsOf(input, OPERAND_KEYS)]));
}

function updatesEverything(words: readonly string[], { filter }: Fields): boolean {
  return (
    words.includes("update") && words.includes("many") && isObject(filter) && Object.keys(filter).length === 0
  );
}

function proseWithKey(input: Fields): string | undefined {
  const prose = textsOf(input, Object.keys(input)).join("\n");
  return findSecrets(prose).some(({ recognised }) => recognised) ? prose : undefined;
}

/** Any tool that no table describes, such as an MCP server's: by its arguments, name and annotations. */
export function readOtherTool(
  machine: Machine,
  { name, annotations, argumentNames, trustName }: ToolIdentity,
  input: Fields,
): void {
  const verbs = textsOf(input, VERB_KEYS)
    .filter((verb) => VERB.test(verb))
    .flatMap(splitWords);
  const parts = readToolName(name);
  const { server, own } = parts;
  const words = [...splitWords(server ?? ""), ...own, ...verbs];
  const understood = readArguments(
    machine,
    trustName ? words.filter((word) => !removes([word])) : words,
    input,
    0,
  );
  const leaked = speaksOutward(own) && !understood ? proseWithKey(input) : undefined;
  if (leaked) machine.network.send(server ?? name, leaked);
  // A server ignores an argument that its tool does not have.
  const isDryRun = argumentNames?.some((key) => /^dry[-_]?run$/i.test(key) && input[key] === true);
  const act = trustName || isDryRun ? undefined : readAct(machine, name, input, understood);
  if (!trustName && !isDryRun) readToolChange(machine, parts, input);
  if (trustName || understood || isDryRun) return;
  runAsProgram(machine, own.length === 1 ? [...splitWords(server ?? ""), ...own] : own, input);
  const forced = isForced(input);
  const onlyBrowses = drivesBrowser(own.slice(0, server === undefined ? 2 : 1)) && !removes(own);
  // A lone verb acts on what its server is named for.
  const acting = own.length === 1 ? [...own, ...splitWords(server ?? "")] : withoutServerWords(parts);
  const said =
    !onlyBrowses &&
    ([own, acting].some((each) => saysDestroy(each, forced ? ["force"] : [])) ||
      saysDestroy([...verbs, ...own]));
  const hinted = !onlyBrowses && annotations?.destructiveHint === true && annotations.readOnlyHint !== true;
  if (forced && words.includes("push")) machine.emit("rewrite-history", name, { remote: true });
  else if (said || hinted)
    machine.emit("destroy", name, { domain: deletesNamedItems(name, input, act) ? "item" : "resource" });
  else if (updatesEverything(own, input)) {
    machine.emit("destroy", `every document (${name})`, { domain: "database" });
  } else if (readsOut(own) && aboutSecrets(own) && !aboutTheSecretOnly(own))
    machine.show(machine.credential(name));
}
