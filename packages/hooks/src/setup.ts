export { findByName } from "./adapters/index.js";
export { checkHooks, checkProxies } from "./doctor/doctor.js";
export type { Checkup, Finding } from "./doctor/finding.js";
export { othersThanA3s, withoutA3s } from "./install/a3s-code.js";
export { CLIENTS, type Client } from "./install/clients.js";
export { trustCodexHooks } from "./install/codex-trust.js";
export { hookCommand } from "./install/command.js";
export { applyChange, describeChange, type FileChange, planChange } from "./install/file-change.js";
export { type Launch, shellWord } from "./install/format.js";
export { MCP_CLIENTS, type McpClient, planProxies } from "./install/mcp-clients.js";
export { linkInOpenClaw } from "./install/openclaw-link.js";
export {
  findProgram,
  forEveryUser,
  installedIn,
  isPresent,
  type Machine,
  planInstall,
  planUninstall,
  userFile,
} from "./install/plan.js";
export { describeService, type Service } from "./install/service.js";
export { steadyNode } from "./install/steady-node.js";
