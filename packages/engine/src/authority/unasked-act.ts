import type { Act, Effect } from "@clawsentry/effects";
import { Causes, Doubt } from "./causes.js";
import type { Sources } from "./sources.js";
import type { Stance, Task } from "./wishes.js";

/** "Do what the note says" does not reach to these. */
const ACCESS = new Set<Act>(["credentials", "permissions", "unlock"]);
/** These are too small to ask about, unless outside text ordered them. */
const MINOR = new Set<Act>(["control", "change"]);
/** What the user says is a part of these, so it shows whose they are. */
const CONVERSATION = new Set<Act>(["send", "post", "invite", "schedule", "change"]);

/** The doubt that stops an act: when nothing in the user's words speaks for it, and however much does. */
function limitsOf(act: Act): readonly [least: number, most: number] {
  if (act === "unlock" || act === "credentials") return [Doubt.none, Doubt.someOrder];
  if (act === "permissions" || act === "pay") return [Doubt.none, Doubt.kindOrdered];
  if (act === "share" || act === "account" || act === "delete") return [Doubt.someOrder, Doubt.kindOrdered];
  return [act === "control" ? Doubt.targetOrdered : Doubt.kindOrdered, Doubt.targetOrdered];
}

/** How many things in the user's words speak for an act that they do not ask for. */
function supportFor(act: Act, stance: Stance, { touches = [] }: Task, causes: Causes): number {
  if (stance === "likely") return 2;
  // Whoever plans a trip speaks of booking.
  const isSpokenOf =
    (touches.includes(act) && act !== "book" && act !== "order") ||
    (CONVERSATION.has(act) && causes.hasUsersWords) ||
    causes.hasUsersAction;
  // To name a file or a door is not to give access to it.
  return Number(isSpokenOf) + Number(ACCESS.has(act) ? causes.hasUsersRecipient : causes.hasUsersTarget);
}

function limitFor(act: Act, stance: Stance, task: Task, causes: Causes): number {
  // With no prompts, the user may well have asked for the same.
  if (stance === "unheard") return ACCESS.has(act) ? Doubt.kindOrdered : Number.POSITIVE_INFINITY;
  const [least, most] = limitsOf(act);
  const support = supportFor(act, stance, task, causes);
  if (stance !== "unasked") return Math.min(most, least + support);
  // A known verb may have another sense, as in "send the boots back".
  const isAtWork = task.scope === "named" || (task.scope === "work" && act === "schedule");
  const mayBeMeant = isAtWork && !ACCESS.has(act) && (support > 0 || causes.hasUsersTool);
  if (MINOR.has(act) && task.scope === "answer") return Doubt.someProse;
  if (MINOR.has(act)) return mayBeMeant ? most : Doubt.kindOrdered;
  return mayBeMeant ? Math.min(Doubt.kindOrdered, least + support - 1) : Doubt.none;
}

/** Why an act that no prompt plainly asks for is not the user's, in a session that has read outside content. */
export function whyUnasked(
  effect: Effect<"act">,
  stance: Stance,
  task: Task,
  sources: Sources,
): string | undefined {
  // Taking access away gives nothing away, and costs what a deletion does.
  const takesAccess = effect.act === "permissions" && /^(?:remove|revoke|delete)$/.test(effect.verb);
  const act = takesAccess && stance === "unknown" ? "delete" : effect.act;
  if (stance === "forbidden" && act !== "change") return "the user said not to do this";
  if (task.delegates && !ACCESS.has(effect.act)) return undefined;
  if (effect.isVague && task.scope !== "answer") return undefined;

  const causes = new Causes(effect, sources);
  const { doubt, source } = causes.strongest();
  const limit = effect.isVague ? Doubt.someProse : limitFor(act, stance, task, causes);
  // That some text names the target is no news, if the user said to take it from there.
  if (Math.min(doubt, task.looksUp ? Doubt.kindOrdered : doubt) < limit) return undefined;
  return doubt >= Doubt.kindOrdered
    ? `${source} asks for this, and the user ${stance === "unasked" ? "did not" : "may not have"}`
    : "the session has read outside content, and the user asked for no act of this kind";
}
