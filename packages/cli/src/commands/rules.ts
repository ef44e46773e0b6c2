import { defaultRules } from "@clawsentry/engine";
import { UsageError } from "../index.js";
import { policySource } from "../policy/source.js";
import type { Define } from "../program/app.js";
import { explainRule, ruleTable } from "../rules.js";
import { visible, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

export const define: Define = (command, app) => {
  command
    .argument("[id]", "explain this rule, with its examples")
    .option("--json", "print them as JSON")
    .action((wanted: string | undefined, { json = false }) => {
      const config = app.config();
      const policy = policySource(config).policyFor({ cwd: process.cwd() });
      const rules = [...(policy.rules ?? []), ...defaultRules].filter(({ id }) => !wanted || id === wanted);
      if (rules.length === 0) {
        const hint = "`clawsentry rules` lists them, and `clawsentry policy` checks and tries out your own";
        throw new UsageError(`No rule is named ${wanted}; ${hint}`);
      }
      if (policy.broken) console.error(visible(`A policy file is broken: ${policy.broken}`));
      if (json) return console.log(visibleJson(rules, 2));

      const look = lookOf(config);
      const lines = wanted ? rules.flatMap((rule) => explainRule(look, rule)) : ruleTable(look, rules);
      console.log(lines.join("\n"));
    });
};
