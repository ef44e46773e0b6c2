import { matchesPattern } from "@clawsentry/effects";
import { checkRuleExamples, defaultRules } from "@clawsentry/engine";
import { toJsonSchema } from "@valibot/to-json-schema";
import { compilePolicy, type Layer } from "./compile.js";
import { exceptionProblem } from "./exceptions.js";
import { type Mistake, readPolicyFile } from "./files.js";
import { parsePolicy } from "./parse.js";
import { type PolicyDocument, policySchema } from "./schema.js";

export { draftPolicy } from "./draft.js";
export { type Change, type RecordedCall, replay } from "./replay.js";

const EXAMPLE_PLACE = { cwd: "/home/dev/project", home: "/home/dev" };

export type Checked =
  { text: string; document: PolicyDocument } | { document?: undefined; mistakes: Mistake[] };

/** For editors. What JSON Schema cannot say, such as which keys go together, only `checkPolicy` finds. */
export function policyJsonSchema(): object {
  return { ...toJsonSchema(policySchema, { errorMode: "ignore" }), title: "ClawSentry policy" };
}

/** Validates a policy, and runs its rules' examples. `outer` are the files whose rules it may make exceptions to. */
export async function checkPolicy(text: string, outer: readonly Layer[] = []): Promise<Checked> {
  const parsed = parsePolicy(text);
  if (!parsed.document) return parsed;
  const { document, mistakeAt } = parsed;
  const mistakes: Mistake[] = [];
  const ids = new Set(
    [...defaultRules, ...outer.flatMap((layer) => layer.document.rules ?? [])].map(({ id }) => id),
  );
  const policy = compilePolicy([{ path: "", document, trusted: true }], EXAMPLE_PLACE);

  for (const [index, { id }] of (document.rules ?? []).entries()) {
    if (ids.has(id))
      mistakes.push(mistakeAt(["rules", index, "id"], `is taken: another rule is named ${id}`));
    ids.add(id);
    for (const wrong of await checkRuleExamples(policy.rules?.slice(index, index + 1) ?? [], policy)) {
      const outcome = wrong.expected === "match" ? `is not matched by ${id}` : `is stopped by ${id}`;
      mistakes.push(mistakeAt(["rules", index, "examples", wrong.expected, wrong.index], outcome));
    }
  }
  const inForce = compilePolicy([...outer, { path: "", document, trusted: true }], EXAMPLE_PLACE);
  for (const [index, exception] of (document.exceptions ?? []).entries()) {
    const rule = [...defaultRules, ...(inForce.rules ?? [])].find(({ id }) => id === exception.rule);
    const [key, problem] = rule
      ? ((await exceptionProblem(exception, rule, inForce, EXAMPLE_PLACE)) ?? [])
      : ["rule", "names no rule; see `clawsentry rules`"];
    if (key && problem) mistakes.push(mistakeAt(["exceptions", index, key], problem));
  }
  for (const key of ["members_may_lift", "operators_approve"] as const) {
    for (const [index, pattern] of (document[key] ?? []).entries()) {
      if (![...ids].some((id) => matchesPattern(pattern, id)))
        mistakes.push(mistakeAt([key, index], "names no rule; see `clawsentry rules`"));
    }
  }
  return mistakes.length > 0 ? { mistakes } : { text, document };
}

export async function checkPolicyFile(path: string, outer: readonly Layer[] = []): Promise<Checked> {
  const text = readPolicyFile(path);
  return typeof text === "string" ? checkPolicy(text, outer) : { mistakes: [text] };
}
