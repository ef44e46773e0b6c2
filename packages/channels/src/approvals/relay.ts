import { KeyedQueue } from "@clawsentry/common/queue";
import { messageWithCause } from "../common/errors.js";
import type { Hub, Message, Target } from "../hub/types.js";
import { openQuestions, type Post, type Question } from "./questions.js";
import type { Approval, ApprovalSource } from "./source.js";
import {
  buttonsFor,
  concealCodes,
  outcomeLine,
  promptLine,
  readAnswer,
  requestText,
  type TypedAnswer,
} from "./wording.js";

export interface RelayOptions {
  hub: Hub;
  supervisor: ApprovalSource;
  /** One more chat to ask in, such as the one that the call came from. Only operators can answer there too. */
  alsoTo?(approval: Approval): Target | undefined;
  /** How soon a message that could not be delivered is tried again. */
  retryMs?: number;
}

export interface Relay {
  /** Call it before closing the hub or the supervisor. */
  close(): Promise<void>;
}

const samePlace = (one: Target, other: Target) =>
  one.channel === other.channel && one.chat === other.chat && one.thread === other.thread;

/** Puts each open approval to the operators' chats, takes their answers, and shows how it ended. */
export async function relayApprovals({
  hub,
  supervisor,
  alsoTo,
  retryMs = 30_000,
}: RelayOptions): Promise<Relay> {
  const stopping = new AbortController();
  const { signal } = stopping;
  // Each channel has its own lane, so a slow one delays no other.
  const queue = new KeyedQueue();
  const warned = new Set<string>();
  const warn = (error: unknown) => {
    const message = `An approval could not be relayed: ${messageWithCause(error)}`;
    if (!signal.aborted && !warned.has(message)) hub.warn(message);
    warned.add(message);
  };
  const loading = openQuestions(hub.stateDir, warn);
  const reachable = () =>
    hub
      .status()
      .flatMap(({ channel, state }) =>
        state === "connected" && hub.operated.includes(channel) ? [channel] : [],
      );

  async function ask(question: Question, approval: Approval, to: Target): Promise<void> {
    if (signal.aborted || question.posts.some((post) => samePlace(post.to, to))) return;
    const text = requestText(approval, question.code);
    const last = (await hub.send(to, { text, buttons: buttonsFor(question.code, approval) })).at(-1);
    question.posts.push({ to, text: last?.text ?? text, id: last?.id });
    warned.clear();
    (await loading).save();
  }

  async function conclude({ code }: Question, { to, id, text }: Post, outcome: string): Promise<void> {
    const concluded = text.replace(promptLine(code), () => outcome);
    const edited = id && concluded !== text && (await hub.edit(to, id, concluded).catch(() => false));
    if (!edited) await hub.send(to, `${code}: ${outcome}`);
  }

  /** Works from the approvals as they stand, so a restart, a gap or a lost connection misses nothing. */
  async function reconcile(channel: string): Promise<void> {
    const questions = await loading;
    if (signal.aborted) return;
    const open = await supervisor.approvals();
    const openIds = new Set(open.map(({ approval_id }) => approval_id));
    for (const question of questions.all()) {
      if (openIds.has(question.approvalId)) continue;
      const posts = question.posts.filter((post) => post.to.channel === channel);
      if (posts.length === 0) continue;
      const approval = await supervisor.approval(question.approvalId);
      if (approval?.approval_state === "pending") continue;
      for (const post of posts) await conclude(question, post, outcomeLine(approval)).catch(warn);
      question.posts = question.posts.filter((post) => !posts.includes(post));
      questions.save();
    }
    if (open.length === 0) return;
    const operators = await hub.approvalTargets(channel);
    for (const approval of open) {
      const also = alsoTo?.(approval);
      const targets =
        also?.channel === channel
          ? [...operators, { channel, chat: also.chat, thread: also.thread }]
          : operators;
      for (const to of targets) await ask(questions.about(approval.approval_id), approval, to).catch(warn);
    }
  }

  let detach: (() => void) | undefined;
  function refresh(): void {
    const channels = signal.aborted ? [] : reachable();
    // Calls are held only while somebody could answer.
    if (channels.length > 0) detach ??= supervisor.attachOperator();
    else {
      detach?.();
      detach = undefined;
    }
    for (const channel of channels) {
      if (queue.length(channel) < 2) queue.run(channel, () => reconcile(channel)).catch(warn);
    }
  }

  async function answer(message: Message, { decision, code, rest }: TypedAnswer): Promise<void> {
    const question = (await loading).withCode(code);
    if (!question) return message.reply(`No approval has the code ${code}.`);
    if (rest && decision !== "deny") return message.reply(`Nothing was allowed. ${promptLine(code)}`);
    const told = question.posts.some(({ to }) => to.channel === message.channel && to.chat === message.chat);
    const by = message.principal;
    const result = await supervisor.resolve(question.approvalId, {
      decision,
      by,
      reason: conceal(rest) || undefined,
    });
    if (result.status === "invalid") return message.reply(`${code} is still open: ${result.error}`);
    if (result.status === "ok" && told) return;
    await message.reply(`${code}: ${outcomeLine(await supervisor.approval(question.approvalId))}`);
  }

  // Until the saved codes are read, anything of their shape is hidden.
  let conceal = (text: string) => concealCodes(text, () => true);
  const stopIntercepting = hub.intercept((message, admitted) => {
    const typed = readAnswer(message.text);
    if (!typed) return { ...message, text: conceal(message.text) };
    if (message.operator) answer(message, typed).catch(warn);
    else if (admitted) message.reply("Only an operator can answer an approval.").catch(warn);
    return undefined;
  });
  ({ conceal } = await loading.catch((error) => {
    stopIntercepting();
    throw error;
  }));

  const stopWatching = hub.onStatus(refresh);
  const retrying = setInterval(refresh, retryMs).unref();
  const following = (async () => {
    const types = ["defer_pending", "defer_resolved"];
    // The replay covers whatever happens between the first look and the start of the subscription.
    for await (const _ of supervisor.subscribe({ types, replay: 50, signal })) refresh();
  })().catch(warn);
  refresh();

  return {
    async close() {
      stopping.abort();
      clearInterval(retrying);
      stopWatching();
      refresh();
      await following;
      await (await loading).close();
    },
  };
}
