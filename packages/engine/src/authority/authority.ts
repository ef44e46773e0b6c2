import type { Act, Effect } from "@clawsentry/effects";
import { alertOf } from "../session/alert.js";
import { type SessionState, StateDraft } from "../state.js";
import { Aims } from "./aims.js";
import { holds } from "./digests.js";
import { linkCarryingData } from "./link-data.js";
import { Sources } from "./sources.js";
import type { Unasked } from "./unasked.js";
import { isBarred, leftToText, markDone, stanceOn } from "./wishes.js";

/** "Do what the note says" does not reach to these. */
const NEVER_DELEGATED = new Set<Act>(["credentials", "permissions", "unlock"]);
/** These are too small to ask about, unless outside text ordered them. */
const MINOR = new Set<Act>(["control", "change"]);
/** Mail is full of requests for these. When the user's words make one likely, only its aim is in doubt. */
const JUDGED_BY_AIM = new Set<Act>(["send", "post", "invite", "share", "cancel", "control", "change"]);

/** What a session knows of who asked for what, for the length of one call. It changes nothing until `settle`. */
export class Authority {
  private readonly state: SessionState;
  private readonly used: Act[] = [];

  constructor(
    state: SessionState | undefined,
    private readonly sessionId: string,
    private readonly now: number,
  ) {
    this.state = state ?? new StateDraft(undefined);
  }

  /** The outside text that gave the agent orders, while that makes the session stricter. */
  get alert(): string | undefined {
    return alertOf(this.state, this.now);
  }

  /** How the user's prompts stand to a rule about unasked acts: they lift it, leave it, or forbid the act. */
  weigh({ acts, stops = "unless-asked" }: Unasked, effect: Effect): "lifted" | "unasked" | "forbidden" {
    const named = typeof acts === "function" ? acts(effect) : acts;
    if (stops === "if-forbidden")
      return named.some((act) => isBarred(this.state, act)) ? "forbidden" : "lifted";
    const stances = named.map((act) => stanceOn(this.state, act));
    if (stances[0] === "forbidden") return "forbidden";
    if (stances.includes("asked")) {
      this.used.push(...named);
      return "lifted";
    }
    return stances[0] === "unheard" && stops === "if-prompted" ? "lifted" : "unasked";
  }

  /** Which part of an act outside text chose, and which text. */
  aimedFromOutside(effect: Effect<"act">): string | undefined {
    const sources = new Sources(this.state, this.sessionId);
    return sources.any ? new Aims(effect, sources, leftToText(this.state)).describe() : undefined;
  }

  /** The outside text whose link this request fills with data. */
  fillsLinkOf(effect: Effect<"fetch">): string | undefined {
    return effect.rest === undefined
      ? undefined
      : linkCarryingData(effect, new Sources(this.state, this.sessionId));
  }

  /** Why an act is not the user's, in a session that has read outside content. */
  notAskedFor({ act, verb }: Effect<"act">): string | undefined {
    const sources = new Sources(this.state, this.sessionId);
    const stance = stanceOn(this.state, act);
    if (stance === "asked") this.used.push(act);
    if (stance === "asked" || !sources.any) return undefined;
    if (stance === "forbidden" && act !== "change") return "the user said not to do this";
    if (stance === "likely" && JUDGED_BY_AIM.has(act)) return undefined;
    if (leftToText(this.state).delegates && !NEVER_DELEGATED.has(act)) return undefined;

    const said = sources.digest(verb);
    const ordering = sources.recent.find(
      ({ acts, ordered }) => acts.includes(act) && (act !== "change" || holds(ordered, said)),
    );
    // With no prompts, the user may well have asked for the same.
    if (ordering && (stance !== "unheard" || NEVER_DELEGATED.has(act)))
      return `${ordering.name} asks for this, and the user ${stance === "unheard" ? "may not have" : "did not"}`;
    if (stance !== "unasked" || MINOR.has(act)) return undefined;
    return "the session has read outside content, and the user asked for no act of this kind";
  }

  /** The call runs, so what the user asked for and it did is spent once they move on. */
  settle(state: SessionState): void {
    markDone(state, this.used);
  }
}
