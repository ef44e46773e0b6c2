import { isSamePermit, type Offer } from "@clawsentry/engine";
import type { Approval, RecordFilter, Store, StoredRecord } from "@clawsentry/store";
import type { Context } from "../context.js";
import { allowCommand } from "../grants/command.js";
import { UNATTENDED_POLICY } from "../record/outcome.js";
import { isDoctorProbe } from "../record/probes.js";
import { iso } from "../record/views.js";
import type { Digest, ProjectDigest } from "../wire/index.js";

const PAGE = 1000;
const MAX_RECORDS = 20_000;
const MAX_COMMAND_LENGTH = 500;
const NO_PROJECT = "(no project)";

const OUTCOMES = {
  "allow-once": "allowed once",
  "allow-session": "allowed for the session",
  "allow-always": "allowed always",
  modify: "rewritten",
  deny: "denied",
};

type Scope = Pick<RecordFilter, "member" | "project"> & { since: number };

interface Question {
  record: StoredRecord;
  outcome: string;
  by: string | null;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** Newest first. */
async function recordsOf(store: Store, verdict: "defer" | "block", scope: Scope): Promise<StoredRecord[]> {
  const all: StoredRecord[] = [];
  let cursor: number | undefined;
  do {
    const { records, next } = await store.records({ ...scope, verdict, cursor, limit: PAGE });
    // Only their starts are shown, and a day's worth of whole inputs would fill the memory.
    for (const record of records)
      all.push({
        ...record,
        subject: record.subject.slice(0, MAX_COMMAND_LENGTH),
        detail: { ...record.detail, effects: undefined, findings: undefined },
      });
    cursor = next ?? undefined;
  } while (cursor !== undefined && all.length < MAX_RECORDS);
  return all;
}

function endOf(approval: Approval | undefined): Omit<Question, "record"> {
  const { state, resolution } = approval ?? {};
  if (!resolution) return { outcome: "not answered", by: null };
  if (state === "timeout") return { outcome: "timed out", by: null };
  return resolution.withdrawn
    ? { outcome: "withdrawn", by: null }
    : { outcome: OUTCOMES[resolution.decision], by: resolution.by };
}

/** One for each approval, however often its call was retried. */
async function questionsOf(store: Store, deferred: readonly StoredRecord[]): Promise<Question[]> {
  const asked = groupBy(deferred, ({ id, detail }) => detail.approval_id ?? String(id))
    .map(([latest]) => latest)
    .sort((a, b) => b.id - a.id);
  const questions: Question[] = [];
  for (let from = 0; from < asked.length; from += PAGE) {
    const some = asked.slice(from, from + PAGE);
    const approvals = await store.approvals(some.map(({ detail }) => detail.approval_id ?? ""));
    const byId = new Map(approvals.map((approval) => [approval.id, approval]));
    for (const record of some)
      questions.push({ record, ...endOf(byId.get(record.detail.approval_id ?? "")) });
  }
  return questions;
}

const keyOf = ({ detail, tool, subject }: StoredRecord) =>
  detail.offer?.permits.map(({ hash }) => hash).join() ?? `${tool} ${subject}`;

const summed = ({ subject, tool, reason, at }: StoredRecord, count: number) => ({
  command: subject || (tool ?? ""),
  reason,
  count,
  last_at: iso(at),
});

async function isGranted({ grants }: Context, { permits }: Offer): Promise<boolean> {
  const held = await grants.lookup(permits.map(({ hash }) => hash));
  return permits.every((permit) => held.some((it) => isSamePermit(it, permit)));
}

async function projectDigest(
  context: Context,
  blocked: StoredRecord[],
  questions: Question[],
): Promise<Omit<ProjectDigest, "project" | "lost">> {
  const alike = groupBy(questions, ({ record }) => keyOf(record));
  const repeats: ProjectDigest["repeats"] = [];
  for (const [{ record }, ...earlier] of alike) {
    const { offer } = record.detail;
    if (earlier.length > 0 && offer && !(await isGranted(context, offer)))
      repeats.push({ ...summed(record, earlier.length + 1), allow: allowCommand(record) });
  }
  return {
    stopped: groupBy(blocked, keyOf).map((group) => summed(group[0], group.length)),
    asked: alike.map((group) => ({
      ...summed(group[0].record, group.length),
      outcomes: Object.fromEntries(
        groupBy(group, ({ outcome }) => outcome).map((same) => [same[0].outcome, same.length]),
      ),
    })),
    answered: groupBy(questions, ({ outcome, by }) => `${outcome} ${by}`).map((same) => ({
      outcome: same[0].outcome,
      by: same[0].by,
      count: same.length,
    })),
    repeats,
  };
}

async function lossesSince(store: Store, scope: Scope) {
  const { since } = scope;
  const { alerts } = await store.alerts({ since, severity: "high", metric: "work_lost", limit: PAGE });
  const losses = [];
  for (const { session_id, at, message, details } of alerts) {
    const [record] = (await store.records({ ...scope, since: undefined, sessionId: session_id, limit: 1 }))
      .records;
    if (!record) continue;
    const checkpoint = typeof details.checkpoint === "string" ? details.checkpoint : null;
    losses.push({
      workspace: record.workspace,
      detail: record.detail,
      loss: { at: iso(at), message, checkpoint },
    });
  }
  return losses;
}

/** What happened while nobody looked, by project, the busiest first. */
export async function digest(context: Context, scope: Scope): Promise<Digest> {
  const { since } = scope;
  const { store } = context;
  const [deferred, blocks] = [await recordsOf(store, "defer", scope), await recordsOf(store, "block", scope)];
  // A block with an approval is the end of a question, and is counted with it.
  const unasked = blocks.filter(
    ({ detail, session_id }) => !detail.approval_id && !isDoctorProbe(session_id),
  );
  const isRefusedQuestion = ({ detail }: StoredRecord) => detail.policy_id === UNATTENDED_POLICY;
  const blocked = unasked.filter((record) => !isRefusedQuestion(record));
  const questions = [
    ...(await questionsOf(store, deferred)),
    ...unasked
      .filter(isRefusedQuestion)
      .map((record) => ({ record, outcome: "denied unattended", by: null })),
  ];
  const losses = await lossesSince(store, scope);

  // An offer knows which project a worktree belongs to.
  const homes = new Map(
    [...deferred, ...blocks].flatMap(({ workspace, detail }) =>
      detail.offer ? [[workspace, detail.offer.project]] : [],
    ),
  );
  const projectOf = ({ workspace, detail }: Pick<StoredRecord, "workspace" | "detail">) =>
    detail.origin?.project ?? homes.get(workspace) ?? workspace ?? NO_PROJECT;
  const everything = [
    ...blocked.map((record) => ({ project: projectOf(record), record })),
    ...questions.map((question) => ({ project: projectOf(question.record), question })),
    ...losses.map((lost) => ({ project: projectOf(lost), loss: lost.loss })),
  ];
  const projects: ProjectDigest[] = [];
  for (const items of groupBy(everything, ({ project }) => project)) {
    const own = items.flatMap((item) => ("record" in item ? item.record : []));
    const asked = items.flatMap((item) => ("question" in item ? item.question : []));
    const lost = items.flatMap((item) => ("loss" in item ? item.loss : []));
    projects.push({ project: items[0].project, ...(await projectDigest(context, own, asked)), lost });
  }
  return { since: iso(since), projects, truncated: Math.max(deferred.length, blocks.length) >= MAX_RECORDS };
}
