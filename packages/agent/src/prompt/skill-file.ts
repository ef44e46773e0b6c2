import { messageOf } from "@clawsentry/common";
import * as v from "valibot";

const names = v.nullish(
  v.union([
    v.array(v.string()),
    v.pipe(
      v.string(),
      v.transform((name) => [name]),
    ),
  ]),
  [],
);
const flag = v.pipe(
  v.union([v.boolean(), v.string()]),
  v.transform((value) => /^(true|yes|on)$/i.test(String(value))),
);
const options = {
  always: v.nullish(flag),
  requires: v.nullish(v.object({ bins: names, env: names })),
};
const Nested = v.object({ nanobot: v.optional(v.object(options)), openclaw: v.optional(v.object(options)) });
const FrontMatter = v.object({
  name: v.nullish(v.string()),
  description: v.nullish(v.string(), ""),
  ...options,
  // NanoBot and OpenClaw keep the same options under their own names, as a map or as JSON text.
  metadata: v.fallback(v.union([Nested, v.pipe(v.string(), v.parseJson(), Nested)]), {}),
});

export interface SkillFile {
  name?: string;
  description: string;
  always: boolean;
  requires: { bins: string[]; env: string[] };
  body: string;
}

/** People write `description: Use when: ...` unquoted, which YAML takes for a nested map. */
const quoteDescription = (yaml: string) =>
  yaml.replace(
    /^description:[ \t]+([^\s"'|>].*: .*)$/m,
    (_, text: string) => `description: ${JSON.stringify(text)}`,
  );

export async function parseSkillFile(text: string): Promise<SkillFile> {
  const [head = "", yaml = ""] = /^---[ \t]*\n([\s\S]*?)^---[ \t]*$/my.exec(text) ?? [];
  const { parse } = (await import("yaml")).default;
  try {
    const { name, description, metadata, ...own } = v.parse(FrontMatter, parse(quoteDescription(yaml)) ?? {});
    const nested = metadata.nanobot ?? metadata.openclaw;
    return {
      name: name?.trim(),
      description: description.replace(/\s+/g, " ").trim(),
      always: own.always ?? nested?.always ?? false,
      requires: own.requires ?? nested?.requires ?? { bins: [], env: [] },
      body: text.slice(head.length).trim(),
    };
  } catch (error) {
    const place = v.isValiError(error) ? `${v.getDotPath(error.issues[0])}: ` : "";
    throw new Error(`its front matter is wrong (${place}${messageOf(error).split("\n")[0]})`);
  }
}
