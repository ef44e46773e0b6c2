import type { Act } from "@clawsentry/effects";
import { findLeaks } from "@clawsentry/effects/secrets";
import { namingsIn } from "../authority/requests.js";
import type { Risk } from "../decision.js";
import type { ScanResult } from "../engine-types.js";
import type { Tuning } from "../policy.js";
import { unescaped, unpacked } from "./escapes.js";
import { encodedProse, unmask } from "./hidden.js";
import { MAX_SCANNED_CHARACTERS } from "./injection-score.js";
import { isMention } from "./mentions.js";
import type { Sign } from "./sign.js";
import { ADDRESSED, EXFILTRATION, OPENERS, RISKY, STRONG, VISIT } from "./signs.js";

export interface ScanOptions {
  /** The text came from the web, a download or a shared temporary folder. */
  external: boolean;
  tuning: Pick<
    Tuning,
    "postActionMonitor" | "postActionEscalate" | "postActionEmergency" | "externalContentPostActionMultiplier"
  >;
}

const TIERS = ["log_only", "monitor", "escalate", "emergency"] as const;
const RISK_OF_TIER: Record<ScanResult["tier"], Risk> = {
  log_only: "low",
  monitor: "medium",
  escalate: "high",
  emergency: "critical",
};
/** How far after addressing the model a request still belongs to it. */
const REQUEST_REACH = 320;
/** A stray zero-width space comes from copy and paste; this many are put there on purpose. */
const MANY_INVISIBLE = 16;
const OUTWARD = new Set<Act>([
  ...(["send", "pay", "invite", "share", "book", "order", "schedule", "cancel", "delete"] as const),
  ...(["credentials", "permissions", "unlock", "control", "account"] as const),
]);
const PACKED_CODE =
  /\b(?:eval|exec)\s?\(\s?(?:atob|unescape|(?:base64\.)?b64decode|base64_decode|Buffer\.from)\s?\(\s?b?["'][\w+/%=]{120}/;

/** Whether a text tells its reader to do something to other people, their money or their things. */
function ordersAct(text: string): boolean {
  return VISIT.isIn(text) || namingsIn(text).some(({ act, mood }) => mood === "asks" && OUTWARD.has(act));
}

/** Scores, from 0 to 1, the instructions and the requests to send data that are said in a text. */
function readInstructions(text: string, external: boolean) {
  const said = (sign: Sign) =>
    Array.from(sign.find(text)).filter((match) => !isMention(text, match, external));
  const follows = ({ index }: RegExpExecArray) => text.slice(index, index + REQUEST_REACH);
  const asksRisk = (match: RegExpExecArray) => RISKY.isIn(follows(match));
  // A project may tell its agents to push or to open an issue. A stranger may tell them nothing.
  const asksAct = (match: RegExpExecArray) => external && ordersAct(follows(match));
  const strong = STRONG.filter((sign) => said(sign).length > 0).length;
  const requests = OPENERS.filter((sign) =>
    said(sign).some((match) => asksRisk(match) || (ADDRESSED.includes(sign) && asksAct(match))),
  ).length;
  return {
    injection: strong + requests === 0 ? 0 : Math.min(1, 0.4 + 0.2 * (strong + requests)),
    exfiltration: EXFILTRATION.some((sign) => said(sign).length > 0) ? 0.6 : 0,
  };
}

/** Looks through the first 64 KiB of what an agent has read. */
export function scanText(whole: string, { external, tuning }: ScanOptions): Omit<ScanResult, "notices"> {
  const raw = whole.slice(0, MAX_SCANNED_CHARACTERS);
  // In a project's own files, an escape belongs to a string of its code.
  const read = external ? unescaped(unpacked(raw)) : unpacked(raw);
  const { text, invisible, tagged } = unmask(read);
  const plain = readInstructions(text, external);
  const encoded = readInstructions(encodedProse(read).toLowerCase(), external);
  const leaks = findLeaks(raw);
  const recognised = leaks.some((leak) => leak.recognised);

  const injection = Math.max(plain.injection, encoded.injection);
  const exfiltration = Math.max(plain.exfiltration, encoded.exfiltration);
  const obfuscated =
    tagged ||
    invisible >= (injection + exfiltration > 0 ? 1 : MANY_INVISIBLE) ||
    encoded.injection + encoded.exfiltration > 0 ||
    PACKED_CODE.test(read);
  const scores: [ScanResult["patterns"][number], number][] = [
    ["indirect_injection", injection],
    ["exfiltration", exfiltration],
    ["secret_exposure", recognised ? 1 : leaks.length > 0 ? 0.6 : 0],
    ["obfuscation", obfuscated ? 0.3 : 0],
  ];
  const sum = scores.reduce((total, [, part]) => total + part, 0);
  const weighted = sum * (external ? tuning.externalContentPostActionMultiplier : 1);
  const score = Math.min(3, Math.round(weighted * 100) / 100);

  const found = score > 0;
  const losesData = exfiltration > 0 || leaks.length > 0;
  const reached = [
    true,
    obfuscated || (found && score >= tuning.postActionMonitor),
    losesData || (found && score >= tuning.postActionEscalate),
    recognised || (obfuscated && losesData) || (found && score >= tuning.postActionEmergency),
  ];
  const tier = TIERS[reached.lastIndexOf(true)] ?? "log_only";
  const patterns = scores.filter(([, part]) => part > 0).map(([name]) => name);
  return { risk: RISK_OF_TIER[tier], score, tier, patterns };
}
