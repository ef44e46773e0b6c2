import { Argument } from "commander";
import { UsageError } from "../index.js";
import { addOperatorFlags, asOperator, type OperatorFlags, operatorConfig } from "../operator/connect.js";
import { renderGrant } from "../operator/index.js";
import type { Define } from "../program/app.js";
import { visible, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

export const define: Define = (command, app) => {
  command
    .addArgument(new Argument("[action]", "what to do").choices(["list", "revoke"]).default("list"))
    .argument("[id]", "with revoke: the grant to end")
    .option("--json", "print JSON");
  addOperatorFlags(command).action(
    async (action: string, id: string | undefined, flags: OperatorFlags & { json?: boolean }) => {
      if ((action === "revoke") !== Boolean(id?.trim()))
        throw new UsageError("Use `clawsentry grants`, or `clawsentry grants revoke ID`");
      const config = operatorConfig(app, flags);
      if (id) {
        const revoked = await asOperator(config, (operator) => operator.revoke(id.trim()));
        if (!revoked) throw new Error(`There is no grant ${visible(id)}. \`clawsentry grants\` lists them.`);
        return console.log(
          flags.json ? visibleJson(revoked, 2) : visible(`Revoked ${revoked.id}: ${revoked.command}`),
        );
      }
      const grants = await asOperator(config, (operator) => operator.grants());
      if (flags.json) return console.log(visibleJson(grants, 2));
      if (grants.length === 0)
        return console.log("There are no lasting grants. Give one with `clawsentry allow 'COMMAND'`.");
      const look = lookOf(config);
      console.log(grants.map((grant) => renderGrant(grant, look)).join("\n\n"));
    },
  );
};
