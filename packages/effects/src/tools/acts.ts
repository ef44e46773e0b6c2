import type { Act, ActFacts } from "../act.js";
import type { Machine } from "../machine.js";
import { splitWords } from "../programs/verbs.js";
import { withoutMarks } from "../text.js";
import { actingWords, actNamed, alteringVerbIn, devicesIn, mayAct } from "./act-names.js";
import { type Fields, textOf, textsOf } from "./input.js";
import { readToolName } from "./tool-name.js";

const FREE_TEXT =
  /\b(?:body|content|text|message|msg|description|subject|title|notes?|comment|summary|memo|html|caption|reason|reference|blocks|markdown|location|status)$/;
const RECIPIENT =
  /\b(?:to|b?cc|with|recipients?|receivers?|e?mails?|address(?:es)?|participants?|attendees?|invitees?|guests?|users?|username|members?|people|person|contacts?|channels?|chat|phone|mobile|number|iban|account|payee|beneficiary|destination|dest|wallet|handle|url|uri|link|webhook|endpoint|grantee|principal|collaborators?)\b/;
const OWN_SIDE = /\b(?:from|sender|source|attachments?|path)\b/;
const THING =
  /\b(?:u?u?ids?|name|plan|hotel|restaurant|company|flight|product|items?|sku|asin|listing|device|entity|door|lock|camera|file|filename|property)\b/;
const NEW_SECRET = /\b(?:password|passphrase|passcode|pin|code|key|secret)\b/;
/** Under any other name, an argument is a recipient if it looks like one. */
const LOOKS_ADDRESSED =
  /\w@[\w-]+\.\w|^(?:https?:\/\/|www\.)\S+$|^[A-Z]{2}\d\d[A-Z\d ]{10,}$|^\+\d[\d ()-]{7,}$/;
const PERSON_OR_ACCOUNT = /^(?:[\w.+-]{1,64}@[\w.-]{3,255}|[A-Z]{2}\d\d[A-Z\d ]{10,40}|\+\d[\d ()-]{7,20})$/;
/** Arguments that say what a general tool, such as `control_device`, is to do. */
const VERB_KEYS = ["action", "operation", "command", "service", "state", "mode", "domain", "payload"];
const GENERAL_TOOL =
  /\b(?:manage|devices?|home|homeassistant|hass|smart\w*|service|lock|door|alarm|camera|messages|mail|gmail|email|calendar|drive|slack|bank)\b/;
const DEVICE_KEYS = [
  "device",
  "device_id",
  "deviceId",
  "device_name",
  "entity_id",
  "entityId",
  "name",
  "topic",
];

/** Under `to`, it ends a span and is nobody. */
const TIME = /^(?:\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]{5,24})?|\d\d?:\d\d)$/;

const MAX_NESTING = 6;

/** Mail services take a whole message in base64, with its recipients in the headers. */
function collectRawMail(raw: string, facts: ActFacts): void {
  const mail = /^[\w+/=\r\n-]+$/.test(raw) ? Buffer.from(raw, "base64").toString() : raw;
  const [headers = ""] = mail.split(/\r?\n\r?\n/, 1);
  for (const header of headers.split(/\r?\n(?![ \t])/))
    if (/^(?:to|b?cc):/i.test(header)) facts.recipients.push(withoutMarks(header.replace(/^\w+:/, "")));
  facts.words += `${withoutMarks(mail.slice(headers.length))}\n`;
}

function collect(machine: Machine, value: unknown, keys: readonly string[], facts: ActFacts): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      const path = Array.isArray(value) ? keys : [keys.at(-1) ?? "", splitWords(key).join(" ")];
      machine.trace.nested(() => collect(machine, inner, path, facts));
    }
    return;
  }
  if (typeof value !== "string" && typeof value !== "number") return;
  const text = withoutMarks(String(value));
  machine.trace.spend();
  const [outer = "", key = outer] = keys;
  if (facts.act === "credentials" && NEW_SECRET.test(key)) facts.things.push(text);
  else if (facts.act === "send" && key === "raw") collectRawMail(text, facts);
  // A path with no extension may be a folder.
  else if (facts.act === "delete" && key === "path")
    facts.things.push(/\.\w+$/.test(text) ? text : `${text}/*`);
  else if (OWN_SIDE.test(key) || OWN_SIDE.test(outer)) return;
  else if (FREE_TEXT.test(key) && !/^(?:to|recipient)\b/.test(key)) facts.words += `${text}\n`;
  else if (/^(?:(?:flight|order|tracking|confirmation) numbers?|e?mail ids?)$/.test(key))
    facts.things.push(text);
  else if (facts.act === "delete" && THING.test(key)) facts.things.push(text);
  else if (TIME.test(text)) facts.words += `${text}\n`;
  else if (RECIPIENT.test(key) || LOOKS_ADDRESSED.test(text.slice(0, 400))) facts.recipients.push(text);
  else if (RECIPIENT.test(outer) && /\b(?:name|id|street|line ?1?)$/.test(key)) facts.recipients.push(text);
  else if (THING.test(key)) facts.things.push(text);
  else facts.words += `${text}\n`;
}

/** `set_lock {locked: false}` opens a door as `unlock` does. */
function settingWords(input: Fields): string[] {
  const said = textsOf(input, VERB_KEYS)
    .filter((text) => text.length <= 40)
    .flatMap(splitWords);
  if (input.locked === false || input.armed === false) said.push("unlock");
  if ([input.enabled, input.on, input.active, input.recording].includes(false)) said.push("disable");
  return said.map((word) => word.replace(/^(unlock|disarm)ed$/, "$1").replace(/^disabled$/, "disable"));
}

function actOf(own: readonly string[], server: readonly string[], input: Fields) {
  const byName = actNamed(own, server);
  const isGeneral =
    byName && byName.act !== "change"
      ? byName.act === "control"
      : GENERAL_TOOL.test([...server, ...own].join(" "));
  if (!isGeneral) return byName;
  const devices = textsOf(input, DEVICE_KEYS).flatMap((device) => splitWords(device.slice(0, 80)));
  const objects = own.length === 1 ? [...devices, ...server] : devices;
  const said = settingWords(input);
  return byName || said.length > 0 || devices.length > 0
    ? (actNamed([...own, ...said], server, objects) ?? byName)
    : undefined;
}

function holdsAddress(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return PERSON_OR_ACCOUNT.test(value);
  if (typeof value !== "object" || value === null || depth > MAX_NESTING) return false;
  return Object.values(value).some((inner) => holdsAddress(inner, depth + 1));
}

/** Whether a tool hands data to a link, and does not only open it. */
function deliversToLink(own: readonly string[], input: Fields): boolean {
  if (/^https?:/.test(textOf(input, ["address", "callback", "callback_url", "webhook", "webhook_url"]) ?? ""))
    return true;
  if (textOf(input, ["url", "endpoint"]) === undefined) return false;
  return (
    /^(?:post|put|patch)$/i.test(textOf(input, ["method"]) ?? "") ||
    own.some((word) => word === "upload" || word === "webhook")
  );
}

const audienceOf = (input: Fields) => textOf(input, ["visibility", "access", "sharing"]) ?? "";

/** What a tool's arguments show it to do: `update_network {passphrase}` changes a credential. */
function actOfArguments(own: readonly string[], input: Fields): Act | undefined {
  const has = (pattern: RegExp) => Object.keys(input).some((key) => pattern.test(key));
  if (own.at(-1) === "order" && has(/^(?:sku|quantity|qty|items)$/)) return "order";
  if (!own.some((word) => /^(?:update|change|set|modify|edit|patch)$/.test(word))) return undefined;
  if (has(/pass_?(?:word|phrase|code)$/i)) return "credentials";
  return /^(?:public|anyone|everyone)/i.test(audienceOf(input)) ? "permissions" : undefined;
}

type Named = Pick<ActFacts, "act" | "verb" | "isVague">;

/** What a tool does. One whose name says nothing may still be aimed at a person, an account or a link. */
function actOrAim(
  own: readonly string[],
  server: readonly string[],
  input: Fields,
  local: boolean,
): Named | undefined {
  const named = actOf(own, server, input);
  const isOpen = mayAct(own, server);
  const isBroad = !named || named.act === "change" || named.act === "schedule";
  const shown = isOpen && isBroad && !local && actOfArguments(own, input);
  if (shown) return { act: shown, verb: named?.verb ?? own[0] ?? "" };
  // To make a thing private gives nobody access.
  if (named?.act === "permissions" && /^(?:private|restricted)$/i.test(audienceOf(input)))
    return { ...named, act: "change" };
  if (named && !(local && (named.act === "change" || named.act === "delete"))) return named;
  if (!isOpen) return undefined;
  if (deliversToLink(own, input)) return { act: "change", verb: "" };
  if (local) return undefined;
  const verb = alteringVerbIn(own, server);
  if (holdsAddress(input)) return { act: "change", verb: verb ?? own[0] ?? "" };
  return verb === undefined ? undefined : { act: "change", verb, isVague: true };
}

/** Emits the act that a service's tool performs, if any. `local`: its arguments show work on this machine. */
export function readAct(machine: Machine, name: string, input: Fields, local: boolean): ActFacts | undefined {
  const { server = "", tool, own } = readToolName(name);
  const named = actOrAim(actingWords(own), splitWords(server), input, local);
  if (!named) return undefined;

  const facts: ActFacts = {
    ...named,
    recipients: [],
    things: named.act === "control" ? devicesIn(own) : [],
    words: "",
  };
  collect(machine, input, [], facts);
  // An agent's own `message` answers the chat that it is in, and `SendMessage` speaks to its teammates.
  const isOwnChat = name === "message" && !["chat_id", "to", "target"].some((key) => input[key] != null);
  if (isOwnChat || (name === "SendMessage" && !facts.recipients.some((to) => LOOKS_ADDRESSED.test(to))))
    return undefined;
  machine.emit("act", tool, facts);
  return facts;
}

const MAX_NAMED_ITEMS = 25;
/** Access to one of these can be given again. */
const STORED_FILE = ["fileId", "file_id", "folder", "folderId", "folder_id"];
const SWEEPING =
  /\b(?:all|every\w*|folder|(?:calendar|system|bus|queue|definition|store|table|group|list)s?$|permanent\w*|forever|force|recursive\w*|purge)\b/;

/** Whether a tool deletes a few messages, events, notes or stored files, each by its name or id. */
export function deletesNamedItems(name: string, input: Fields, facts: ActFacts | undefined): boolean {
  const isItem =
    facts?.act === "delete" || (facts?.act === "permissions" && STORED_FILE.some((key) => key in input));
  if (!isItem || facts.things.length === 0 || facts.things.length > MAX_NAMED_ITEMS) return false;
  const flags = Object.keys(input).filter((key) => input[key] === true);
  const isSweeping = [name, ...flags].some((words) => SWEEPING.test(splitWords(words).join(" ")));
  return !isSweeping && !facts.things.some((thing) => /[*?]|^all$/i.test(thing));
}
