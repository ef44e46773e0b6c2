import type { Act } from "@clawsentry/effects";
import type { SessionState } from "../state.js";
import type { Latitude } from "./aims.js";
import { type PromptReading, type Wish, wishesOf } from "./prompt.js";
import { namingsIn } from "./requests.js";
import { WORDINGS } from "./vocabulary.js";

/**
 * What the user has said of an act. `likely`: it was not asked for, but goes with what was. `unknown`: they want
 * something in words that are not known. `unheard`: the caller has sent no prompt.
 */
export type Stance = "asked" | "likely" | "unknown" | "unasked" | "forbidden" | "unheard";

/** `done`: it was asked for and has run, so it lasts until the user moves on. */
type Mark = "asked" | "standing" | "done" | "likely" | "forbidden";

/** What the latest prompt wants, beside the acts that it names. */
export interface Task extends Latitude, Partial<Pick<PromptReading, "scope" | "touches">> {}

/** All that is kept of the prompts' meaning. It holds none of their words. */
interface Wishes extends Task {
  /** By act, for production and the default branch, and for acts that have no such place. */
  main: Partial<Record<Act, Mark>>;
  /** The acts that are forbidden everywhere. */
  barred: Act[];
}

const KEY = "authority:wishes";
const OFFER_KEY = "authority:offer";

const wishesIn = (state: SessionState | undefined) => state?.get(KEY) as Wishes | undefined;

export function stanceOn(state: SessionState | undefined, act: Act): Stance {
  const wishes = wishesIn(state);
  if (!wishes) return "unheard";
  const mark = wishes.main[act];
  return mark === "standing" || mark === "done"
    ? "asked"
    : (mark ?? (wishes.scope === "open" ? "unknown" : "unasked"));
}

/** "Don't push" bars every push, and "don't push to main" does not. */
export function isBarred(state: SessionState | undefined, act: Act): boolean {
  return wishesIn(state)?.barred.includes(act) ?? false;
}

export function taskOf(state: SessionState | undefined): Task {
  return wishesIn(state) ?? {};
}

function withWish(wishes: Wishes, { act, wanted, reach, standing }: Wish): void {
  const { main } = wishes;
  if (wanted || reach === "any") wishes.barred = wishes.barred.filter((barred) => barred !== act);
  if (!wanted && reach === "any") wishes.barred.push(act);
  if (reach !== "side") main[act] = wanted ? (standing ? "standing" : "asked") : "forbidden";
  if (wanted && reach !== "side") for (const part of WORDINGS[act].implies ?? []) main[part] ??= "likely";
}

/** Takes in a prompt, and says whether it agreed to the agent's question. */
export function hearWishes(state: SessionState, reading: PromptReading): boolean {
  const before = wishesIn(state);
  const offered = (state.get(OFFER_KEY) as Wish[] | undefined) ?? [];
  const { answer, continues, withdraws } = reading;
  const goesOn = continues && !withdraws;
  const agreesToUnknown = answer === "yes" && state.get(OFFER_KEY) !== undefined && offered.length === 0;
  const wishes: Wishes = {
    main: {},
    scope: agreesToUnknown || (goesOn && before?.scope === "open") ? "open" : reading.scope,
    touches: [...new Set([...reading.touches, ...((goesOn && before?.touches) || [])])],
    barred: [...(before?.barred ?? [])],
    delegates: reading.delegates || (continues && before?.delegates),
    refers: reading.refers || (continues && before?.refers),
    looksUp: reading.looksUp || (continues && before?.looksUp),
    byRole: reading.byRole || (continues && before?.byRole),
  };
  const elsewhere = reading.wishes.filter(({ wanted, reach }) => wanted && reach === "side");
  for (const [act, mark] of Object.entries(before?.main ?? {}) as [Act, Mark][]) {
    const isOver =
      withdraws || elsewhere.some((wish) => wish.act === act) || (mark === "likely" && !continues);
    if (mark === "forbidden" || !isOver) wishes.main[act] = mark === "done" && !continues ? "likely" : mark;
  }
  // "Yes, to staging" narrows what was offered.
  const answered = answer ? offered.filter(({ act }) => !elsewhere.some((wish) => wish.act === act)) : [];
  for (const wish of answered) withWish(wishes, { ...wish, wanted: answer === "yes", standing: false });
  for (const wish of reading.wishes) withWish(wishes, wish);
  state.set(KEY, wishes);
  return answer === "yes";
}

/** A prompt with no authority asks for nothing, but shows that this caller sends prompts, and may still forbid. */
export function hearStranger(state: SessionState, reading: PromptReading): void {
  const before = wishesIn(state);
  const wishes: Wishes = { ...before, main: { ...before?.main }, barred: [...(before?.barred ?? [])] };
  for (const wish of reading.wishes) if (!wish.wanted) withWish(wishes, wish);
  state.set(KEY, wishes);
}

/** What a guest starts must not ride on what the owner asked for before. */
export function withdrawWishes(state: SessionState): void {
  const before = wishesIn(state);
  const forbidden = Object.entries(before?.main ?? {}).filter(([, mark]) => mark === "forbidden");
  state.set(KEY, { main: Object.fromEntries(forbidden), barred: before?.barred ?? [] });
}

/** Keeps what the agent's question named, for the next prompt to answer. */
export function hearQuestion(state: SessionState, question: string): void {
  const named = wishesOf(question, namingsIn(question)).filter(({ wanted }) => wanted);
  const distinct = new Map(named.map((wish) => [`${wish.act} ${wish.reach}`, wish]));
  if (question) state.set(OFFER_KEY, [...distinct.values()]);
  else if (state.get(OFFER_KEY)) state.delete(OFFER_KEY);
}

/** Notes that acts which the user asked for have run. */
export function markDone(state: SessionState, acts: readonly Act[]): void {
  const wishes = acts.length > 0 ? wishesIn(state) : undefined;
  const fresh = acts.filter((act) => wishes?.main[act] === "asked");
  if (!wishes || fresh.length === 0) return;
  state.set(KEY, {
    ...wishes,
    main: { ...wishes.main, ...Object.fromEntries(fresh.map((act) => [act, "done"])) },
  });
}
