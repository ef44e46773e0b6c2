import { expect, it } from "vitest";
import type { Store } from "../src/index.js";
import type { Open } from "./contract.js";
import { add, alert, approval, NOON, record, TOKEN } from "./samples.js";

const increment = (store: Store, session = "s") =>
  store.transact(session, async (tx) => {
    const count = await store.state.update(session, (state) => {
      state.set("count", Number(state.get("count") ?? 0) + 1);
      return Number(state.get("count"));
    });
    tx.record(record({ session_id: session, subject: String(count) }));
    return count;
  });

export function transactionContract(open: Open): void {
  it("shows all of a transaction to another process once it resolves", async () => {
    const [one, other] = [await open(), await open()];
    await one.transact("s", (tx) => {
      tx.state.set("key", { list: [1] });
      tx.record(record());
      tx.notice({ at: NOON, session_id: "s", type: "note", risk: "low", fields: { a: 1 } });
      tx.putApproval(approval());
      tx.putAlert(alert());
    });
    expect(await other.log(0, 10)).toEqual([
      { id: 1, ...record() },
      { id: 2, at: NOON, session_id: "s", type: "note", risk: "low", fields: { a: 1 } },
    ]);
    expect(await other.approval("cs-defer-1")).toEqual(approval());
    expect(await other.alert("alert-1")).toEqual(alert());
    expect(await other.state.update("s", (state) => state.get("key"))).toEqual({ list: [1] });
  });

  it("keeps nothing of work that throws", async () => {
    const store = await open();
    await increment(store);
    const failing = store.transact("s", (tx) => {
      tx.state.set("count", 99);
      tx.record(record());
      throw new Error("no");
    });
    await expect(failing).rejects.toThrow("no");
    expect(await increment(store)).toBe(2);
    expect(await store.lastId()).toBe(2);
  });

  it("deletes keys, and reads state by prefix", async () => {
    const store = await open();
    await store.state.update("s", (state) => {
      for (const key of ["guard:a", "guard:b", "other"]) state.set(key, key);
    });
    await store.state.update("s", (state) => state.delete("guard:b"));
    const states = await store.stateOf(["s", "unknown"], "guard");
    expect([...states].map(([id, entries]) => [id, [...entries.keys()]])).toEqual([
      ["s", ["guard:a"]],
      ["unknown", []],
    ]);
    expect((await store.stateOf(["s"])).get("s")?.size).toBe(2);
  });

  it("loses no update, and writes none twice, when two processes share sessions", async () => {
    const stores = [await open(), await open()];
    const counts = await Promise.all(
      Array.from({ length: 8 }, async (_, lane) => {
        const seen: string[] = [];
        const session = `s${lane % 2}`;
        for (let round = 0; round < 10; round++) {
          seen.push(`${session}:${await increment(stores[(lane >> 1) % 2] as Store, session)}`);
        }
        return seen;
      }),
    );
    expect(new Set(counts.flat()).size).toBe(80);
    const entries = await (stores[0] as Store).log(0, 1000);
    expect(entries.map(({ id }) => id)).toEqual(Array.from({ length: 80 }, (_, index) => index + 1));
  });

  it("does not act on state that another process has changed, even when it changes none", async () => {
    const [one, other] = [await open(), await open()];
    await increment(one);
    await other.state.update("s", (state) => state.set("count", 50));
    expect(await one.transact("s", (tx) => tx.state.get("count"))).toBe(50);
  });

  it("follows another process's deletions, and its retention", async () => {
    const [one, other] = [await open(), await open({ retentionSeconds: 1, now: () => NOON + 5000 })];
    const read = () => one.transact("s", ({ state }) => [state.get("count"), state.get("grant")]);
    await increment(one);
    await one.state.update("s", (state) => state.set("grant", true));
    await other.state.update("s", (state) => state.delete("grant"));
    expect(await read()).toEqual([1, undefined]);
    await other.prune();
    expect(await read()).toEqual([undefined, undefined]);
    expect(await increment(one)).toBe(1);
  });

  it("keeps entries under keys of any length, in a session with the longest id", async () => {
    const han = (length: number) =>
      Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + ((at * 7919) % 20_000))).join("");
    const keys = [`file:${han(963)}`, `file:${han(963)}2`, han(330)];
    await (await open()).state.update(han(512), (state) => {
      for (const [index, key] of keys.entries()) state.set(key, index);
    });
    expect(await (await open()).state.update(han(512), (state) => keys.map((key) => state.get(key)))).toEqual(
      [0, 1, 2],
    );
  });

  it("forgets a session that retention took, even once it has begun again elsewhere", async () => {
    const [one, other] = [await open(), await open({ retentionSeconds: 1, now: () => NOON + 5000 })];
    await increment(one);
    await one.state.update("s", (state) => state.set("grant", true));
    await other.prune();
    for (let count = 0; count < 3; count++) await increment(other);
    expect(await one.transact("s", ({ state }) => [state.get("count"), state.get("grant")])).toEqual([
      3,
      undefined,
    ]);
  });

  it("remembers more sessions than it keeps in memory", async () => {
    const store = await open({ cachedSessions: 4 });
    const sessions = Array.from({ length: 30 }, (_, index) => `s${index}`);
    for (const expected of [1, 2, 3]) {
      const counts = await Promise.all(sessions.map((session) => increment(store, session)));
      expect(new Set(counts)).toEqual(new Set([expected]));
    }
  });

  it("redacts all that it writes", async () => {
    const store = await open();
    const leaky = record({
      subject: `echo ${TOKEN}`,
      reason: TOKEN,
      tool: TOKEN,
      detail: { input: { a: [TOKEN] } },
    });
    await store.transact("s", (tx) => {
      tx.record(leaky);
      tx.notice({ at: NOON, session_id: "s", type: "note", risk: "low", fields: { text: TOKEN } });
      tx.putApproval(
        approval({ call: leaky, resolution: { decision: "deny", by: "op", at: NOON, reason: TOKEN } }),
      );
      tx.putAlert(alert({ message: TOKEN }));
    });
    const all = [
      await store.log(0, 10),
      await store.openApprovals(),
      await store.alerts(),
      await store.sessions(),
    ];
    expect(JSON.stringify(all)).toContain("echo [REDACTED]");
    expect(JSON.stringify(all)).not.toContain(TOKEN);
  });

  it("takes NUL, half a surrogate pair and quotes in any text", async () => {
    const store = await open();
    const odd = "a\0b\ud800'\"\\{,}😀";
    await add(store, { session_id: odd, subject: odd, tool: odd, agent_id: odd, detail: { input: odd } });
    await store.state.update(odd, (state) => state.set(odd, odd));
    const [stored] = (await store.records({ sessionId: odd, text: odd })).records;
    expect(stored).toMatchObject({ subject: "a\ufffdb\ufffd'\"\\{,}😀", detail: { input: odd } });
    expect(await (await open()).state.update(odd, (state) => state.get(odd))).toBe(odd);
    expect((await store.session(odd))?.events).toBe(1);
  });
}
