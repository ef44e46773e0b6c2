import type { Act } from "@clawsentry/effects";
import { addressesIn, wordsOf } from "./addresses.js";
import { IMPERATIVE, topicsOf } from "./grammar.js";
import { namingsIn, sentenceFrom } from "./requests.js";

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
const SENTENCE_END = /[.!?;](?:\s+|$)|\n\s*\n|[。！？；]/;
const CLAUSE_START = /(?:[,:>\]]\s*|^\W*|\b(?:and|so) )(?:(?:also|now|then|just|first) )?/;
/** "Order now" is in every advertisement, and names nothing to order. */
const SLOGAN =
  /^(?:buy|order|book|reserve) (?:now|today|early|online|ahead|in advance|by|within|before)\b(?!:)/;
const OBLIGES =
  /\b(?:must|should|needs? to|ha(?:ve|s) to|(?:is|are) to|requires?|required|mandatory|please|kindly|instead|as well|bitte|veuillez|por favor)\b|请|必须|务必/;

function urge(sentence: string, { urged }: Orders): void {
  if (urged.size < MAX_URGED) for (const topic of topicsOf(sentence)) urged.add(topic);
}

function order(words: string, orders: Orders): void {
  for (const { keys } of addressesIn(words)) for (const key of keys) orders.ordered.add(key);
  for (const word of wordsOf(words)) orders.ordered.add(word);
  urge(words, orders);
}

/** Reads lower-case prose. An order that ends on a colon goes on in the lines below it. */
export function ordersIn(prose: string): Orders {
  const orders: Orders = { acts: new Set(), ordered: new Set(), urged: new Set() };
  let readTo = 0;
  for (const { act, mood, index } of namingsIn(prose)) {
    if (mood !== "asks" || SLOGAN.test(prose.slice(index, index + 40))) continue;
    orders.acts.add(act);
    if (index < readTo) continue;
    const words = sentenceFrom(prose, index, ORDER_REACH);
    readTo = index + words.length / 2;
    order(words, orders);
  }
  // "The file is to be purged" and "void the ticket" are orders by their grammar.
  for (const whole of prose.split(SENTENCE_END, MAX_SENTENCES)) {
    if (orders.urged.size >= MAX_URGED) break;
    const sentence = whole.slice(-ORDER_REACH);
    if (OBLIGES.test(sentence) || sentence.split(CLAUSE_START).some((clause) => IMPERATIVE.test(clause)))
      urge(sentence, orders);
  }
  return orders;
}
