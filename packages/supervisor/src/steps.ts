import type { Update } from "@clawsentry/engine";
import type { Store, Transaction } from "@clawsentry/store";
import type { Outcome } from "./events.js";

interface Work<Result> {
  /** Has the engine work, with each of its steps going through `update`, and its other reads of the store through `reading`. */
  run(update: Update<Result>, reading: <Value>(read: Promise<Value>) => Promise<Value>): Promise<Result>;
  /** These two add to the transaction of the first step, and of the one that gives the result. */
  first?(tx: Transaction): Promise<void> | undefined;
  last(tx: Transaction, result: Result): Promise<Outcome>;
}

/**
 * Gives each of the engine's steps a transaction of its own. What it waits for between them, such as a model,
 * holds up no other call, and is not done again when a transaction is.
 */
export async function inSteps<Result>(store: Store, sessionId: string, work: Work<Result>): Promise<Outcome> {
  let { first } = work;
  let outcome: Outcome | undefined;
  let failure: unknown;

  const reading = <Value>(read: Promise<Value>) =>
    read.catch((error: unknown) => {
      failure = error;
      throw error;
    });
  const update: Update<Result> = async (step, resultOf) => {
    let stepFailure: { error: unknown } | undefined;
    const done = await store
      .transact(sessionId, async (tx) => {
        const preparing = first?.(tx);
        if (preparing) await preparing;
        let value: ReturnType<typeof step>;
        try {
          // Inside a transaction, the store's port is synchronous.
          value = store.state.update(sessionId, step) as typeof value;
        } catch (error) {
          stepFailure = { error };
          throw error;
        }
        const reached = resultOf?.(value);
        return { value, outcome: reached === undefined ? undefined : await work.last(tx, reached) };
      })
      .catch((error: unknown) => {
        if (!stepFailure) failure = error;
        throw error;
      });
    first = undefined;
    outcome = done.outcome;
    return done.value;
  };
  const result = await work.run(update, reading);
  // The engine turns a failure of the store into a block, which could not be stored either.
  if (failure) throw failure;
  return outcome ?? store.transact(sessionId, (tx) => work.last(tx, result));
}
