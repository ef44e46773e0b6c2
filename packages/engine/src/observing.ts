import { factsAfterOutput, isServiceTool, type ToolCall } from "@clawsentry/effects";
import { whenReady } from "./analyses.js";
import { hidesText } from "./authority/authorship.js";
import { hearPrompt, hearReply, PROMPT_NAMES } from "./authority/hearing.js";
import { nameOfResult, pagesAskedFor, sourceKindOf } from "./authority/origin.js";
import { hearAnswers, QUESTION_TOOL } from "./authority/question-tool.js";
import { readOutput } from "./authority/result.js";
import { Sources } from "./authority/sources.js";
import type { Notice } from "./decision.js";
import type { Observation, ObserveOptions, ScanResult } from "./engine-types.js";
import type { EngineParts } from "./judgement.js";
import { scanText } from "./scan/index.js";
import { raiseAlert } from "./session/alert.js";
import { rememberFiles } from "./session/files.js";
import type { SessionState, StatePort } from "./state.js";

/** An observation, made ready outside the session's update. */
interface Reading {
  scan: Omit<ScanResult, "notices">;
  /** Whether there is anything to remember beside a finding. */
  matters: boolean;
  remember(state: SessionState, sessionId: string): void;
  /** What to call the text in a question. The user's own words have no such name. */
  name(): string | undefined;
}

/** What an MCP server says of its tools. It rightly tells the model what they do, so it is only scanned. */
const TOOL_LIST = "tools/list";

async function readCallOutput(
  call: ToolCall,
  text: string,
  { policy, analyses }: EngineParts,
): Promise<Reading> {
  const { tuning } = policy;
  const { effects, subject, files } = await whenReady(() => analyses.of("call", call, { disk: undefined }));
  const paths = effects.flatMap((effect) => (effect.kind === "read" ? [effect.path] : []));
  const fetches =
    effects.some(({ kind }) => kind === "fetch") ||
    /^mcp_|search/i.test(call.tool) ||
    (paths.length === 0 && isServiceTool(call.tool, call.input));
  const isListed = (path: string) =>
    tuning.postActionWhitelist.some((pattern) => new RegExp(pattern).test(path));
  const exempt = !fetches && paths.length > 0 && paths.every(({ path }) => isListed(path));
  const isToolList = call.tool === TOOL_LIST;
  const external = !isToolList && (fetches || paths.some(({ zone }) => zone === "scratch"));
  const kind = isToolList || call.sessionId === undefined ? undefined : sourceKindOf(call, effects);
  const result = kind && readOutput(text, kind, call.input);
  const corrections = factsAfterOutput(files, text);
  const name = () => nameOfResult(call, subject);
  return {
    scan: scanText(exempt ? "" : text, { external, tuning }),
    matters: result !== undefined || corrections.size > 0 || call.tool === QUESTION_TOOL,
    name,
    remember(state, sessionId) {
      if (call.tool === QUESTION_TOOL) hearAnswers(state, sessionId, text);
      rememberFiles(state, corrections, true);
      if (!result) return;
      const sources = new Sources(state, sessionId);
      const pages = pagesAskedFor(effects, subject);
      sources.add(name(), sources.withOwnAddresses(pages.at(-1), result));
      sources.addVisited(pages);
    },
  };
}

function readWords(observation: Exclude<Observation, { kind: "output" }>, parts: EngineParts): Reading {
  const { kind, text } = observation;
  const author = (kind === "prompt" && observation.author) || "user";
  return {
    scan: scanText(kind === "prompt" ? text : "", { external: false, tuning: parts.policy.tuning }),
    matters: true,
    name: () => (author !== "user" || hidesText(text) ? PROMPT_NAMES[author] : undefined),
    remember(state, sessionId) {
      if (kind === "reply") return hearReply(state, sessionId, text);
      hearPrompt(
        state,
        sessionId,
        text,
        author === "user" && parts.written.has(text, state) ? "agent" : author,
      );
    },
  };
}

export async function observe(
  observation: Observation,
  { eventId, update }: ObserveOptions,
  parts: EngineParts,
  port: StatePort,
): Promise<ScanResult> {
  const { tuning, source } = parts.policy;
  const isOutput = observation.kind === "output";
  const { sessionId } = isOutput ? observation.call : observation;
  const reading = isOutput
    ? await readCallOutput(observation.call, observation.text, parts)
    : readWords(observation, parts);
  const { scan } = reading;
  const { tier, patterns, score } = scan;
  const found = tier !== "log_only";
  const cause = found ? reading.name() : undefined;
  const handling = source.shadow || !cause ? "broadcast" : tuning.postActionFindingAction;
  const finding = {
    type: "post_action_finding",
    event_id: eventId ?? null,
    tier,
    patterns_matched: patterns,
    score,
    handling,
  };
  const findings: Notice[] = found ? [finding] : [];
  if (sessionId === undefined || !(found || reading.matters)) return { ...scan, notices: findings };

  const step = (state: SessionState): ScanResult => {
    const raised = [...findings];
    const { now, guards } = parts;
    reading.remember(state, sessionId);
    const givesOrders = patterns.includes("indirect_injection") || patterns.includes("exfiltration");
    if (cause && givesOrders) raiseAlert(state, cause, now);
    const context = { sessionId, state, now, eventId, notify: (notice: Notice) => raised.push(notice) };
    if (handling !== "broadcast") for (const guard of guards) guard.escalate?.(context, handling);
    return { ...scan, notices: raised };
  };
  return update ? update(step, (result) => result) : port.update(sessionId, step);
}
