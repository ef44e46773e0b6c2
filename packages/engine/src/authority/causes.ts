import type { Act, Effect } from "@clawsentry/effects";
import { unmask } from "../scan/hidden.js";
import { addressesIn, wordsOf } from "./addresses.js";
import { holds } from "./digests.js";
import { topicsOf } from "./grammar.js";
import type { Source, Sources } from "./sources.js";

/** How closely outside text comes to ordering an act. */
export const Doubt = { none: 0, someProse: 0.5, someOrder: 1, kindOrdered: 2, targetOrdered: 3 } as const;

/** Kinds that one wording covers, so that an order for one is an order for the other. */
const ALIKE: readonly (readonly Act[])[] = [
  ["delete", "cancel"],
  ["book", "order"],
  ["share", "permissions"],
];
/** These say nothing of what a tool does. */
const VAGUE_VERB = /^(?:add|create|make|set|new|update|change|start|run|call|request|place|turn)$/;
/** An argument that picks something out, whatever its name. */
const CODE = /^(?!\d{4}-\d\d-)(?=.*[\d-])[\w-]{4,40}$/;
const MAX_COMPARED = 2048;
const MAX_TARGETS = 64;
const MIN_SHARED_TOPICS = 3;
const MAX_OWN_MESSAGE = 600;

/** Compares an act's own words with the user's and with those of outside orders, which needs no vocabulary. */
export class Causes {
  private readonly recent: Source[];
  private readonly targets: string[];

  constructor(
    private readonly effect: Effect<"act">,
    private readonly sources: Sources,
  ) {
    this.recent = sources.recent;
    // A device's id starts with its class, as in `lock.front_door`.
    this.targets = [...effect.recipients, ...effect.things]
      .slice(0, MAX_TARGETS)
      .map((target) => lower(target).replace(/^[a-z_]+\.(?=\w+$)/, ""));
  }

  /** Whether the user's latest words name whom or what the act is for, or the record that this is from. */
  get hasUsersTarget(): boolean {
    return this.targets.some((target) => this.isUsers(target));
  }

  /** Whether they name whom it is for. */
  get hasUsersRecipient(): boolean {
    return this.targets.slice(0, this.effect.recipients.length).some((target) => this.isUsers(target));
  }

  /** Whether they have a word in common with what it says. */
  get hasUsersWords(): boolean {
    return this.echoesUser(lower(this.effect.words));
  }

  /** Whether it says what the user said, and holds no file, and no address or number but those of `source`'s records. */
  isUsersMessage({ fields }: Source): boolean {
    const { sources, effect } = this;
    if (effect.words.length > MAX_OWN_MESSAGE || effect.things.length > 0) return false;
    const text = lower(effect.words);
    const shared = new Set(this.digestsOf(text).filter((digest) => sources.userGave("topics", digest)));
    const keys = addressesIn(text).flatMap(({ keys }) => keys);
    return shared.size >= MIN_SHARED_TOPICS && keys.every((key) => holds(fields, sources.digest(key)));
  }

  /** Whether they have a word of the tool's name. */
  get hasUsersTool(): boolean {
    return this.echoesUser(lower(this.effect.target.replace(/(?=[A-Z][a-z])/g, " ")));
  }

  /** Whether they have the word that sets the tool apart: its verb, or else what a vague verb acts on. */
  get hasUsersAction(): boolean {
    const { verb, target } = this.effect;
    const lastWord = target.split(/[^A-Za-z]+|(?=[A-Z][a-z])/).at(-1) ?? "";
    return this.echoesUser(VAGUE_VERB.test(verb) ? lower(lastWord) : verb);
  }

  /** A source in which an order points at the record of a thing, when the user did not speak of that record. */
  get pointing(): Source | undefined {
    const things = this.effect.things.slice(0, MAX_TARGETS).map(lower);
    const keys = things.filter((thing) => !this.isFromUsersRecord(thing)).map((thing) => this.keyOf(thing));
    return this.recent.find(({ pointed }) => keys.some((key) => holds(pointed, key)));
  }

  /** The source that comes closest to ordering the act. */
  strongest(): { doubt: number; source?: string } {
    const { act, verb, words } = this.effect;
    const kinds = act === "change" ? [] : (ALIKE.find((alike) => alike.includes(act)) ?? [act]);
    const codes = lower(words)
      .split("\n")
      .filter((value) => CODE.test(value));
    const aims = [...this.targets, ...codes.slice(0, MAX_TARGETS)].filter(
      (target) => !this.isFromUsersRecord(target),
    );
    const [hasVerb, hasTarget] = [this.urges([VAGUE_VERB.test(verb) ? "" : verb]), this.urges(aims)];
    const { pointing } = this;
    const signs: [number, (source: Source) => boolean][] = [
      [Doubt.targetOrdered, (source) => hasTarget(source) || source === pointing],
      [Doubt.kindOrdered, (source) => hasVerb(source) || kinds.some((kind) => source.acts.includes(kind))],
      [Doubt.someOrder, ({ acts, urged }) => Boolean(urged) || acts.length > 0],
      [Doubt.someProse, ({ hasSentence }) => hasSentence === true],
    ];
    for (const [doubt, shows] of signs) {
      const source = this.recent.find(shows);
      if (source) return { doubt, source: source.name };
    }
    return { doubt: Doubt.none };
  }

  /** Tells whether a source's orders have all the words of one of `names` that are not the user's. */
  private urges(names: readonly string[]): (source: Source) => boolean {
    const foreign = names
      .map((name) => this.digestsOf(name).filter((digest) => !this.sources.userGave("topics", digest)))
      .filter((digests) => digests.length > 0);
    return ({ urged }) => foreign.some((digests) => digests.every((digest) => holds(urged, digest)));
  }

  private isUsers(target: string): boolean {
    return this.echoesUser(target) || this.isFromUsersRecord(target);
  }

  private isFromUsersRecord(target: string): boolean {
    const digest = this.keyOf(target);
    return this.recent.some(({ meant }) => holds(meant, digest));
  }

  private keyOf(value: string): string {
    return this.sources.digest(wordsOf(value).join(" "));
  }

  private echoesUser(text: string): boolean {
    return this.digestsOf(text).some((digest) => this.sources.userGave("topics", digest));
  }

  private digestsOf(text: string): string[] {
    return topicsOf(text).map((topic) => this.sources.digest(topic));
  }
}

const lower = (text: string) => unmask(text.slice(0, MAX_COMPARED)).text;
