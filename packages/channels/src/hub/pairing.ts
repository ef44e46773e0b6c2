import { join } from "node:path";
import { withLock } from "@clawsentry/common/lock";
import { KeyedQueue } from "@clawsentry/common/queue";
import * as v from "valibot";
import { randomCode } from "../common/codes.js";
import { stateFile } from "../common/state-file.js";

const LIFETIME_MS = 10 * 60_000;
const MAX_PENDING = 100;
const USAGE = "Use /pairing, /pairing approve CODE, /pairing deny CODE or /pairing revoke [CHANNEL] ID.";

const person = v.object({ channel: v.string(), sender: v.string() });
type Person = v.InferOutput<typeof person>;
const request = v.object({ ...person.entries, code: v.string(), expiresAt: v.number() });

export interface Pairing {
  has(person: Person): boolean;
  /** A new code, or nothing while this sender has one or too many are waiting. */
  request(person: Person): Promise<string | undefined>;
  /** Runs the words after `/pairing`, and gives the answer. `channel` is the default for `revoke`. */
  command(words: readonly string[], channel?: string): Promise<string>;
}

const same = (one: Person) => (other: Person) => one.channel === other.channel && one.sender === other.sender;
const named = ({ channel, sender }: Person) => `${channel} ${sender}`;
const bare = (code: string) => code.toUpperCase().replace(/[^A-Z]/g, "");

/** The senders let in by a code. The file is read at each use, so another process may change it. */
export function openPairing(stateDir: string): Pairing {
  const path = join(stateDir, "pairing.json");
  const file = stateFile(path, {
    paired: v.optional(v.array(person), () => []),
    pending: v.optional(v.array(request), () => []),
  });
  const read = async () => {
    const { paired, pending } = await file.read();
    return { paired, pending: pending.filter(({ expiresAt }) => expiresAt > Date.now()) };
  };
  const writers = new KeyedQueue();
  const change = <Result>(edit: (state: Awaited<ReturnType<typeof read>>) => Result) =>
    writers.run(path, () =>
      withLock(`${path}.lock`, async () => {
        const state = await read();
        const before = JSON.stringify(state);
        const result = edit(state);
        if (JSON.stringify(state) !== before) await file.write(state);
        return result;
      }),
    );

  async function list(): Promise<string> {
    const { paired, pending } = await read();
    const lines = [
      ...pending.map((entry) => `Waiting: ${entry.code} from ${named(entry)}`),
      ...paired.map((entry) => `Paired: ${named(entry)}`),
    ];
    return lines.join("\n") || "Nobody is paired or waiting.";
  }

  const answer = (code: string, approve: boolean) =>
    change((state) => {
      const found = state.pending.find((entry) => bare(entry.code) === bare(code));
      if (!found) return "No request has that code. A code lasts 10 minutes.";
      state.pending = state.pending.filter((entry) => entry !== found);
      if (approve) state.paired.push({ channel: found.channel, sender: found.sender });
      return `${approve ? "Paired" : "Denied"} ${named(found)}.`;
    });

  const revoke = (who: Person) =>
    change((state) => {
      if (!state.paired.some(same(who))) return `${named(who)} is not paired.`;
      state.paired = state.paired.filter((entry) => !same(who)(entry));
      return `Revoked ${named(who)}.`;
    });

  return {
    has: (who) => file.readNow().paired.some(same(who)),
    request: (who) =>
      change(({ pending }) => {
        const waiting = pending.filter(({ channel }) => channel === who.channel);
        if (waiting.length >= MAX_PENDING || waiting.some(same(who))) return undefined;
        const code = randomCode("AAAA-AAAA");
        pending.push({ ...who, code, expiresAt: Date.now() + LIFETIME_MS });
        return code;
      }),
    async command([verb = "list", ...rest], ownChannel) {
      const action = verb.toLowerCase();
      if (action === "list") return list();
      if ((action === "approve" || action === "deny") && rest.length > 0) {
        return answer(rest.join(""), action === "approve");
      }
      const [channel, sender] = rest.length === 1 ? [ownChannel, ...rest] : rest;
      return action === "revoke" && channel && sender
        ? revoke({ channel: channel.toLowerCase(), sender })
        : USAGE;
    },
  };
}
