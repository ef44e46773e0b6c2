import * as v from "valibot";

const MAX_ISSUES = 8;

/** Like `v.parse`, with an error that names each mistake by its path. */
export function parseOrExplain<Schema extends v.GenericSchema>(schema: Schema, value: unknown) {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const lines = result.issues.map((issue) => `${v.getDotPath(issue) ?? "the value"}: ${issue.message}`);
  throw new Error(lines.slice(0, MAX_ISSUES).join("; "));
}
