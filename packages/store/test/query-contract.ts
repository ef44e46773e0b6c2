import { expect, it } from "vitest";
import type { RecordFilter } from "../src/index.js";
import type { Open } from "./contract.js";
import { add, alert, approval, MINUTE, NOON } from "./samples.js";

const REVIEW = { tier: "L2", status: "skipped", reason: "budget" } as const;

export function queryContract(open: Open): void {
  it.each([
    [{}, 2103, { allow: 1, defer: 2101, block: 1 }, { wipe: 2102, push: 1 }],
    [{ verdict: "block" }, 1, { block: 1 }, { wipe: 1, push: 1 }],
    [{ limit: 3 }, 3, { allow: 1, defer: 1, block: 1 }, { wipe: 2, push: 1 }],
    [{ sessionId: "none", limit: 3 }, 0, {}, {}],
  ] as const)("counts the records that match %j", async (filter, total, verdicts, rules) => {
    const store = await open();
    const finding = { source: "rule", verdict: "defer", risk: "high", reason: "why" } as const;
    const by = (...names: string[]) => ({ findings: names.map((rule) => ({ ...finding, rule })) });
    await add(
      store,
      { at: NOON + MINUTE, detail: { input: by("quoted") } },
      { at: NOON + MINUTE, verdict: "block", detail: by("wipe", "push") },
      ...Array.from({ length: 2101 }, () => ({ verdict: "defer", detail: by("wipe") }) as const),
    );
    const counts = await store.countRecords(filter);
    expect([counts.total, Object.fromEntries(counts.verdict), Object.fromEntries(counts.rule)]).toEqual([
      total,
      verdicts,
      rules,
    ]);
  });

  it("filters records", async () => {
    const store = await open();
    await add(
      store,
      { event_id: "a", at: NOON - 3 * MINUTE, subject: "echo 100% Ärger" },
      { event_id: "b", at: NOON - 2 * MINUTE, verdict: "defer", risk: "high", detail: { checkpoint: "c1" } },
      {
        event_id: "c",
        at: NOON - MINUTE,
        verdict: "block",
        risk: "critical",
        reason: "Wipes Home",
        agent_id: "x",
      },
      {
        event_id: "d",
        session_id: "t",
        tool: "Read",
        event_type: "post_action",
        detail: { reviews: [REVIEW] },
      },
    );
    const cases: [RecordFilter, string][] = [
      [{}, "dcba"],
      [{ order: "oldest" }, "abcd"],
      [{ verdict: "defer" }, "b"],
      [{ verdict: "allow" }, "da"],
      [{ risk: "high" }, "b"],
      [{ risk: "low" }, "da"],
      [{ minRisk: "high" }, "cb"],
      [{ agentId: "x" }, "c"],
      [{ sessionId: "t" }, "d"],
      [{ eventType: "pre_action" }, "cba"],
      [{ tool: "READ" }, "d"],
      [{ text: "wipes home" }, "c"],
      [{ text: "0% ÄRG" }, "a"],
      [{ text: "ärger" }, "a"],
      [{ text: "%" }, "a"],
      [{ text: "l_" }, ""],
      [{ text: "ä*" }, ""],
      [{ reviewed: true }, "d"],
      [{ checkpoint: true }, "b"],
      [{ since: NOON - 2 * MINUTE, until: NOON }, "cb"],
      [{ verdict: "block", sessionId: "t" }, ""],
    ];
    for (const [filter, expected] of cases) {
      const { records } = await store.records(filter);
      expect(records.map(({ event_id }) => event_id).join(""), JSON.stringify(filter)).toBe(expected);
    }
  });

  it.each(["newest", "oldest"] as const)(
    "pages by time, %s first, with ties and late arrivals",
    async (order) => {
      const store = await open();
      const times = [5, 1, 3, 3, 3, 3, 9, 2, 3, 7];
      await add(store, ...times.map((time) => ({ at: NOON + time })));
      const seen: { id: number; at: number }[] = [];
      for (let cursor: number | null | undefined; cursor !== null; ) {
        const page = await store.records({ order, cursor, limit: 3 });
        seen.push(...page.records);
        cursor = page.next;
      }
      const sorted = times.toSorted((a, b) => (order === "oldest" ? a - b : b - a));
      expect(seen.map(({ at }) => at - NOON)).toEqual(sorted);
      expect(new Set(seen.map(({ id }) => id)).size).toBe(times.length);
    },
  );

  it("lists open approvals by when they expire", async () => {
    const store = await open();
    expect(await store.approvalQueue()).toEqual({ open: 0, nextExpiry: null });
    await store.transact("s", (tx) => {
      tx.putApproval(approval({ id: "late", expires_at: NOON + 2 }));
      tx.putApproval(approval({ id: "soon", expires_at: NOON + 1, session_id: "t" }));
      tx.putApproval(approval({ id: "closed" }));
      tx.putApproval(approval({ id: "closed", state: "resolved" }));
    });
    const ids = async (filter = {}) => (await store.openApprovals(filter)).map(({ id }) => id);
    expect(await ids()).toEqual(["soon", "late"]);
    expect(await ids({ sessionId: "s" })).toEqual(["late"]);
    expect(await ids({ expiredBy: NOON + 1 })).toEqual(["soon"]);
    expect(await store.approvalQueue()).toEqual({ open: 2, nextExpiry: NOON + 1 });
  });

  it("filters alerts, and counts the unacknowledged whatever the filter", async () => {
    const store = await open();
    await store.transact("s", (tx) => {
      tx.putAlert(alert({ id: "a", at: NOON - 2 }));
      tx.putAlert(alert({ id: "b", at: NOON - 1, severity: "critical" }));
      tx.putAlert(alert({ id: "c", acknowledged_at: NOON, acknowledged_by: "op" }));
    });
    const ids = async (filter = {}) => (await store.alerts(filter)).alerts.map(({ id }) => id).join("");
    expect([await ids(), await ids({ severity: "high" }), await ids({ acknowledged: false })]).toEqual([
      "cba",
      "ca",
      "ba",
    ]);
    expect(await store.alerts({ since: NOON })).toMatchObject({ alerts: [{ id: "c" }], unacknowledged: 2 });
  });
}
