import { namesThisMachine } from "@clawsentry/effects";
import { createEngine, type EffectKind, type Exception, type Policy, type Rule } from "@clawsentry/engine";
import type { Place } from "./compile.js";

const ON_PATHS: readonly EffectKind[] = ["read", "write", "delete", "permissions", "discard"];
const ON_HOSTS: readonly EffectKind[] = ["fetch", "send", "change"];
const USE_COMMAND = "name a `command` instead";

type Problem = [key: keyof Exception, message: string];

async function commandProblem(
  command: string,
  rule: Rule,
  policy: Policy,
  place: Place,
): Promise<string | undefined> {
  const rulesUnder = async (exceptions: Exception[]) => {
    const engine = createEngine({ policy: { ...policy, exceptions } });
    return (await engine.evaluate({ tool: "Bash", input: { command }, ...place }, { suppose: "unasked" }))
      .rules;
  };
  const rules = await rulesUnder([]);
  if (!rules.includes(rule.id))
    return `is not stopped by ${rule.id}${rules.length > 0 ? `, but by ${rules.join(", ")}` : ". For a script, name the command in it"}`;
  const isLifted = !(await rulesUnder([{ rule: rule.id, command }])).includes(rule.id);
  return isLifted ? undefined : "has a target that is only known when it runs";
}

/** Why an exception could never match, if so. */
export async function exceptionProblem(
  { path, host, command }: Exception,
  rule: Rule,
  policy: Policy,
  place: Place,
): Promise<Problem | undefined> {
  const actsOn = (kinds: readonly EffectKind[]) => rule.effects.some((kind) => kinds.includes(kind));
  if (command !== undefined) {
    const problem = await commandProblem(command, rule, policy, place);
    return problem ? ["command", problem] : undefined;
  }
  if (path !== undefined && !actsOn(ON_PATHS))
    return ["path", `can match nothing, as ${rule.id} is not about paths; ${USE_COMMAND}`];
  // Any effect has a host when ssh or a container runs it. On this machine, only a server has one.
  const reachesServers = actsOn(ON_HOSTS) || rule.id === "destroy-data";
  if (host !== undefined && !reachesServers && namesThisMachine(host))
    return [
      "host",
      `can match nothing, as what ${rule.id} stops on this machine has no host; ${USE_COMMAND}`,
    ];
  return undefined;
}
