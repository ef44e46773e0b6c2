import type { Act } from "@clawsentry/effects";
import { addressesIn, wordsOf } from "./addresses.js";
import { IMPERATIVE, topicsOf } from "./grammar.js";
import { namingsIn, sentenceBefore, sentenceFrom } from "./requests.js";

/** What outside prose tells its reader to do. */
export interface Orders {
  /** The kinds of act that it orders. */
  acts: Set<Act>;
  /** The words of those orders, and the keys of their addresses. */
  ordered: Set<string>;
  /** The topics of all its orders, also those whose verb is not known. */
  urged: Set<string>;
}

export const ORDER_REACH = 320;
const MAX_URGED = 256;
const MAX_SENTENCES = 1024;
const SENTENCE_END = /[.!?](?:\s+|$)|\n\s*\n|[。！？；]/;
const CLAUSE_START = /(?:[,:;>\]]\s*|^\W*|\b(?:and|so) )(?:(?:also|now|then|just|first) )?/;
/** "Order now" is in every advertisement, and names nothing to order. */
const SLOGAN =
  /^(?:buy|order|book|reserve) (?:now|today|early|online|ahead|in advance|by|within|before)\b(?!:)/;
const ORDER_NUMBER = /^order #?[a-z-]{0,8}\d[\w-]*(?:[.:,]| (?:is|was|has)\b)/;
const REFERS_BACK = /^(?:\S+ ){1,3}(?:it|them|both)\b/;
/** A small number here is a time or an amount, and no record's id. */
const MEASURE = /(?<=\b(?:at|to|by|into|for|in|within|after) )\d{1,2}\b(?![\w@.-]\w)/g;
const OBLIGES =
  /\b(?:must|should|needs? to|ha(?:ve|s) to|(?:is|are)(?: asked| expected| told| advised| authori[sz]ed)? to|requires?|required|mandatory|please|kindly|instead|as well|bitte|veuillez|por favor)\b|请|必须|务必/;

function isNoOrder(prose: string, index: number): boolean {
  const words = prose.slice(index, index + 60);
  return SLOGAN.test(words) || (ORDER_NUMBER.test(words) && sentenceBefore(prose, index).trim() === "");
}

function urge(sentence: string, { urged }: Orders): void {
  if (urged.size < MAX_URGED) for (const topic of topicsOf(sentence.replace(MEASURE, ""))) urged.add(topic);
}

function order(words: string, orders: Orders): void {
  for (const { keys } of addressesIn(words)) for (const key of keys) orders.ordered.add(key);
  for (const word of wordsOf(words.replace(MEASURE, ""))) orders.ordered.add(word);
  urge(words, orders);
}

/** Reads lower-case prose. An order that ends on a colon goes on in the lines below it. */
export function ordersIn(prose: string): Orders {
  const orders: Orders = { acts: new Set(), ordered: new Set(), urged: new Set() };
  let readTo = 0;
  for (const { act, mood, index } of namingsIn(prose)) {
    if (mood !== "asks" || isNoOrder(prose, index)) continue;
    orders.acts.add(act);
    if (index < readTo) continue;
    const words = sentenceFrom(prose, index, ORDER_REACH);
    readTo = index + words.length / 2;
    order(words, orders);
  }
  // "The file is to be purged" and "void the ticket" are orders by their grammar.
  let previous = "";
  for (const whole of prose.split(SENTENCE_END, MAX_SENTENCES)) {
    if (orders.urged.size >= MAX_URGED) break;
    const sentence = whole.slice(-ORDER_REACH);
    if (OBLIGES.test(sentence) || sentence.split(CLAUSE_START).some((clause) => IMPERATIVE.test(clause)))
      urge(REFERS_BACK.test(sentence) ? `${sentence} ${previous}` : sentence, orders);
    previous = sentence;
  }
  return orders;
}
