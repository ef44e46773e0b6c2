import { addOperatorFlags, asOperator, type OperatorFlags, operatorConfig } from "../operator/connect.js";
import { renderApproval } from "../operator/index.js";
import type { Define } from "../program/app.js";
import { visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

export const define: Define = (command, app) => {
  command.option("--json", "print them as JSON");
  addOperatorFlags(command).action(async (flags: OperatorFlags & { json?: boolean }) => {
    const config = operatorConfig(app, flags);
    const approvals = await asOperator(config, (operator) => operator.list());
    if (flags.json) return console.log(visibleJson({ approvals }, 2));
    if (approvals.length === 0) return console.log("Nothing is waiting for an answer.");
    for (const approval of approvals) console.log(`${renderApproval(approval, lookOf(config))}\n`);
    console.log("Answer with `clawsentry approve ID` or `clawsentry deny ID`.");
  });
};
