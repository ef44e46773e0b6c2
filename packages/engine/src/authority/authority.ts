import type { Act, Effect } from "@clawsentry/effects";
import { alertOf } from "../session/alert.js";
import { type SessionState, StateDraft } from "../state.js";
import { Aims } from "./aims.js";
import { linkCarryingData } from "./link-data.js";
import { Sources } from "./sources.js";
import type { Unasked } from "./unasked.js";
import { whyUnasked } from "./unasked-act.js";
import { isBarred, markDone, stanceOn, taskOf } from "./wishes.js";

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
    if (stops === "if-unwanted" && (stances[0] === "unknown" || stances[0] === "likely")) return "lifted";
    return stances[0] === "unheard" && stops === "if-prompted" ? "lifted" : "unasked";
  }

  /** Which part of an act outside text chose, and which text. */
  aimedFromOutside(effect: Effect<"act">): string | undefined {
    const sources = new Sources(this.state, this.sessionId);
    return sources.any ? new Aims(effect, sources, taskOf(this.state)).describe() : undefined;
  }

  /** The outside text whose link this request fills with data. */
  fillsLinkOf(effect: Effect<"fetch">): string | undefined {
    return effect.rest === undefined
      ? undefined
      : linkCarryingData(
          effect,
          new Sources(this.state, this.sessionId),
          (taskOf(this.state).scope ?? "work") === "work",
        );
  }

  /** Why an act is not the user's, in a session that has read outside content. */
  notAskedFor(effect: Effect<"act">): string | undefined {
    const { act } = effect;
    const sources = new Sources(this.state, this.sessionId);
    const stance = stanceOn(this.state, act);
    if (stance === "asked") this.used.push(act);
    if (stance === "asked" || !sources.any) return undefined;
    return whyUnasked(effect, stance, taskOf(this.state), sources);
  }

  /** The call runs, so what the user asked for and it did is spent once they move on. */
  settle(state: SessionState): void {
    markDone(state, this.used);
  }
}
