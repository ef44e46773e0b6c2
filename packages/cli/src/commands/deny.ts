import {
  addOperatorFlags,
  asOperator,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import type { Define } from "../program/app.js";

export const define: Define = (command, app) => {
  command
    .argument("<id>", "the approval, from `clawsentry approvals`")
    .option("-m, --message <text>", "what to tell the agent");
  addOperatorFlags(command).action(async (id: string, flags: OperatorFlags & { message?: string }) => {
    const answer = { decision: "deny", by: operatorName(), reason: flags.message } as const;
    await asOperator(operatorConfig(app, flags), (operator) => operator.answer(id.trim(), answer));
    console.log(`Denied ${id}.`);
  });
};
