import { messageOf } from "./values.js";

/** The same for `maxTokens`, `max_tokens` and `Max-Tokens`. */
export const spelling = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");

/** Python writes an unset option as null or "", and accepts snake_case. The keys of `env` and `headers` stay. */
export function tidyKeys(input: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(input)
    .filter(([, value]) => value !== null && value !== "")
    .map(([key, value]) => [key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()), value]);
  return Object.fromEntries(entries);
}

/** The parser's own message may quote the text around the mistake, keys included. */
export function jsonSyntaxProblem(text: string, error: unknown): string {
  const [, what, position] = /^(.*) (?:in|after) JSON at position (\d+)/.exec(messageOf(error)) ?? [];
  if (!position) return `it is not valid JSON: ${messageOf(error).replace(/, (\.\.\.)?".*/s, "")}`;
  return `line ${text.slice(0, Number(position)).split("\n").length}: it is not valid JSON: ${what}`;
}

const SECRET_KEY = /^(delegation|auth_?context)_?secret$/i;

/** Fills in `${NAME}` in every string of a JSON value. An unset variable is an error that names its place. */
export function expandVariables(
  value: unknown,
  env: Readonly<Record<string, string | undefined>>,
  path: readonly string[] = [],
): unknown {
  if (typeof value === "string") {
    return value.replace(/\$\{([A-Za-z_]\w*)\}/g, (_, variable: string) => {
      const found = env[variable];
      if (found === undefined) throw new Error(`${path.join(".")}: the variable ${variable} is not set`);
      // An empty value means "not set", and calls would go unsigned.
      if (found === "" && SECRET_KEY.test(path.at(-1) ?? ""))
        throw new Error(`${path.join(".")}: the variable ${variable} is empty`);
      return found;
    });
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value))
    return value.map((item, index) => expandVariables(item, env, [...path, `${index}`]));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, expandVariables(item, env, [...path, key])]),
  );
}
