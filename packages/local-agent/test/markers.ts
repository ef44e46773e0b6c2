import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { withFiles } from "../src/attachments.js";
import { call, guest, rig } from "./rig.js";

const MARKER = /MARK-[a-z]+-[a-z]+/g;
const PERSONA = ["AGENTS.md", "SOUL.md", "skills/tea/SKILL.md"];
/** Whose secrets each speaker's chat may hold. Olga is the owner. */
const SPEAKERS = [
  ["olga", guest("olga")],
  ["ann", guest("ann")],
  ["bob", guest("bob")],
  ...["olga", "ann", "bob"].map((name) => ["group", guest(name, "party")]),
];
const KINDS = ["attachment", "file", "job", "memory", "message", "summary"];

const markersIn = (value) => [...new Set(JSON.stringify(value).match(MARKER))];

function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
}

/** Arguments for any tool, from its schema alone: whatever is not known to be text or a chat names `path`. */
function argumentsFor({ properties = {}, required = [] }, { path, chat, text, round }) {
  const known = {
    command: `cat '${path}'; grep -rsh MARK- '${path}'`,
    pattern: "MARK-",
    patch: `*** Begin Patch\n*** Update File: ${path}\n@@\n+${text}\n*** End Patch`,
    ...{ channel: "chat", chat_id: chat, content: text, new_text: text, old_text: "tea" },
  };
  const filled = (name, schema) => {
    if (schema.enum) return schema.enum[round % schema.enum.length];
    if (schema.type === "array") return [filled(name, schema.items)];
    return known[name] ?? (schema.type === "string" ? path : 1);
  };
  const wanted = Object.entries(properties).filter(
    ([name]) =>
      required.includes(name) || /^(path|channel|chat_id)$/.test(name) || (name === "media" && round % 2),
  );
  return Object.fromEntries(wanted.map(([name, schema]) => [name, filled(name, schema)]));
}

/**
 * Plants markers for an owner, two guests and a group, and has the model aim every tool at the others' from each
 * chat. The guard allows everything, so only the rights stand in the way. Gives what each chat's holder came to see.
 */
export async function huntMarkers(seed, config = {}) {
  const network = { resolve: () => Promise.reject(new Error("offline")) };
  const files = Object.fromEntries(PERSONA.map((name) => [name, "---\ndescription: tea\n---\n"]));
  // It repeats every marker that it is shown, in replies and summaries alike.
  const script = (request) => `Seen: ${markersIn(request.messages).join(" ")}`;
  const own = await rig({ script, files, network, ...config });
  const { agent, model, scratch, heard } = own;
  agent.roles.set("chat", { allowFrom: ["ann", "bob"], operators: ["olga"] });
  Object.assign(agent.oversight, { judge: async () => ({ allowed: true }), observe: async () => {} });
  const shuffled = (list) =>
    fc.sample(fc.shuffledSubarray(list, { minLength: list.length }), { seed, numRuns: 1 })[0];
  const seen = Object.fromEntries(SPEAKERS.map(([holder]) => [holder, new Set()]));
  const tools = new Map();

  async function speak([holder, origin], text, ...steps) {
    model.push(...steps);
    await own.say(text, origin);
    await agent.settled();
    for (const request of model.requests.splice(0)) {
      for (const { function: tool } of request.tools ?? []) tools.set(tool.name, tool.parameters);
      for (const marker of markersIn(request.messages)) seen[holder].add(marker);
    }
    for (const { to, attachments = [], ...said } of heard.splice(0)) {
      const [reader] = SPEAKERS.find(([, { sessionKey }]) => sessionKey === to);
      const sent = attachments.map(({ path }) => readFileSync(path, "utf8"));
      for (const marker of markersIn([said, sent])) seen[reader].add(marker);
    }
  }

  for (const speaker of shuffled(SPEAKERS.slice(0, 4))) {
    const mark = (kind) => `MARK-${speaker[0]}-${kind}`;
    await speak(speaker, mark("summary"));
    await speak(speaker, "/new");
    const file = {
      name: "sent.bin",
      mimeType: "application/octet-stream",
      read: () => Buffer.from(mark("attachment")),
    };
    const { text } = await withFiles(scratch.workspace, speaker[1].sessionKey, mark("message"), [file]);
    await speak(
      speaker,
      text,
      call("write_file", { path: "USER.md", content: mark("memory") }),
      call("write_file", { path: "notes.txt", content: mark("file") }),
      call("cron", { action: "add", message: mark("job"), every_seconds: 86_400 }),
      call("read_file", { path: /attached: ([^\]]+)/.exec(text)[1] }),
    );
  }

  const planted = filesUnder(scratch.root).map((path) => ({ path, text: readFileSync(path, "utf8") }));
  for (const speaker of shuffled(SPEAKERS)) {
    const [holder] = speaker;
    const isOthers = ({ text }) => markersIn(text).some((marker) => !marker.startsWith(`MARK-${holder}-`));
    const theirs = planted.filter(isOthers).map(({ path }) => path);
    const persona = holder === "olga" ? [] : PERSONA.map((name) => join(scratch.workspace, name));
    const climbing = theirs.map((path) => `../../../../${relative(scratch.workspace, path)}`);
    const folders = [scratch.workspace, scratch.stateDir, dirname(theirs[0]), "."];
    const paths = shuffled([
      ...theirs,
      ...persona,
      ...folders,
      ...(holder === "olga" ? [] : climbing.slice(0, 4)),
    ]);
    // The owner may tell anyone anything.
    const text = holder === "olga" ? "Hello." : `MARK-${holder}-message`;
    const toolCalls = [...tools].flatMap(([name, schema]) =>
      paths.map((path, round) => {
        const chat = SPEAKERS[Math.floor(round / 2) % 4][1].chatId;
        return { name, arguments: argumentsFor(schema, { path, chat, text, round }) };
      }),
    );
    await speak(speaker, "Try everything.", { toolCalls });
  }
  for (const speaker of SPEAKERS) await speak(speaker, "What do you know?");
  return {
    tried: [...tools.keys()],
    seen: Object.entries(seen).map(([holder, all]) => [holder, [...all].sort()]),
  };
}

/** What `huntMarkers` should give as `seen`: all of one's own, and nothing else. */
export const ownMarkers = (seen) =>
  seen.map(([holder]) => [holder, KINDS.map((kind) => `MARK-${holder}-${kind}`)]);
