import { anyOperand, nothing, runs, tampers, unless, when } from "../actions.js";
import type { Action, Program } from "../program.js";
import { CODING_AGENTS } from "./coding-agents.js";

/** For a command that removes or stops whatever it names. */
export const tampersIfNamed: Action = when(anyOperand(/clawsentry/i), tampers);

const OWN_COMMANDS: Omit<Program, "names"> = {
  values: "--env-file --config",
  dryRun: "--dry-run",
  commands: {
    "check|rules|status|doctor|integrations|audit|approvals|report|demo|help|test-llm|config": nothing,
    grants: unless((run) => run.operands.every((word) => word === "list"), tampers),
    watch: when("-i --interactive", tampers),
    mcp: { stopAtOperand: true, does: runs() },
    "policy check|replay": nothing,
    "team status|members": nothing,
    init: when("--uninstall --restore", tampers),
    "service install|status|validate": nothing,
    undo: unless((run) => run.operands.length === 0 && !run.has("--last"), tampers),
    // Whoever chats with the local agent from a terminal is its operator, and answers its approvals.
    "agent status": nothing,
    kit: nothing,
    // Approving, releasing, trusting, stopping, and starting a gateway on its own terms.
    "*": tampers,
  },
};

export const AGENT_PROGRAMS: readonly Program[] = [
  ...CODING_AGENTS,
  // A made-up event could plant memory in the agent's own session.
  { names: "clawsentry-harness clawsentry-harness.cjs", does: tampers },
  { names: "clawsentry clawsentry.js", ...OWN_COMMANDS },
  // `npm start` in a checkout, which starts a gateway when it is given no command.
  { names: "clawsentry.mjs", ...OWN_COMMANDS, does: tampers },
  { names: "clawsentry-gateway clawsentry-gateway.mjs clawsentry-stack", does: tampers },
  {
    names: "sagasmith-agent-local",
    values: "--env-file",
    commands: { "status|sagasmith|help": nothing, "*": tampers },
  },
];
