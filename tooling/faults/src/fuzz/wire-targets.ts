import assert from "node:assert/strict";
import { AuthContextError, canonicalJson, createVerifier } from "@clawsentry/auth-context";
import { ADAPTERS, runHook } from "@clawsentry/hooks";
import { shellEvent } from "@clawsentry/testing";
import {
  type AhpEvent,
  dispatch,
  encodeFrame,
  FrameReader,
  MAX_MESSAGE_BYTES,
  parseMessage,
  readCall,
  refusal,
  refuseUnreadable,
} from "../../../../packages/ahp/src/wire.js";
import type { Random } from "../random.js";
import { fixtureLines, packageText } from "./seeds.js";
import type { Target } from "./target.js";

const ODD_VALUES: unknown[] = [null, true, -1, 1e21, 0.5, "", [], [[]], {}, { toString: 1 }];

/** Most edits break JSON, which tests the first step alone. So broken text also goes into a field of a seed. */
function asField(seeds: readonly string[], text: string, random: Random): string {
  const root = JSON.parse(random.pick(seeds));
  for (let holder = root; ; ) {
    const key = random.pick(Object.keys(holder)) ?? "extra";
    if (typeof holder[key] === "object" && holder[key] !== null && !random.oneIn(4)) holder = holder[key];
    else {
      holder[key] = random.oneIn(2) ? random.pick(ODD_VALUES) : text;
      return JSON.stringify(root);
    }
  }
}

function json(name: string, weight: number, examples: unknown[], check: Target["check"]): Target {
  const seeds = examples.map((example) => JSON.stringify(example));
  const either: Target["check"] = (text, random) =>
    check(random.oneIn(2) ? text : asField(seeds, text, random), random);
  return { name, weight, seeds, limit: MAX_MESSAGE_BYTES - 4096, check: either };
}

const EVENT = { ...shellEvent("ls", "/home/dev/project"), id: 1 };
EVENT.params.timestamp = "2026-01-01T00:00:00Z";
const MESSAGES = [EVENT, { ...EVENT, method: "ahp/batch", params: { events: [EVENT.params] } }];

function refuseAll(event: AhpEvent) {
  readCall(event);
  return refusal("judged", "input_invalid");
}

async function checkMessage(text: string): Promise<void> {
  const read = parseMessage(text);
  const reply = JSON.stringify(
    "problem" in read ? refuseUnreadable(read) : await dispatch(read.message, refuseAll),
  );
  assert.doesNotMatch(reply ?? "", /upstream_unavailable/);
  if ("problem" in read) assert.doesNotMatch(reply, /"decision":"allow"/);
  else if (
    reply &&
    read.message.method === "ahp/event" &&
    (read.message.params as AhpEvent)?.event_type === "pre_action"
  )
    assert.match(reply, /"decision":"block"/);
}

function framesIn(bytes: Buffer, chunkSize: () => number): string[] {
  const reader = new FrameReader();
  const frames: string[] = [];
  try {
    for (let at = 0, end = 0; at < bytes.length; at = end) {
      end = at + chunkSize();
      reader.push(bytes.subarray(at, end), (frame) => frames.push(frame));
    }
  } catch (error) {
    assert.match((error as Error).message, /^a frame must hold/);
    frames.push("refused");
  }
  return frames;
}

function checkFrames(text: string, random: Random): void {
  const bytes = Buffer.concat([encodeFrame(1), encodeFrame(text), encodeFrame(2)]);
  const damaged = random.oneIn(2);
  if (damaged) bytes[random.below(random.oneIn(2) ? 9 : bytes.length)] = random.below(256);
  const whole = framesIn(bytes, () => bytes.length);
  assert.deepEqual(
    framesIn(bytes, () => 1 + random.below(64 + (bytes.length >> 10))),
    whole,
  );
  if (!damaged && bytes.length < MAX_MESSAGE_BYTES) assert.deepEqual(whole, ["1", JSON.stringify(text), "2"]);
}

const { vectors } = JSON.parse(packageText("auth-context/fixtures/auth-context-vectors.json")) as {
  vectors: { secret: string; canonical?: string; envelope?: { issued_at: string; signature: string } }[];
};
const SIGNED = vectors.filter(({ secret, envelope }) => envelope && secret === vectors[0]?.secret);

function verify(envelope: unknown) {
  const now = () => Date.parse(SIGNED[0]?.envelope?.issued_at ?? "") + 1000;
  try {
    const { signature: _, ...claims } = createVerifier({ secrets: [SIGNED[0]?.secret ?? ""], now }).verify(
      envelope,
    );
    return canonicalJson(claims);
  } catch (error) {
    if (error instanceof AuthContextError) return undefined;
    throw error;
  }
}

/** What was really signed. Some seeds are forgeries, and an edit may turn one back into its original. */
const GENUINE = new Set(SIGNED.map(({ canonical }) => canonical));
assert.ok(verify(SIGNED[0]?.envelope));

function checkEnvelope(text: string): void {
  const read = parseMessage(text);
  const accepted = verify("message" in read ? read.message : text);
  assert.ok(accepted === undefined || GENUINE.has(accepted), "Claims that nobody signed were accepted");
}

const PAYLOADS = fixtureLines<{ payload: unknown }>("hooks/fixtures/payloads.jsonl").map(
  ({ payload }) => payload,
);

async function checkHook(text: string, random: Random): Promise<void> {
  let calls = 0;
  const judge = async ({ type }: { type: string }) => {
    if (type === "pre_action") calls++;
    return refusal("judged", "input_invalid");
  };
  const around = { cwd: "/home/dev/project", home: "/home/dev" };
  const { stdout, stderr, exitCode } = await runHook(random.pick(ADAPTERS), text, {
    judge,
    around,
    timeoutMs: 60_000,
  });
  assert.doesNotMatch(stderr, /Cannot (?:read|convert)|is not (?:a function|iterable)/);
  if ("problem" in parseMessage(text)) assert.equal(exitCode, 2);
  assert.ok(calls === 0 || exitCode === 2 || stdout.includes("judged"), "A refused call was let through");
}

export const WIRE_TARGETS: Target[] = [
  json("AHP messages", 6, MESSAGES, checkMessage),
  json("frames", 4, MESSAGES, checkFrames),
  json(
    "auth context",
    6,
    SIGNED.map(({ envelope }) => envelope),
    checkEnvelope,
  ),
  json("hook payloads", 4, PAYLOADS, checkHook),
];
