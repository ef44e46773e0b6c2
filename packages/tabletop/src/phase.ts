import type { SessionView } from "@clawsentry/agent";

/** The words in the names of the tools that each phase of a game mostly needs, the most needed first. */
const PHASE_WORDS = {
  lobby: ["create", "character", "campaign", "access", "system", "content", "draft", "roll", "rule"],
  play: [
    "roll",
    "continuity",
    "npc",
    "start",
    "check",
    "event",
    "memory",
    "character",
    "inventory",
    "search",
  ],
  combat: ["dice", "combat", "continuity", "character"],
};
type Phase = keyof typeof PHASE_WORDS;

const REPORTED = /"(?:effective_game_phase|tool_profile|phase)":\s*"(lobby|play|combat)"/;
const STORED = /"game_phase":\s*"(lobby|play|combat)"/;

/** The phase that the newest result tells of. A campaign that has not said is in play. */
function phaseOf({ messages, binding }: SessionView): Phase {
  if (!binding) return "lobby";
  for (const message of messages.toReversed()) {
    if (message.role !== "tool" || message.isError) continue;
    if (message.name.endsWith("_combat_end")) return "play";
    if (message.name.endsWith("_combat_start")) return "combat";
    const [, said] = REPORTED.exec(message.content) ?? STORED.exec(message.content) ?? [];
    if (said) return said as Phase;
  }
  return "play";
}

/** How well a tool's name suits the session's phase, from 0 to 1. */
export function phaseFit(session: SessionView): (nameWords: ReadonlySet<string>) => number {
  const phase = phaseOf(session);
  const wanted = PHASE_WORDS[phase];
  return (words) => {
    if (phase !== "combat" && words.has("combat") && !words.has("start")) return 0;
    const at = wanted.findIndex((word) => words.has(word));
    return at < 0 ? 0 : 1 - at / wanted.length;
  };
}
