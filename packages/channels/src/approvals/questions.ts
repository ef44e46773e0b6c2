import { join } from "node:path";
import { Recent } from "@clawsentry/common";
import { KeyedQueue } from "@clawsentry/common/queue";
import * as v from "valibot";
import { stateFile } from "../common/state-file.js";
import { concealCodes, newCode } from "./wording.js";

/** Twice the approvals that a supervisor lists. Ended ones are kept too, as their codes stay hidden. */
const REMEMBERED = 2000;

const post = v.object({
  to: v.object({ channel: v.string(), chat: v.string(), thread: v.optional(v.string()) }),
  id: v.optional(v.string()),
  text: v.string(),
});
const question = v.object({ approvalId: v.string(), code: v.string(), posts: v.array(post) });

/** A message that still asks for an answer. */
export type Post = v.InferOutput<typeof post>;
export type Question = v.InferOutput<typeof question>;

/** What was asked where, kept on disk so that a restart neither asks twice nor changes a code. */
export async function openQuestions(stateDir: string, warn: (error: unknown) => void) {
  const file = stateFile(join(stateDir, "approvals.json"), {
    questions: v.optional(v.array(question), () => []),
  });
  const questions = new Recent<Question>(REMEMBERED);
  for (const saved of (await file.read()).questions) questions.set(saved.approvalId, saved);
  const writes = new KeyedQueue();
  let closed = false;
  const all = () => [...questions.values()];
  const withCode = (code: string) => all().find((known) => known.code === code);

  return {
    all,
    withCode,
    about(approvalId: string): Question {
      let found = questions.get(approvalId);
      while (!found) {
        const code = newCode();
        if (!withCode(code)) found = { approvalId, code, posts: [] };
      }
      questions.set(approvalId, found);
      return found;
    },
    conceal: (text: string) => concealCodes(text, (code) => withCode(code) !== undefined),
    /** In the background. A write that is still waiting will take this change along. */
    save(): void {
      if (closed || writes.length("file") > 1) return;
      writes.run("file", () => file.write({ questions: all() })).catch(warn);
    },
    close(): Promise<void> {
      closed = true;
      return writes.drained();
    },
  };
}
