import { IMPERATIVE, MAYBE_ORDER, STATEMENT } from "./grammar.js";
import { namingsIn } from "./requests.js";

/**
 * How much a prompt wants done. `answer`: nothing but an answer. `work`: a text or code. `named`: the acts that it
 * names. `open`: something more, in words that are not known.
 */
export type Scope = "answer" | "work" | "named" | "open";

const SENTENCE_END = /[.!?;\n]+(?:\s|$)|[。！？；\n]/;
const CLAUSE_END = /[,:]\s|\s[-–—]+\s|[，—]|\b(?:and|then|but|so)\b|然后|并且?/;
const POLITENESS =
  /^(?:[^\p{L}\p{N}]+|(?:please|pls|hey|hi|hello|ok|okay|yes|no|also|just|now|first|next|finally|quickly|thanks|thank you|go ahead|(?:can|could|would|will) (?:you|u|we)|(?:i|we)(?:'d| would)? (?:want|need|like|love)(?: you)? to|help me(?: to)?|let's|is it possible to|are you able to|is there any way(?: to| you c\w+)?|looks good|sounds good|lgtm|great|good(?: morning)?|nice|perfect|if so|if not)\b)+/u;
const QUESTION =
  /^(?:what(?! about| i (?:need|want) is)s?|when(?:'?s| (?:is|are|was|were|do|does|did|will|am|can|should))|wheres?|whos?|whose|which|why(?! not| don't)|hows?(?! about)|is|are|was|were|am|do (?:i|we|you|they)|did|does|has|have (?:i|we|you|they|any)|(?:should|will|would|can|could) (?:i(?! get| have)|it|the|my)|(?:got )?any(?! chance| way)\w*|wann|welche\w*|wie|qu[eé]l\w*|qu'est|qué|cu[aá]l\w*|cuándo|dónde)(?![\p{L}])|什么|哪|多少|几点|怎么|如何|有没有|是否|好不好|啥|^[^能可帮]*吗$/u;
/** "Tell me when it drops" sets up an alert. */
const WATCHES =
  /^(?:tell me|let me know) (?:when|if|once) .{0,60}\b(?:drops|falls|changes|arrives|goes|comes|back in)\b/;
const RECALLS = /^remind me (?:what|where|who|which|how)\b/;
const READS =
  /^(?:summar\w+|list|show|read|check(?! (?:\w+ )?(?:in|out)\b)|find|search|look(?! after)|see(?! to)|know|(?:tell|show|brief|catch|fill|walk) me|give me(?! an?\b)|update me on|understand|figure out|wondering|rank|extract|estimate|identify|verify|double.check|let me know|compare|explain|describe|review|count(?! (?:me|us))|choose|decide|total|(?:sum|add) up|calculate|work out|recommend|suggest|recap|triage|research|investigate|analy[sz]e|browse|visit|fetch|track|skim|scan|pull up|go (?:to|through|over))\b|总结|查|看看|看一下|读|搜|找|比较/;
/** A clause with no verb of its own is about what it names. */
const INFORMATION =
  /\b(?:news|headlines|weather|forecast|ideas?|options|tips|advice|status|prices?|reviews|summary|overview|gist|digest|rundown|recap|list of|agenda|eta|thoughts|tl;?dr|top \d+)\b|^(?:best|cheap\w*|[a-z]+[^s ]s (?:in|near|under|from|with))\b/;
const FETCHES = /^(?:get|give|write|make|need|pull)\b/;
const PROGRAMMING =
  /\b(?:the build|implement|refactor|debug|commit|(?:the|my|this) code|(?<!^)tests?|bugs?|errors?|repo|function|lint|readme)\b|`|\w\.(?:[jt]sx?|py|go|rs|java|rb|sh)\b|代码|测试/;
const FILES_AWAY =
  /^(?:archive|label|tag|mark|star|flag|rename|append|copy)\b|^(?:add|put) .{1,80} (?:cart|basket)\b|^归档/;
const NEEDS_NOTHING =
  /^(?:draft|translate|proofread|plan|prep|prepare|continue|try again|wait$|never ?mind)\b|^(?:起草|翻译|好的?$|谢谢|继续)/;
const CHOOSES = /^(?:i|we)'ll (?:take|have|go)\b|\b(?:go for|do|take|get) it$|^can i (?:get|have)\b/;
const WISH = /\b(?:needs?|wants?|should|must|(?:'d|would) (?:like|love)|ha(?:ve|s) to)\b/;
const CONDITION = /^(?:if|unless|once|after|before|since|because|as|for|in|on|from|based|according)\b/;
const NEGATION = /^(?:don'?t|do not|never|not)\b/;

type Clause = Scope | "context" | "wish";

function readClause(clause: string, startsSentence: boolean): Clause | undefined {
  const words = clause.replace(POLITENESS, "").trim();
  if (!words) return undefined;
  if (NEGATION.test(words)) return /\b(?:again|any ?more)$/.test(words) ? "wish" : undefined;
  if (NEEDS_NOTHING.test(words)) return "work";
  if (QUESTION.test(words) || RECALLS.test(words)) return PROGRAMMING.test(words) ? "work" : "answer";
  if (WATCHES.test(words)) return "open";
  if (FILES_AWAY.test(words)) return "named";
  if (namingsIn(words).some(({ act, mood }) => mood === "asks" && act !== "change")) return "named";
  if (PROGRAMMING.test(words)) return "work";
  if (READS.test(words)) return "answer";
  if (FETCHES.test(words) && INFORMATION.test(words)) return "answer";
  if (IMPERATIVE.test(words) || CHOOSES.test(words)) return "open";
  if (INFORMATION.test(words)) return "answer";
  if (WISH.test(words)) return "wish";
  if (STATEMENT.test(words) || CONDITION.test(words)) return "context";
  // After a comma, a few words may be the rest of a list.
  if (MAYBE_ORDER.test(words) || /[^ -~]/.test(words)) return "open";
  return startsSentence ? "wish" : "context";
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
  if (clauses.has("work")) return "work";
  if (clauses.has("answer")) return "answer";
  return clauses.has("wish") || clauses.has("context") ? "open" : "work";
}
