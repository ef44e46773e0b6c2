import fc from "fast-check";
import { expect, it } from "vitest";
import type { Open } from "./contract.js";
import { add, alert, approval, DAY, MINUTE, NOON } from "./samples.js";

export function rollupContract(open: Open): void {
  it("gives the same totals as counting the records, for any window, when two processes add them up", async () => {
    const [store, other] = [await open(), await open()];
    const age = fc.oneof(fc.nat(5 * MINUTE), fc.nat(3 * DAY));
    const shape = fc.record({ age, session: fc.nat(40), stopped: fc.boolean() });
    const records = fc.sample(shape, { seed: 7, numRuns: 900 }).map(({ age, session, stopped }) => ({
      at: NOON - age,
      session_id: `s${session}`,
      verdict: stopped ? ("block" as const) : ("allow" as const),
    }));
    await Promise.all([add(store, ...records.slice(0, 450)), add(other, ...records.slice(450))]);

    const times = [
      0,
      ...fc.sample(age, { seed: 8, numRuns: 40 }).map((ago) => NOON - Math.ceil(ago / 1000) * 1000),
    ];
    const [totals] = await Promise.all([store.totals(times), other.totals(times)]);
    times.forEach((since, index) => {
      const within = records.filter(({ at }) => at >= since);
      expect(totals[index]?.records).toBe(within.length);
      expect(totals[index]?.verdict.block ?? 0).toBe(
        within.filter(({ verdict }) => verdict === "block").length,
      );
      expect(totals[index]?.active_sessions).toBe(new Set(within.map(({ session_id }) => session_id)).size);
    });

    for (const since of [0, NOON - MINUTE, NOON - DAY]) {
      const trend = await store.trend(since);
      const counted = trend.reduce(
        (sum, { verdicts }) => sum + (verdicts.allow ?? 0) + (verdicts.block ?? 0),
        0,
      );
      expect(trend.length).toBeLessThanOrEqual(60);
      expect(counted).toBe(records.filter(({ at }) => at >= (trend[0]?.at ?? 0)).length);
    }
  });

  it("adds up a session, and keeps its highest risk", async () => {
    const store = await open();
    await add(
      store,
      { score: 1 },
      { score: 2, risk: "high", verdict: "defer" },
      { event_type: "post_action" },
    );
    expect(await store.session("s")).toMatchObject({
      risk: "high",
      events: 3,
      high_risk_events: 1,
      cumulative_score: 3,
      latest_score: 2,
      score_ewma: expect.closeTo(1.3),
      verdicts: { allow: 2, defer: 1 },
      tools: { Bash: 3 },
    });
  });

  it("lists first, among sessions of one risk, the one with more high-risk events", async () => {
    const store = await open();
    const events = (session_id, count, at) => Array(count).fill({ session_id, at, risk: "critical" });
    await add(store, ...events("many", 12, NOON - 1), ...events("few", 2, NOON));
    expect(await store.sessions({ limit: 1 })).toMatchObject([{ session_id: "many" }]);
  });

  it("lists sessions by risk or by time, with or without those that have ended", async () => {
    const store = await open();
    await add(
      store,
      { session_id: "a", at: NOON - 3, risk: "critical" },
      { session_id: "b", at: NOON - 2 },
      { session_id: "c", at: NOON - 1, risk: "high", event_type: "session", subtype: "session:end" },
      { session_id: "d" },
    );
    const ids = async (filter = {}) => (await store.sessions(filter)).map((each) => each.session_id).join("");
    expect(await ids()).toBe("acdb");
    expect(await ids({ sort: "last_event", limit: 3 })).toBe("dcb");
    expect(await ids({ active: true })).toBe("adb");
    expect(await ids({ minRisk: "high", since: NOON - 2 })).toBe("c");
    expect((await store.totals([0]))[0]?.active_sessions).toBe(3);
  });

  it("bounds the names that agents make up", async () => {
    const store = await open();
    const names = ["__proto__", "constructor", ...Array.from({ length: 200 }, (_, index) => `f${index}`)];
    await add(store, ...names.map((framework) => ({ framework })));
    const counts = (await store.totals([0]))[0]?.framework ?? {};
    expect(Object.keys(counts).length).toBeLessThanOrEqual(65);
    expect(Object.values(counts).reduce((sum, count) => sum + count)).toBe(names.length);
  });

  it("deletes what is past retention, but no open approval", async () => {
    const store = await open({ retentionSeconds: 3600 });
    const old = NOON - 61 * MINUTE;
    await add(store, ...Array.from({ length: 450 }, () => ({ session_id: "old", at: old })));
    await add(store, { session_id: "waiting", at: old }, { session_id: "new", at: NOON - 59 * MINUTE });
    for (const session of ["old", "waiting", "new"])
      await store.state.update(session, (state) => state.set("k", 1));
    await store.transact("waiting", (tx) => {
      tx.putApproval(approval({ id: "open", session_id: "waiting" }));
      tx.putApproval(approval({ id: "closed", state: "timeout", expires_at: old }));
      tx.putAlert(alert({ at: old }));
    });
    await store.prune();

    expect((await store.records()).records.map(({ session_id }) => session_id)).toEqual(["new"]);
    expect((await store.totals([0, NOON - DAY])).map(({ records }) => records)).toEqual([1, 1]);
    expect([await store.approval("closed"), await store.alert("alert-1")]).toEqual([undefined, undefined]);
    expect(await store.openApprovals()).toHaveLength(1);
    const kept = ["old", "waiting", "new"].map((id) => store.state.update(id, (state) => state.get("k")));
    expect(await Promise.all(kept)).toEqual([undefined, 1, 1]);
  });

  it("deletes nothing when the clock jumps ahead, until the retention has passed since", async () => {
    let time = NOON;
    const store = await open({ now: () => time });
    await add(store, { at: NOON - 20 * DAY }, { at: NOON });
    const left = [];
    for (const days of [400, 401, 415, 431]) {
      time = NOON + days * DAY;
      await store.prune();
      left.push((await store.records()).records.length);
    }
    expect(left).toEqual([2, 2, 1, 0]);
  });

  it("never gives an id twice, even after all records have expired", async () => {
    const store = await open({ retentionSeconds: 1 });
    await add(store, { at: NOON - DAY }, { at: NOON - DAY });
    await store.prune();
    await add(store, {});
    expect((await store.records()).records.map(({ id }) => id > 2)).toEqual([true]);
    expect((await store.totals([0]))[0]?.records).toBe(1);
  });

  it("keeps the newest 5000 alerts", async () => {
    const store = await open();
    await store.transact("s", (tx) => {
      for (let age = 0; age < 5010; age++) tx.putAlert(alert({ id: `a${age}`, at: NOON - age }));
    });
    await store.prune();
    expect(await store.alerts({ limit: 1 })).toMatchObject({ alerts: [{ id: "a0" }], unacknowledged: 5000 });
  });
}
