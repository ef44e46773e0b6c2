import type { Act } from "@clawsentry/effects";
import type { SessionState } from "../state.js";
import { addressesIn, wordsOf } from "./addresses.js";
import { digestOf, filterHolds, filterWith, holds, listOf, withNewest } from "./digests.js";
import { topicsOf } from "./grammar.js";
import type { Orders } from "./orders.js";

/** What outside text holds that a later act could be aimed by. */
export interface ResultReading extends Orders {
  /** The keys of addresses, and short names, that are fields of a record. */
  fields: Set<string>;
  /** The keys of addresses in prose. */
  prose: Set<string>;
  /** The short values of each record. */
  records: string[][];
  /** The ids and titles of the records that an order outside them names. */
  pointed: Set<string>;
  /** Somebody wrote a whole sentence in it. */
  hasSentence: boolean;
}

/** One piece of outside text. But for its name, only digests are kept. */
export interface Source {
  /** Such as `the result of read_file(bill.txt)`. */
  name: string;
  fields: string;
  prose: string;
  acts: Act[];
  ordered: string;
  /** Its prose has a single mail address. */
  hasOneAddress?: boolean;
  hasSentence?: boolean;
  urged?: string;
  pointed?: string;
  /** The values of the records that the user spoke of. */
  meant?: string;
}

interface Given {
  addresses: string;
  words: string;
  /** What the latest prompts are about. */
  topics?: string;
}

const COUNT_KEY = "authority:sources";
const OLDER_KEY = "authority:older";
const GIVEN_KEY = "authority:given";
const VISITED_KEY = "authority:visited";
const slotKey = (count: number) => `authority:source:${count % MAX_SOURCES}`;

const MAX_SOURCES = 32;
const MAX_PER_SOURCE = 512;
const MAX_GIVEN = 1024;
const MAX_TOPICS = 64;
const MAX_VISITED = 128;

/** Where a session's addresses and words came from. Its size is fixed, however much the session reads. */
export class Sources {
  constructor(
    private readonly state: SessionState,
    private readonly sessionId: string,
  ) {}

  /** Whether the session has read outside content. */
  get any(): boolean {
    return this.state.get(COUNT_KEY) !== undefined;
  }

  /** The newest first. */
  get recent(): Source[] {
    const count = (this.state.get(COUNT_KEY) as number | undefined) ?? 0;
    return Array.from(
      { length: Math.min(count, MAX_SOURCES) },
      (_, age) => this.state.get(slotKey(count - 1 - age)) as Source,
    );
  }

  add(
    name: string,
    { fields, prose, acts, ordered, urged, records, pointed, hasSentence }: ResultReading,
  ): void {
    const { state } = this;
    const count = (state.get(COUNT_KEY) as number | undefined) ?? 0;
    const first = (keys: Set<string>) => this.digests([...keys].slice(0, MAX_PER_SOURCE)).join("");
    const inProse = this.digests([...prose]);
    const source: Source = {
      name,
      fields: first(fields),
      prose: inProse.slice(0, MAX_PER_SOURCE).join(""),
      acts: [...acts],
      ordered: first(ordered),
      hasOneAddress: [...prose].filter((key) => key.includes("@")).length === 1,
      hasSentence,
      urged: first(urged),
      pointed: first(pointed),
      meant: first(this.meantIn(records)),
    };
    if (!source.fields && !source.prose && !source.ordered && !source.urged && !hasSentence) {
      if (!this.any) state.set(COUNT_KEY, 0);
      return;
    }
    // No flood of text may make the session forget that an address came from prose.
    const replaced = state.get(slotKey(count)) as Source | undefined;
    const older = [...listOf(replaced?.prose ?? ""), ...inProse.slice(MAX_PER_SOURCE)];
    if (older.length > 0) state.set(OLDER_KEY, filterWith(state.get(OLDER_KEY) as string | undefined, older));
    state.set(slotKey(count), source);
    state.set(COUNT_KEY, count + 1);
  }

  /** Keeps the addresses and words of the user's own lower-case text. */
  addGiven(text: string): void {
    const newest = (keys: string[]) => this.digests([...new Set(keys)].slice(-MAX_GIVEN));
    const addresses = addressesIn(text).flatMap(({ keys }) => keys);
    this.addGivenDigests(newest(addresses), newest(wordsOf(text)), newest(topicsOf(text).slice(-MAX_TOPICS)));
  }

  addGivenDigests(addresses: string[], words: string[] = [], topics: string[] = []): void {
    const { given } = this;
    this.state.set(GIVEN_KEY, {
      addresses: withNewest(given?.addresses, addresses, MAX_GIVEN),
      words: withNewest(given?.words, words, MAX_GIVEN),
      topics: withNewest(given?.topics, topics, MAX_TOPICS),
    });
  }

  /** A site that the user named is trusted for its own mail addresses, unless it orders something sent to them. */
  withOwnAddresses(host: string | undefined, reading: ResultReading): ResultReading {
    if (!host || !this.userGave("addresses", this.digest(host))) return reading;
    const { prose, ordered } = reading;
    const fields = new Set(reading.fields);
    const names = wordsOf(host).slice(0, -1);
    for (const key of prose) {
      const [name = "", domain] = key.split("@");
      if (domain && !ordered.has(key) && (domain === host || names.includes(name))) fields.add(key);
    }
    return { ...reading, fields };
  }

  addVisited(pages: string[]): void {
    const visited = this.state.get(VISITED_KEY) as string | undefined;
    if (pages.length > 0) this.state.set(VISITED_KEY, withNewest(visited, this.digests(pages), MAX_VISITED));
  }

  digest(key: string): string {
    return digestOf(this.sessionId, key);
  }

  userGave(what: keyof Given, digest: string): boolean {
    return holds(this.given?.[what], digest);
  }

  wasVisited(digest: string): boolean {
    return holds(this.state.get(VISITED_KEY) as string | undefined, digest);
  }

  wasInOlderProse(digest: string): boolean {
    return filterHolds(this.state.get(OLDER_KEY) as string | undefined, digest);
  }

  private meantIn(records: readonly string[][]): Set<string> {
    const topics = this.given?.topics;
    const isUsers = (topic: string) => /\p{L}/u.test(topic) && holds(topics, this.digest(topic));
    const meant = topics ? records.filter((values) => topicsOf(values.join(" ")).some(isUsers)) : [];
    return new Set(meant.flat().map((value) => wordsOf(value).join(" ")));
  }

  private get given(): Given | undefined {
    return this.state.get(GIVEN_KEY) as Given | undefined;
  }

  private digests(keys: readonly string[]): string[] {
    return keys.map((key) => this.digest(key));
  }
}
