import { resolve, win32 } from "node:path";
import { riskLevelSchema } from "@clawsentry/ahp";
import { callViewSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { failure, json } from "../http/context.js";
import { route } from "../http/route.js";
import type { ServerOptions } from "../options.js";

const ruleSchema = v.object({
  id: v.string(),
  effects: v.array(v.string()),
  verdict: v.picklist(["defer", "block"]),
  risk: riskLevelSchema,
  reason: v.string(),
  safer: v.string(),
  examples: v.object({ match: v.array(v.unknown()), pass: v.array(v.unknown()) }),
});

/** A folder as a person types it: from `~` or `$HOME`, or relative to the gateway's own. */
function folderOf(typed: string, { cwd, home }: ServerOptions): string | undefined {
  const folder = home
    ? typed.trim().replace(/^(?:~|\$HOME|\$\{HOME\})(?=$|[/\\])/, () => home)
    : typed.trim();
  if (win32.isAbsolute(folder)) return folder;
  return cwd && resolve(cwd, folder);
}

export const policyRoutes = [
  route({
    method: "get",
    path: "/ahp/rules",
    summary: "The rules in force",
    needs: "read",
    response: v.object({ rules: v.array(ruleSchema) }),
    handle: (_, { rules }) => json({ rules: rules?.() ?? [] }),
  }),
  route({
    method: "post",
    path: "/ahp/check",
    summary: "Try a command or a call against the rules, recording nothing",
    // It reads the gateway's disk, which an agent on another machine must not probe.
    needs: "operate",
    body: v.object({
      command: v.optional(v.string()),
      tool: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(256)), "bash"),
      input: v.optional(v.unknown()),
      cwd: v.optional(v.string()),
    }),
    response: callViewSchema,
    handle({ body: { command, tool, input, cwd } }, { supervisor, options }) {
      if ((command === undefined) === (input === undefined)) {
        return failure(400, "Give either `command`, or `tool` and `input`");
      }
      return supervisor.preview({
        tool,
        input: input ?? { command },
        cwd: folderOf(cwd ?? "", options),
        home: options.home,
      });
    },
  }),
];
