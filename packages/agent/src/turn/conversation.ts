import { messageOf } from "@clawsentry/common";
import { type Message, type Model, ModelError, type ModelReply, type Usage } from "@clawsentry/models";
import { mendHistory } from "../session/mend.js";
import type { Session } from "../session/session.js";
import type { Tool } from "../tools/tool.js";
import type { AgentLimits, AgentOptions, CallRecord, TurnRequest } from "../types.js";
import { compactSession } from "./compaction.js";
import { textTokens, tokensOf, totalTokens } from "./tokens.js";
import { withToolImages } from "./tool-images.js";
import { fitToWindow, type Room, startOfWindow } from "./window.js";

export type Settings = AgentOptions & { limits: AgentLimits };

const OVERFLOW_RETRIES = 2;

/** One turn's requests to the model, each made to fit its context window. */
export class Conversation {
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0 };
  private readonly model: Model;
  private prompt?: { epoch?: string; text: string };
  /** Lowered when the provider counts more tokens than we estimate. */
  private ceiling = Number.POSITIVE_INFINITY;
  private mayCompact = true;
  private spoken = false;

  constructor(
    private readonly settings: Settings,
    private readonly session: Session,
    private readonly request: TurnRequest,
    /** This turn's, so far. */
    private readonly calls: readonly CallRecord[],
  ) {
    this.model = request.model ?? settings.model;
  }

  /** Asks about the session's messages and then `unsaved`. */
  async ask(unsaved: readonly Message[], tools: readonly Tool[]): Promise<ModelReply> {
    for (let overflows = 0; ; overflows++) {
      const room = this.room(await this.system(), tools);
      await this.compactIfOver(unsaved, room);
      const messages = fitToWindow(mendHistory([...this.session.messages, ...unsaved]), room);
      try {
        return await this.complete(messages, tools);
      } catch (error) {
        const overflow = error instanceof ModelError && error.kind === "context_overflow";
        if (!overflow || overflows === OVERFLOW_RETRIES || messages.length === 1) throw error;
        this.ceiling = totalTokens(messages) / 2;
      }
    }
  }

  private async complete(messages: Message[], tools: readonly Tool[]): Promise<ModelReply> {
    const { images, note, signal, onText, onEvent } = this.request;
    const asked = (images || note) && messages.findLast((message) => message.role === "user");
    const shown = asked && { ...asked, images, content: [asked.content, note].filter(Boolean).join("\n\n") };
    // Keeps the text of one reply from running into the last one's.
    let gap = this.spoken ? "\n\n" : "";
    const speak = (delta: string) => {
      onText?.(gap + delta);
      gap = "";
      this.spoken = true;
    };
    const startedAt = Date.now();
    const reply = await this.model.complete({
      system: await this.system(),
      messages: withToolImages(
        shown ? messages.map((message) => (message === asked ? shown : message)) : messages,
        this.calls,
      ),
      tools,
      signal,
      onText: onText && speak,
    });
    this.count(reply.usage);
    onEvent?.({
      type: "model_reply",
      provider: reply.provider,
      model: reply.model,
      usage: reply.usage,
      startedAt,
    });
    return reply;
  }

  private async system(): Promise<string> {
    const { session, request, settings } = this;
    const epoch = session.binding?.context_epoch;
    if (!this.prompt || this.prompt.epoch !== epoch) {
      this.prompt = { epoch, text: (await settings.systemPrompt?.(session, request.folders)) ?? "" };
    }
    const summary = session.summary && `# Summary of the earlier conversation\n\n${session.summary}`;
    return [this.prompt.text, summary, request.instructions].filter(Boolean).join("\n\n");
  }

  private room(system: string, tools: readonly Tool[]): Room {
    const { contextWindowTokens: window, maxTokens } = this.model;
    const fixed = tools.reduce(
      (sum, tool) => sum + textTokens(tool.description ?? "") + tokensOf(tool.parameters),
      textTokens(system),
    );
    const tokens = Math.min(this.ceiling, window - Math.min(maxTokens, window / 2) - fixed);
    return { tokens, messages: this.settings.limits.maxMessages };
  }

  private async compactIfOver(unsaved: readonly Message[], room: Room): Promise<void> {
    const { session, settings, request, model } = this;
    const all = [...session.messages, ...unsaved];
    if (!this.mayCompact || startOfWindow(all, room) === 0) return;
    const share = settings.limits.consolidationRatio;
    const count = startOfWindow(all, { tokens: room.tokens * share, messages: room.messages * share });
    try {
      const { signal } = request;
      const onUsage = (usage: Usage) => this.count(usage);
      await compactSession(session, count, { model, signal, onUsage, onSummary: settings.onSummary });
      request.onEvent?.({ type: "compacted", messages: count });
    } catch (error) {
      request.signal?.throwIfAborted();
      this.mayCompact = false;
      settings.onWarning?.(
        `The history was not summarised, so this turn sees only its end: ${messageOf(error)}`,
      );
    }
  }

  private count({ inputTokens, outputTokens }: Usage): void {
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  }
}
