import {
  addOperatorFlags,
  asOperator,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import type { Define } from "../program/app.js";
import { visible } from "../terminal/index.js";

export const define: Define = (command, app) => {
  command.argument("<session>", "the session's id, from `clawsentry approvals` or `clawsentry audit`");
  addOperatorFlags(command).action(async (session: string, flags: OperatorFlags) => {
    const released = await asOperator(operatorConfig(app, flags), (operator) =>
      operator.release(session, operatorName()),
    );
    if (!released)
      throw new Error(`No session named ${visible(session)} is under enforcement or has read an injection.`);
    console.log(`Released ${visible(session)}.`);
  });
};
