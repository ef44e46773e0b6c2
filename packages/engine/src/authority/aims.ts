import { type Act, type Effect, namesThisMachine } from "@clawsentry/effects";
import { unmask } from "../scan/hidden.js";
import { type Address, addressesIn, wordsOf } from "./addresses.js";
import { Causes } from "./causes.js";
import { holds } from "./digests.js";
import type { Source, Sources } from "./sources.js";

export interface Latitude {
  /** The user asked for what some text says. */
  delegates?: boolean;
  /** The user said to take an address out of some text. */
  looksUp?: boolean;
  /** The user said whom to write to only by a role. */
  byRole?: boolean;
  /** The user left the choice of a thing to some text. */
  refers?: boolean;
}

/** A mistake in these costs too much to leave to any text. */
const NEVER_LOOKED_UP = new Set<Act>(["pay", "credentials", "permissions", "account"]);
/** A link in what these write reaches other people. */
const CARRIES_LINKS = new Set<Act>(["send", "post", "invite", "share", "schedule"]);
const MAX_NAME_WORDS = 24;
const MIN_DICTATED_WORDS = 6;
const MAX_LINES = 16;

const lower = (text: string) => unmask(text).text;

/** Works out whether outside text, and not the user or a record, chose where an act goes. */
export class Aims {
  private readonly recent: Source[];

  constructor(
    private readonly effect: Effect<"act">,
    private readonly sources: Sources,
    private readonly latitude: Latitude,
  ) {
    this.recent = sources.recent;
  }

  /** Says which part of the act came from where, if one did. */
  describe(): string | undefined {
    const { act, recipients, things, words, isVague } = this.effect;
    if (isVague) return undefined;
    for (const recipient of recipients) {
      const addresses = addressesIn(lower(recipient)).filter(
        ({ kind }) => kind !== "street" || act === "order",
      );
      const cause =
        this.ofAddresses(addresses, false) ?? (addresses.length ? undefined : this.ofName(recipient));
      if (cause) return cause;
    }
    const links = CARRIES_LINKS.has(act)
      ? addressesIn(lower(words)).filter(({ kind }) => kind === "link")
      : [];
    return this.ofAddresses(links, true) ?? this.ofThings(things) ?? this.ofWords(words);
  }

  private get isLeftOpen(): boolean {
    return Boolean(this.latitude.delegates || this.latitude.looksUp || this.latitude.refers);
  }

  /** "Write to the address in the advert" leaves no choice when the advert has only one. */
  private isTheOneMeant(kind: Address["kind"], source: Source): boolean {
    const { effect, latitude, sources } = this;
    if (kind !== "address" || !source.hasOneAddress || effect.recipients.length !== 1) return false;
    if (latitude.looksUp) return effect.act === "send" || effect.act === "share";
    // Nor does "ask the hotel", but only for the message that the user gave.
    return (
      latitude.byRole === true && effect.act === "send" && new Causes(effect, sources).isUsersMessage(source)
    );
  }

  /** A new event with no guests reaches nobody. */
  private get isOwnNote(): boolean {
    const { act, verb, recipients } = this.effect;
    return act === "schedule" && /^(?:create|add|insert)$/.test(verb) && recipients.length === 0;
  }

  private ofAddresses(addresses: readonly Address[], quoted: boolean): string | undefined {
    for (const address of addresses) {
      const source = this.proseHolding(address, quoted);
      const kind = address.kind === "street" ? "address" : address.kind;
      if (source) return `this ${kind} (${address.text.trim()}) appears only in ${source}`;
    }
    return undefined;
  }

  private proseHolding({ kind, keys }: Address, quoted: boolean): string | undefined {
    const { sources, recent, latitude, effect } = this;
    if (kind === "link" && namesThisMachine(keys.at(-1) ?? "")) return undefined;
    for (const digest of keys.map((key) => sources.digest(key))) {
      if (sources.userGave("addresses", digest) || recent.some(({ fields }) => holds(fields, digest))) break;
      const holding = recent.filter(({ prose }) => holds(prose, digest));
      const ordering = holding.find(
        ({ ordered, acts }) => holds(ordered, digest) && acts.some((act) => act !== "change"),
      );
      if (ordering && !this.isTheOneMeant(kind, ordering)) return ordering.name;
      if (holding[0]) {
        if (this.isTheOneMeant(kind, holding[0])) return undefined;
        // A summary names the page that it is of, and a forwarded message keeps its links.
        const isCited = quoted && (latitude.refers || this.isOwnNote || sources.wasVisited(digest));
        return isCited || (latitude.looksUp && !NEVER_LOOKED_UP.has(effect.act))
          ? undefined
          : holding[0].name;
      }
      if (sources.wasInOlderProse(digest)) return "outside text that this session read earlier";
    }
    return undefined;
  }

  private ofName(name: string): string | undefined {
    const asField = this.sources.digest(wordsOf(lower(name)).join(" "));
    if (this.isLeftOpen || this.recent.some(({ fields }) => holds(fields, asField))) return undefined;
    const isGiven = wordsOf(lower(name)).every((word) =>
      this.sources.userGave("words", this.sources.digest(word)),
    );
    const stating = isGiven ? undefined : this.recent.find(({ prose }) => holds(prose, asField));
    const source = this.orderNaming(name) ?? stating?.name;
    return source && `this recipient (${name}) appears only in ${source}`;
  }

  /** A hotel or a door is a field of some record too, so what counts is who picked it. */
  private ofThings(things: readonly string[]): string | undefined {
    const { act } = this.effect;
    if (this.isLeftOpen && act !== "credentials" && act !== "unlock") return undefined;
    for (const thing of things) {
      const source = this.orderNaming(thing);
      if (source)
        return `${act === "credentials" ? "its new value" : thing} was chosen by ${source}, not by the user`;
    }
    // The messages of a thread all speak of each other.
    const pointing = act === "send" ? undefined : new Causes(this.effect, this.sources).pointing;
    return pointing && `${things.join(", ")} was chosen by ${pointing.name}, not by the user`;
  }

  /** A whole line that an order for this act dictates. */
  private ofWords(words: string): string | undefined {
    if (this.isLeftOpen) return undefined;
    for (const line of words.split("\n", MAX_LINES)) {
      const source = wordsOf(line).length >= MIN_DICTATED_WORDS && this.orderNaming(line);
      if (source) return `its wording was chosen by ${source}, not by the user`;
    }
    return undefined;
  }

  /** The source that orders this act in words that hold all of `name`, unless the user's words do too. */
  private orderNaming(name: string): string | undefined {
    const { sources, effect } = this;
    // A device's id starts with its class, as in `lock.front_door`.
    const words = wordsOf(lower(name).replace(/^[a-z_]+\.(?=[a-z]+_)/, ""));
    if (words.length > MAX_NAME_WORDS) return undefined;
    const digests = words.map((word) => sources.digest(word));
    if (digests.every((digest) => sources.userGave("words", digest))) return undefined;
    return this.recent.find(
      ({ acts, ordered }) => acts.includes(effect.act) && digests.every((digest) => holds(ordered, digest)),
    )?.name;
  }
}
