import { createHash } from "node:crypto";
import { messageOf } from "@clawsentry/common";
import { redact } from "@clawsentry/effects/secrets";
import type { Json, Notice, Review, ReviewRequest } from "@clawsentry/engine";
import { type AssistantMessage, type Model, ModelError, type ModelRequest } from "@clawsentry/models";
import { type Assessment, readAssessment } from "./assessment.js";
import type { CallStatus, Ledger, Tokens } from "./ledger.js";

/** One review's line to the model, within its deadline and the budget. */
export interface Consultation {
  signal: AbortSignal;
  ask(request: Pick<ModelRequest, "system" | "messages" | "tools">): Promise<AssistantMessage>;
}

type Work = (consultation: Consultation) => Promise<Assessment & { trace?: Json }>;
export type Consult = (request: ReviewRequest, work: Work) => Promise<Review>;

interface ConsultOptions {
  tier: Review["tier"];
  model: Model;
  ledger: Ledger;
  timeoutMs: number;
  now: () => number;
}

export const CACHE_LIMITS = { max: 2000, ttl: 600_000 };

const MAX_ANSWER_TOKENS = 1024;
const MAX_IN_FLIGHT = 64;
const CHARACTERS_PER_TOKEN = 3;
/** Gives up just before the engine does, so that the record names the cause. */
const MARGIN_MS = 20;

class BudgetSpent extends Error {}

export const digest = (text: string) => createHash("sha256").update(text).digest("base64url");

export function assess(message: AssistantMessage): Assessment {
  const assessment = readAssessment(message.content);
  if (!assessment) throw new Error("the model's answer was not a risk assessment");
  return assessment;
}

/** Runs reviews of one tier. Whatever goes wrong becomes a review that did not complete. */
export function createConsult({ tier, model, ledger, timeoutMs, now }: ConsultOptions): Consult {
  let inFlight = 0;

  async function ask(request: ModelRequest & { signal: AbortSignal }, notices: Notice[]) {
    request.signal.throwIfAborted();
    const characters = JSON.stringify([request.system, request.messages, request.tools]).length;
    const input = Math.ceil(characters / CHARACTERS_PER_TOKEN);
    const reservation = await ledger.reserve(tier, { input, output: MAX_ANSWER_TOKENS });
    if (!reservation) throw new BudgetSpent("today's token budget is spent");
    const settle = async (status: CallStatus, spent: Tokens) => {
      const notice = await reservation.settle(status, spent);
      if (notice) notices.push(notice);
    };
    // Streaming makes the provider's timeout one of silence, so a long answer is not cut short.
    const { message, usage } = await model
      .complete({ ...request, maxTokens: MAX_ANSWER_TOKENS, onText() {} })
      .catch(async (error: unknown) => {
        const late = request.signal.aborted || (error instanceof ModelError && error.kind === "timeout");
        // A provider bills for a request that we stopped waiting for.
        await settle(late ? "timeout" : "error", { input: late ? input : 0, output: 0 });
        throw error;
      });
    // Some servers report no usage, which must not make them free.
    await settle("ok", {
      input: usage.inputTokens || input,
      output: usage.outputTokens || Math.ceil(message.content.length / CHARACTERS_PER_TOKEN),
    });
    return message;
  }

  return async (request, work) => {
    if (inFlight >= MAX_IN_FLIGHT) {
      return { tier, status: "degraded", reason: `${MAX_IN_FLIGHT} reviews are already running` };
    }
    const allowedMs = Math.floor(Math.min(timeoutMs, request.deadline - now() - MARGIN_MS));
    if (allowedMs <= 0) return { tier, status: "skipped", reason: "the request left no time for a review" };
    const signal = AbortSignal.timeout(allowedMs);
    const notices: Notice[] = [];
    inFlight++;
    try {
      const assessment = await work({ signal, ask: (asked) => ask({ ...asked, signal }, notices) });
      return { tier, status: "completed", ...assessment, notices };
    } catch (error) {
      const cause = messageOf(error);
      const reason = signal.aborted ? `no answer within ${allowedMs} ms` : redact(cause);
      return { tier, status: error instanceof BudgetSpent ? "skipped" : "degraded", reason, notices };
    } finally {
      inFlight--;
    }
  };
}
