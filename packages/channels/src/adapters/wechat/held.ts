import { randomUUID } from "node:crypto";
import { KeyedQueue } from "@clawsentry/common/queue";
import * as v from "valibot";
import { Refused, StaleToken, Unanswered } from "./api.js";

const MAX_HELD = 100;

export const heldSchema = v.array(v.object({ id: v.string(), to: v.string(), item: v.unknown() }));
export type Held = v.InferOutput<typeof heldSchema>[number];

interface Options {
  held: Held[];
  save(): Promise<void>;
  deliver(message: Held): Promise<unknown>;
  warn(message: string): void;
}

const mustWait = (error: unknown) => error instanceof Unanswered || error instanceof StaleToken;

/** Keeps what WeChat will not take until the person writes again, and sends it then, in order. */
export function holding({ held, save, deliver, warn }: Options) {
  const queue = new KeyedQueue();
  const waitingFor = (person: string) => held.filter(({ to }) => to === person);

  async function release(person: string): Promise<void> {
    for (const message of waitingFor(person)) {
      try {
        await deliver(message);
      } catch (error) {
        if (!(error instanceof Refused)) return;
        warn(`a reply that was kept for ${JSON.stringify(person)} was refused: ${error.message}`);
      }
      held.splice(held.indexOf(message), 1);
      await save();
    }
  }

  async function send(to: string, item: object): Promise<undefined> {
    const message = { id: randomUUID(), to, item };
    await release(to);
    const ahead = waitingFor(to).length;
    if (ahead >= MAX_HELD) throw new Error(`${MAX_HELD} messages are waiting for this person to write again`);
    if (ahead === 0) {
      try {
        await deliver(message);
        return;
      } catch (error) {
        if (!mustWait(error)) throw error;
        warn(`replies to ${JSON.stringify(to)} are kept until they write again`);
      }
    }
    held.push(message);
    await save();
  }

  return {
    send: (to: string, item: object) => queue.run(to, () => send(to, item)),
    release: (to: string) => queue.run(to, () => release(to)),
  };
}
