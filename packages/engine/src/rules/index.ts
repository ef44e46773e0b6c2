import type { Rule } from "../rule.js";
import { ACT_RULES } from "./acts.js";
import { CONTROL_RULES } from "./control.js";
import { DELETING_RULES } from "./deleting.js";
import { OPERATIONS_RULES } from "./operations.js";
import { SECRET_RULES } from "./secrets.js";
import { TARGET_RULES } from "./targets.js";
import { VERSION_CONTROL_RULES } from "./version-control.js";
import { WRITING_RULES } from "./writing.js";

/** The strictest match wins, so their order decides only which of two equals is named first. */
export const defaultRules: readonly Rule[] = [
  ...DELETING_RULES,
  ...WRITING_RULES,
  ...VERSION_CONTROL_RULES,
  ...SECRET_RULES,
  ...ACT_RULES,
  ...CONTROL_RULES,
  ...OPERATIONS_RULES,
  ...TARGET_RULES,
];
