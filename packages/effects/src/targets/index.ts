import { Invocation } from "../programs/invocation.js";
import { type OptionSyntax, parseArguments, wordsOf } from "../programs/options.js";
import { lookUp } from "../programs/subcommands.js";
import { withoutVersion } from "../programs/table.js";
import { noteChange } from "./changes.js";
import { cloudServices } from "./clouds.js";
import { clusterServices } from "./clusters.js";
import { databaseServices } from "./databases.js";
import { forgeServices } from "./forges.js";
import { gitServices } from "./git.js";
import { hostServices } from "./hosts.js";
import { aimedAt, currentLanding, once } from "./landing.js";
import type { Service } from "./service.js";
import type { Targets } from "./state.js";
import { taskServices, UNLISTED_SERVICE } from "./tasks.js";

let services: ReadonlyMap<string, Service> | undefined;

function serviceNamed(name: string): Service | undefined {
  services ??= new Map(
    [cloudServices, clusterServices, databaseServices, forgeServices, gitServices, hostServices, taskServices]
      .flatMap((group) => group())
      .flatMap((service) => wordsOf(service.names).map((each) => [each, service] as const)),
  );
  return services.get(name) ?? services.get(withoutVersion(name));
}

/** The whole command line, read with the service's options as well. */
function wholeOf(
  leaf: Invocation,
  syntax: OptionSyntax,
  { values = "", envFiles = "" }: Service,
): Invocation {
  const [name = "", ...args] = leaf.words;
  if (name === leaf.name && !values && !envFiles) return leaf;
  const more = [...wordsOf(values), ...wordsOf(envFiles)];
  const parsed = parseArguments(
    args,
    more.length > 0 ? { ...syntax, values: new Set([...syntax.values, ...more]) } : syntax,
  );
  return new Invocation(leaf.machine, name, args, parsed, leaf.stdin, leaf.words);
}

function doDeed(service: Service, run: Invocation, leaf: Invocation, before: Targets["met"]): void {
  const deed = (service.deeds && lookUp(service.deeds, run.parsed.operands)) ?? service.otherwise;
  const change = typeof deed === "function" ? deed(run, leaf) : deed;
  const { testSigns, delegates } = service;
  const kind = change === "test" ? "tests" : "changes";
  if (delegates && run.machine.trace.targets.met[kind] > before[kind]) return;
  if (change === "test" && testSigns)
    aimedAt(
      run.machine,
      () => testSigns(run, leaf),
      () => noteChange(leaf, change),
    );
  else if (change) noteChange(leaf, change);
}

/** Lets a policy's rules see where a program lands. An effect names a host by the policy's pattern, never by its value. */
function showToPolicy({ machine, name }: Invocation): void {
  const landing = currentLanding(machine);
  const started = machine.trace.effects.findLast(({ kind, target }) => kind === "exec" && target === name);
  if (started) started.landing = landing;
  for (const host of landing.hosts ?? []) machine.emit("fetch", host, { host });
}

/** Does `work`, which judges a command, so that its effects know where they land. */
export function withTarget(
  leaf: Invocation,
  syntax: OptionSyntax,
  isListed: boolean,
  work: () => void,
): void {
  const { machine } = leaf;
  const { targets, options } = machine.trace;
  const service = serviceNamed(leaf.words[0] ?? "") ?? (isListed ? undefined : UNLISTED_SERVICE);
  const { outer, here, passedOn, envFiles, met } = targets;
  if (passedOn) targets.outer = [...outer, passedOn];
  targets.here = targets.passedOn = undefined;
  try {
    if (!service) {
      work();
      return;
    }
    const run = wholeOf(leaf, syntax, service);
    const { signs, passesOn } = service;
    // A subcommand that stops at its first operand, as `uv run` does, hides its options from the whole line.
    const { envFiles: fileOptions = "" } = service;
    const loaded = (run.has(fileOptions) ? run : leaf).values(fileOptions);
    if (loaded.length > 0)
      targets.envFiles = [...envFiles, ...loaded.map((path) => machine.files.resolve(path))];
    targets.here = once(() => signs(run, leaf));
    targets.passedOn = passesOn === true ? targets.here : passesOn && once(() => passesOn(run, leaf));
    if (options.hosts) showToPolicy(run);
    work();
    doDeed(service, run, leaf, met);
    if (!here && !passedOn && outer.length === 0) targets.unseen = [];
  } finally {
    Object.assign(targets, { outer, here, passedOn, envFiles });
  }
}
