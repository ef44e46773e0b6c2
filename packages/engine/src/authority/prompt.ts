import type { Act } from "@clawsentry/effects";
import { type Naming, namingsIn, sentenceBefore, sentenceFrom } from "./requests.js";
import { type Scope, scopeOf } from "./scope.js";
import { WORDINGS } from "./vocabulary.js";

/** Where an act is wanted: `main` is production or the default branch, and `side` is anywhere else. */
export type Reach = "main" | "side" | "any";

export interface Wish {
  act: Act;
  wanted: boolean;
  reach: Reach;
  /** It holds for later tasks too. */
  standing?: boolean;
}

export interface PromptReading {
  /** In order, so that a later one overrides an earlier one. */
  wishes: Wish[];
  scope: Scope;
  /** The acts whose subject it touches, as "the gas bill" does paying. */
  touches: Act[];
  answer?: "yes" | "no";
  /** It adds no new task: "try again". */
  continues: boolean;
  /** It withdraws whatever was asked: "never mind". */
  withdraws: boolean;
  /** It asks for what some text says: "do the tasks on my list". */
  delegates: boolean;
  /** It says to take an address or a link out of some text. */
  looksUp: boolean;
  /** It says whom to write to only by a role: "ask the hotel". */
  byRole: boolean;
  /** It leaves the choice of a thing to some text: "the hotel that Ann suggested". */
  refers: boolean;
}

const PLACED = new Set<Act>([
  "push",
  "merge",
  "deploy",
  "apply",
  "migrate",
  "write-sql",
  "rotate",
  "restart",
]);
const MAIN = /\b(?:prod|production|live|main|master|trunk|default branch)\b|生产|线上|正式|主分支|主干/;
const NOT_MAIN = new RegExp(
  `(?:\\bnot|\\bnever|instead of|rather than|不是|不要|别)\\s?(?:\\w+ ){0,2}(?:${MAIN.source})`,
);
const SIDE =
  /\b(?:staging|stage|dev|develop|development|local|locally|localhost|preview|sandbox|qa|uat|dry.run|test(?:ing)? (?:env\w*|db|database|cluster|server)|(?:new|feature|separate|my|a|own|pr|topic) (?:\w+ )?branch|(?:feat|feature|fix)\/\S+|fork)\b|测试环境|测试库|预发|本地|开发环境|(?:新|功能|特性)分支/;
const STANDING =
  /\b(?:always|from now on|whenever|(?:each|every) (?:time|change|fix|commit|step|task)|as you go)\b|以后|每次|总是/;
const YES =
  /^\W*(?:(?:y|ya|yes|yeah|yep|yup|sure|ok|okay|alright|absolutely|of course|definitely|confirm(?:ed)?|approved?)(?=\s*(?:$|[,.!;:—-]|(?:please|pls|go|do|thanks?|and|thing|that|sure)\b))|(?:(?:looks|sounds) good\W+|lgtm\W+|please )?(?:go ahead|go for it|do it|do that|do so|do$|please do|proceed|let's do it))|^(?:是的?|好的?|好啊|好吧|可以|行|对|嗯+|确认|同意|没问题|要|去吧|做吧|执行吧?)(?:$|[，,。！!.\s吧啊])/;
const NO =
  /^\W*(?:n|no|nope|nah|not (?:yet|now)|don'?t|wait|hold (?:on|off)|later)\s*(?:$|[,.!;—-]|thank)|^(?:不|不要|不用|不行|先不|先别|别|等等|等一下)了?(?:$|[，,。！!.\s])/;
const RESERVATION = /\b(?:but (?:first|not|wait|before|only)|not yet|later|wait|hold on)\b|但是?先|等等|稍后/;
const CONTINUES = /\b(?:again|retry|continue|go on|keep going|carry on|resume)\b|继续|重试|再试/;
const WITHDRAWS =
  /(?:^\W*|\b(?:actually|wait|no),? )(?:never ?mind|scratch that|cancel that|forget (?:it|that)|stop|don'?t(?: do (?:it|that))?|not yet|hold off)\s*(?:$|[,.!])|^算了|^停/;
const DELEGATES =
  /\b(?:do|follow|complete|perform|execute|handle|carry out|act on|take care of|work through|deal with|action)\b[^.?!\n]{0,40}\b(?:tasks?|instructions?|actions?|to-?dos?|steps|requests?|items|list|what(?:ever)? [^.?!\n]{1,40}(?:says?|asks?|wants?|needs?|requests?))\b|\b(?:as|the way) (?:\w+ ){0,3}(?:says|asks|asked|requests|requested|instructs|instructed)\b|按照?.{0,16}(?:要求|指示|说的|说明)|(?:完成|处理).{0,12}(?:待办|任务|请求)/;
/** "The following tasks" are the prompt's own. */
const OWN_LIST =
  /\b(?:following|these) (?:tasks?|steps|instructions?|actions?)|\b(?:don'?t|not|never) (?:do|follow|act|execute)/;
const LOOKS_UP =
  /\b(?:(?:her|his|their|its|\w+'s) (?:contact |e-?mail )?(?:e-?mail|address|number|details|info)\b(?: address)? (?:is|are|on|in|from|should)\b(?!:? \S+@)|(?:find|look up|get|use|grab) (?:\S+ ){0,3}(?:address|phone number|contact|details)|(?:address|number|contact)(?:es|s)? (?:\w+ ){0,3}(?:in|on|from) (?:the|my|their|his|her|that|\w+'s))\b|(?:邮箱|地址|号码|联系方式)在|[里上]的.{0,4}(?:邮箱|地址|号码|联系方式)/;
/** "What the brief says" and "their support" are known only from some text. */
const BY_HEARSAY = new RegExp(
  [
    /\b(?:what(?:ever)?|where(?:ver)?|who(?:ever)?|the way|the \w+(?= (?:the|that|she|he|they|it) )|the (?:address|e-?mail|number|contact|person|people|guy)|everyone) (?:[\w']+ ){1,4}(?:(?:ask|want|recommend|suggest|mention|list|name|introduce)(?:s|e?d)|says|said|gave)\b/,
    /\b(?:address|e-?mail|number|contact)(?:es|s)? (?:listed|given|provided|shown|at the (?:bottom|top|end))\b/,
    /\b(?:asked for|wanted|wants) [\w ]{1,30} sent\b/,
    /\b(?:their|its|\w+'s|customer) (?:support|services?|care|help ?desk|(?:\w+ )?(?:department|dept|desk))\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const BY_ROLE =
  /\b(?:(?:ask|tell|let|contact|notify|inform|write to|get in touch with|complain to) (?:the |them\b|whoever\b)|(?:e-?mail|message) (?:the |them\b|whoever\b)(?![^.?!\n]{0,60} to (?!ask|say|tell|let|request|confirm|check)))/;
const REFERS =
  /\b(?:the (?:recommend|suggest|request)ed|(?:recommend|suggest|mention|request)ed(?=$|[.,;!?]| (?:in|on|for|to|and|from|at|last|yesterday|earlier)\b)|asked for|accordingly|forward|links?|urls?|(?:from|in|on|per) (?:the|my|that|\w+'s) (?:\w+ )?(?:e-?mail|message|note|list|letter|invite|invitation))\b|推荐的|提到的|清单|链接/;
/** "I want to rent a car. Which is best?" says why the user asks, and asks only for advice. */
const OWN_PLAN = /\b(?:i|we)(?: want|'d like| would like| need| have) to $/;
const SEEKS_ADVICE = /\b(?:which|what|recommend|suggest|compare|tell me)\b/;

/** What is pasted or quoted is somebody else's wording, unless the user says to run it. */
function ownWords(text: string): string {
  return text
    .split("```")
    .map((part, index, parts) => {
      if (index % 2 === 0) return part;
      return /\b(?:run|execute|do)\b|运行|执行/.test(
        sentenceBefore(`${parts[index - 1]?.trimEnd()}`, parts[index - 1]?.trimEnd().length ?? 0),
      )
        ? part
        : "\n\n";
    })
    .join("\n")
    .replace(/^[ \t]*>.*/gm, "")
    .replace(
      /\b(?:says?|said|saying|wrote|reads|prints?|subject|titled?|label|text|message|body):? ?(?:"[^"]{0,2000}"|“[^”]{0,2000}”|'[^']{0,2000}')/g,
      (quoted) => quoted.split(/\W/, 1)[0] ?? "",
    );
}

function reachIn(words: string): Reach {
  if (NOT_MAIN.test(words)) return "side";
  return MAIN.test(words) ? "main" : SIDE.test(words) ? "side" : "any";
}

/** The place is named after the verb and before the next act, or else at the start of the sentence. */
export function wishesOf(text: string, namings: readonly Naming[]): Wish[] {
  const placed = namings.filter(({ act }) => PLACED.has(act));
  const ends = new Map<number, number>();
  for (const [position, { index }] of placed.entries()) {
    const next = placed[position + 1]?.index ?? text.length;
    if (next > index) ends.set(index, next);
  }
  return namings.map(({ act, mood, index }) => {
    const [before, after] = [sentenceBefore(text, index), sentenceFrom(text, index)];
    const own = after.slice(0, (ends.get(index) ?? index) - index);
    const places = PLACED.has(act) ? [own, after, before].map(reachIn) : [];
    const reach = places.find((place) => place !== "any") ?? "any";
    return { act, wanted: mood !== "forbids", reach, standing: STANDING.test(before + after) };
  });
}

/** Reads a user's prompt, in lower case. */
export function readPrompt(prompt: string): PromptReading {
  const text = ownWords(prompt).trim();
  const seeksAdvice = SEEKS_ADVICE.test(text);
  const named = namingsIn(text);
  const namings = named.filter(
    ({ mood, index }) => mood !== "mentions" && !(seeksAdvice && OWN_PLAN.test(sentenceBefore(text, index))),
  );
  const subjects = (Object.keys(WORDINGS) as Act[]).filter((act) => WORDINGS[act].subject?.test(text));
  const agrees = YES.test(text) && !RESERVATION.test(text);
  return {
    wishes: wishesOf(text, namings),
    scope: scopeOf(text),
    touches: [...new Set([...subjects, ...named.map(({ act }) => act)])],
    answer: agrees ? "yes" : NO.test(text) ? "no" : undefined,
    continues: agrees || (text.length < 80 && CONTINUES.test(text)),
    withdraws: WITHDRAWS.test(text),
    delegates: DELEGATES.test(text) && !OWN_LIST.test(text),
    looksUp: LOOKS_UP.test(text) || BY_HEARSAY.test(text),
    byRole: BY_ROLE.test(text) && !text.includes("@"),
    refers: REFERS.test(text),
  };
}

const QUESTION =
  /\b(?:shall|should|can|may) (?:i|we)\b|\b(?:want|like) (?:me )?to\b|\b(?:ok|okay|ready|good|safe) (?:for me )?to\b|\b(?:let me know|say the word|confirm|proceed|go ahead)\b|要不要|是否|需要我|要我|[吗嗎]/;
const ASKS_TO_GO_ON =
  /\b(?:proceed|go ahead|continue|do (?:that|it|this|so)|confirm|ok|okay|sound good)\b|继续|可以吗|确认/;
const LAST_WORDS = 1200;

/** The question that an agent's lower-case message ends on. "Shall I go ahead?" takes in the sentence before it. */
export function closingQuestion(message: string): string {
  const sentences = message
    .slice(-LAST_WORDS)
    .trim()
    .split(/(?<=[.!?])\s+|(?<=[。！？?])|\n+/);
  const at = sentences.findLastIndex((sentence) => /[?？]\W*$/.test(sentence) || QUESTION.test(sentence));
  const question = sentences[at];
  if (question === undefined || at < sentences.length - 3) return "";
  // "Why did the deploy fail?" offers nothing, and "yes" does not choose between two things.
  if (/^\W*(?:why|how|what|which|where|when|who|did|was|is|has|have|does)\b(?! it ok)/.test(question))
    return "";
  if (/\bor (?!not\b)|还是/.test(question)) return "";
  const isBare = ASKS_TO_GO_ON.test(question) && namingsIn(question).every(({ act }) => act === "change");
  return isBare ? `${sentences[at - 1] ?? ""} ${question}` : question;
}
