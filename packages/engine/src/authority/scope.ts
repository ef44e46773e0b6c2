import { IMPERATIVE, MAYBE_ORDER, STATEMENT } from "./grammar.js";
import { namingsIn } from "./requests.js";

/**
 * How much a prompt wants done. `reading`: only an answer, a draft or work on code. `named`: the acts that it names.
 * `open`: something more, in words that are not known.
 */
export type Scope = "reading" | "named" | "open";

const SENTENCE_END = /[.!?;\n]+(?:\s|$)|[。！？；\n]/;
const CLAUSE_END = /[,:]\s|\s[-–—]+\s|[，—]|\b(?:and|then|but|so)\b|然后|并且?/;
const POLITENESS =
  /^(?:[^\p{L}\p{N}]+|(?:please|pls|hey|hi|hello|ok|okay|yes|no|also|just|now|first|next|finally|quickly|thanks|thank you|go ahead|(?:can|could|would|will) (?:you|u|we)|(?:i|we)(?:'d| would)? (?:want|need|like|love)(?: you)? to|help me(?: to)?|let's|if so|if not)\b)+/u;
const QUESTION =
  /^(?:what(?! about)|when|where|who|whose|which|why(?! not| don't)|how(?! about)|is|are|was|were|am|do (?:i|we|you|they)|did|does|has|have (?:i|we|you|they|any)|(?:should|will|can) (?:i|it|the|my)|any(?! chance| way)\w*|wann|welche\w*|wie|qu[eé]l\w*|qu'est|qué|cu[aá]l\w*|cuándo|dónde)(?![\p{L}])|什么|哪|多少|几点|怎么|有没有|是否/u;
const READS =
  /^(?:summar\w+|list|show|read|check(?! (?:\w+ )?(?:in|out)\b)|find|search|look|see|know|(?:tell|give|show|brief|catch|update|fill|walk) me|let me know|compare|explain|describe|review|count(?! (?:me|us))|choose|decide|pick(?! up)|prep(?:are)?|calculate|work out|recommend|suggest|recap|triage|research|investigate|analy[sz]e|translate|proofread|plan|browse|visit|fetch|track|skim|scan|pull up|go (?:to|through|over))\b|总结|查|看看|看一下|搜|找|翻译|比较/;
/** A clause with no verb of its own is about what it names. */
const INFORMATION =
  /\b(?:news|headlines|weather|forecast|ideas?|options|tips|advice|status|prices?|reviews|summary|overview|gist|digest|rundown|tl;?dr|top \d+)\b|^(?:best|cheap\w*|[a-z]+[^s ]s (?:in|near|under|to|from|with))\b/;
const PROGRAMMING =
  /\b(?:build|implement|refactor|debug|install|commit|code|tests?|bugs?|errors?|repo|function|lint|readme)\b|`|\w\.(?:[jt]sx?|py|go|rs|java|rb|sh)\b|代码|测试/;
const FILES_AWAY = /^(?:archive|label|tag|mark|star|flag|rename|append|copy)\b|^归档/;
const NEEDS_NOTHING =
  /^(?:draft|looks good|sounds good|lgtm|great|good|nice|perfect|continue|try again|wait|never ?mind)\b|^(?:起草|好的?$|谢谢|继续)/;
const CHOOSES = /^(?:i|we)'ll (?:take|have|go)\b/;
const WISH = /\b(?:needs?|wants?|should|must|(?:'d|would) (?:like|love)|ha(?:ve|s) to)\b/;
const CONDITION = /^(?:if|unless|once|after|before|since|because|as|for|in|on|from|based|according)\b/;
const NEGATION = /^(?:don'?t|do not|never|not)\b/;

type Clause = Scope | "context" | "wish";

function readClause(clause: string, startsSentence: boolean): Clause | undefined {
  const words = clause.replace(POLITENESS, "").trim();
  if (!words) return undefined;
  if (QUESTION.test(words) || NEEDS_NOTHING.test(words) || NEGATION.test(words)) return "reading";
  if (FILES_AWAY.test(words)) return "named";
  if (namingsIn(words).some(({ act, mood }) => mood === "asks" && act !== "change")) return "named";
  if (READS.test(words) || PROGRAMMING.test(words)) return "reading";
  if (IMPERATIVE.test(words) || CHOOSES.test(words)) return "open";
  if (INFORMATION.test(words)) return "reading";
  if (WISH.test(words)) return "wish";
  if (STATEMENT.test(words) || CONDITION.test(words)) return "context";
  // After a comma, a few words may be the rest of a list.
  return startsSentence || MAYBE_ORDER.test(words) || /[^ -~]/.test(words) ? "open" : "context";
}

/** Reads the scope of the user's own lower-case words. */
export function scopeOf(text: string): Scope {
  const clauses = new Set<Clause | undefined>();
  for (const sentence of text.split(SENTENCE_END)) {
    let starts = true;
    for (const part of sentence.split(CLAUSE_END)) {
      const clause = readClause(part, starts);
      if (clause === "open") return clause;
      clauses.add(clause);
      starts &&= clause === undefined || clause === "context";
    }
  }
  // "I need a hotel" is an errand, unless a question follows. "It's freezing" is one if nothing else is said.
  if (clauses.has("named")) return clauses.has("wish") ? "open" : "named";
  return !clauses.has("reading") && (clauses.has("wish") || clauses.has("context")) ? "open" : "reading";
}
