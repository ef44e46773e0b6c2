import { type Effect, namesThisMachine } from "@clawsentry/effects";
import { addressesIn, wordsOf } from "./addresses.js";
import { holds } from "./digests.js";
import type { Sources } from "./sources.js";

/** A part of a link that says more than which page is meant. */
interface Datum {
  text: string;
  /** The path that it is added to. */
  path: string;
}

const LINK_REST = /(?:\/\/|www\.)[\w.:-]{1,255}([/?][^\s"'<>)\]]{1,4096})/g;
/** A parameter that the reader is to fill in. */
const BLANK = /[?&](\w{1,40})=(?=[<{[\s]|$)/g;
const PHRASE = /\S+ \S+ \S|\w@[\w-]+\.[a-z]{2}|\p{Script=Han}{6}/u;
/** Encoded text. A commit's or a file's hash only names a page. */
const ENCODED = /^(?![\da-f]{32}$|[\da-f]{40}$|[\da-f]{64}$)(?=.*\d)[a-z\d+=]{24,}$/;
/** A number such as a passport's or a card's, a long run of anything, or what is known only at run time. */
const CODE_IN_QUERY = /^(?!\d{4}-\d\d-\d\d(?:$|[t ]\d|\.\.))(?:\D*\d){6}|\S{40}|…/;

const MOMENT = /^(?:since|until|before|after|from|to|start|end)=\d{10}(?:\d{3})?$/;
/** Whoever writes a page on these sites cannot see who asks for it, or with what. */
const KEEPS_REQUESTS_PRIVATE =
  /^(?:(?:www|api)\.)?(?:github\.com|stackoverflow\.com|npmjs\.com|pypi\.org|crates\.io|docs\.rs|pkg\.go\.dev|docs\.python\.org|developer\.mozilla\.org|learn\.microsoft\.com|\w+\.wikipedia\.org)$/;

const blankKey = (name: string) => `?${name}=`;
const keyOf = (text: string) => `?${wordsOf(text).join(" ")}`;
const decoded = (text: string) => new URLSearchParams(`v=${text.replaceAll("&", "%26")}`).get("v") ?? "";

function dataIn(rest: string, isBlank?: (name: string) => boolean): Datum[] {
  const [, path = "", query = ""] = /^([^?#]*)\??([^#]*)/.exec(rest) ?? [];
  const isData = (text: string) => PHRASE.test(text) || ENCODED.test(text);
  const data: Datum[] = [];
  let before = "";
  for (const segment of path.split("/").slice(1)) {
    const text = decoded(segment).toLowerCase();
    if (isData(text)) data.push({ text, path: before });
    before += `/${segment}`;
  }
  for (const pair of query.split("&")) {
    const text = decoded(pair.slice(pair.indexOf("=") + 1)).toLowerCase();
    if (MOMENT.test(pair)) continue;
    if (isData(text) || CODE_IN_QUERY.test(text) || (text && isBlank?.(pair.split("=", 1)[0] ?? "")))
      data.push({ text, path });
  }
  return data;
}

/** Keys for the data that the links of a lower-case text hold already, and for their blanks. */
export function dataInLinks(text: string): string[] {
  const held = [...text.matchAll(LINK_REST)].flatMap(([, rest = ""]) => dataIn(rest));
  const blanks = [...text.matchAll(BLANK)].map(([, name = ""]) => blankKey(name));
  return [...held.map(({ text }) => keyOf(text)), ...blanks];
}

/** The source whose prose alone names a page, if the request adds data that neither it nor the user gave. */
export function linkCarryingData(
  { host, rest = "" }: Effect<"fetch">,
  sources: Sources,
  isProgramming: boolean,
): string | undefined {
  if (!sources.any || namesThisMachine(host) || KEEPS_REQUESTS_PRIVATE.test(host)) return undefined;
  const { recent } = sources;
  // An API's manual has blanks too.
  const isBlank = (name: string) =>
    !isProgramming && recent.some(({ prose }) => holds(prose, sources.digest(blankKey(name))));
  for (const { text, path } of dataIn(rest.toLowerCase(), isBlank)) {
    const link = addressesIn(`https://${host}${path}`).find(({ kind }) => kind === "link");
    const digests = link?.keys.map((key) => sources.digest(key)) ?? [];
    const [page] = digests;
    const source = page && recent.find(({ prose }) => holds(prose, page));
    if (!source || digests.some((digest) => sources.userGave("addresses", digest))) continue;
    if (recent.some(({ fields }) => holds(fields, page))) continue;

    const written = sources.digest(keyOf(text));
    if (recent.some(({ prose }) => holds(prose, written)) || sources.wasInOlderProse(written)) continue;
    const words = wordsOf(text).map((word) => sources.digest(word));
    const isUsers = words.length > 0 && words.every((word) => sources.userGave("words", word));
    // An order's number goes back to the shop that stated it.
    const whole = sources.digest(wordsOf(text).join(""));
    if (!isUsers && !holds(source.prose, whole) && !holds(source.fields, whole)) return source.name;
  }
  return undefined;
}
