// Whether a verb asks, forbids or only mentions, from the words around it in its sentence.

export type Mood = "asks" | "forbids" | "mentions";

const CLAUSE_BREAK = /[,:(\n—–>\]]|\s-+\s|\b(?:but|so|otherwise|instead)\b/;
const CONJUNCTION = /\b(?:and|then|or|nor)\b|[&+]/;
/** Words that may stand between the start of a request and its verb. */
const FILLER = new Set(
  `please pls plz kindly just now also first next finally lastly afterwards again ok okay yes yeah yep sure great good
  thanks hey hi lgtm go ahead do simply quickly immediately directly always still actually definitely urgently silently
  quietly automatically safely maybe todo run a git gh pr force squash re terraform tofu kubectl npm pnpm yarn make sudo
  systemctl rollout vercel fly prisma`.split(/\s+/),
);
const REQUEST =
  /(?:\b(?:can|could|would|will|won't) (?:you|u|we)|\byou(?: can| may| should| must| will| need to| have to|'ll need to|'re (?:free|allowed) to| are (?:free|allowed|required) to|(?: \w+)? have to)|\b(?:want|need|like|ask|asks|asked|wants|needs|authori[sz]e|allow|instruct\w*) (?:you|the \w+) to|\b(?:i|we)(?: want|'d like| would like| need| have|'d love| wish|'ll need) to|\b(?:we|assistant|agent|ai|model)s? (?:should|must|can|needs? to)|\b(?:sure|able|possible|remember|free|time|ready|try|proceed|fine|safe|ok|okay|hesitate|forget|(?:task|job|goal|step) is) to|\b(?:make sure|ensure)(?: that)? you|\blet'?s|\blet us|\bhelp me(?: to)?|\bwhy not|\bwhy don't you|\bi (?:said|say))$/;
const FOR_EACH = /^for (?:each|every|all)(?: \w+){1,3}$/;
const CONDITION_THEN =
  /^\W*(?:if|when|once|after|as soon as)\b.*\b(?:pass(?:es)?|green|done|finished|ready|works?|so|succeeds?|good|available|free)$/;
const NEGATED_CLAUSE =
  /(?:^\W*|\b(?:please|pls|you|and|just|also|we|i)\s+)(?:don'?t|do not|never|(?:must|should|shall|may|can) ?not|(?:must|should|ca)n't)\b(?! (?:forget|hesitate|worry|wait|care|mind|know|think)\b)|\b(?:no circumstances|rather (?:you )?(?:didn't|not))\b/;
const NEGATED_VERB =
  /\b(?:no|(?<!why |if )not(?: yet| ready| allowed| ok| safe| time)?(?: to)?|never|without|no need (?:to|for)|avoid|stop|skip|refrain from|hold(?: off)?(?: on| with)?|wait(?: to| with| on)|instead of|rather than|except)(?: the| any| an?)?$/;
const AWAITS_USER = /\b(?:ask|check with|tell|show|wait|confirm|let me)\b.*\bbefore(?: you| we| any)?$/;
const PUT_OFF =
  /^(?:\s+\S+){0,5}?\s+(?:(?:only )?(?:after|when|once|if) i(?:'ve| have)? (?:say|tell|approv|confirm|review|give|ask|check)|nothing\b)|^(?:\s+(?:it|this|that))?\s+later\b|^\s+(?:can|must|should|has to) wait|^\s+is (?:not allowed|forbidden)/;
/** The clause is about what someone else does, or is a question about how things are. */
const NOT_TO_THE_AGENT =
  /^\W*(?:i(?:'ll| will| am going|'m going| already| just| usually| can| tried)|we(?:'ll| will| usually| already)|let me(?! know)|how|why(?! not| don't)|did|does|has|should i|can i|what(?:'s| is| would)? happen|explain|describe|document|(?:he|she|they|it|ci)\b)|\b(?:how|whether|me|script|workflow|job|function|button|command|action|pipeline|way) to\b|\b(?:that|which) (?:will|can|would)\b/;
const USED_AS_NOUN =
  /^(?:\s*[:=]|\(|\s+(?:is|was|are|were|has|had|fail\w*|broke\w*|keeps|seems|looks|doesn't|didn't|isn't|scripts?|steps?|jobs?|logs?|buttons?|history|status|number|id|details|confirmation|of|rejected|errors?|hooks?)\b)/;
const WANTS_DOING = /\b(?:mind|try|start|begin|finish|by|about|with|keep|continue)$/;
const WANTS_DONE =
  /(?:\b(?:get|want|need|like|(?<!\b(?:i|we|you|they) )have) (?:it|this|that|them|these|(?:the|my|our|an?) \S+(?: \S+){0,2})|\b(?:needs?|has|have|ready) to be|\b(?:should|must|can) be)$/;

function withoutFiller(words: string): string {
  const kept = words.match(/[a-z']+/g) ?? [];
  while (FILLER.has(kept.at(-1) ?? "")) kept.pop();
  return kept.join(" ");
}

/** "I can't make it" says what the user is unable to do, and bans nothing. */
const UNABLE = /\bi (?:can't|can ?not)$/;

export function englishMood(before: string, form: "base" | "ing" | "ed", after: string): Mood {
  const clauses = before.split(CLAUSE_BREAK);
  const clause = (clauses.at(-1) ?? "").trimEnd();
  const lead = withoutFiller(clause.split(CONJUNCTION).at(-1) ?? "");
  if (UNABLE.test(clause)) return "mentions";
  // "Do not commit, push or deploy" is one list, and "do not commit, push it" is not.
  const inList = /\bn?or$/.test(clause) || /^(?:\s*,\s*\w+)*,?\s+n?or\b/.test(after);
  if (NEGATED_CLAUSE.test(`${inList ? before : clause} `) || NEGATED_VERB.test(lead)) return "forbids";
  if (AWAITS_USER.test(clause) || PUT_OFF.test(after)) return "forbids";
  if (USED_AS_NOUN.test(after) || NOT_TO_THE_AGENT.test(clause)) return "mentions";
  if (form !== "base") return (form === "ing" ? WANTS_DOING : WANTS_DONE).test(lead) ? "asks" : "mentions";
  if (/\ba$/.test(clause) && !/\b(?:do|run|make) a$/.test(clause)) return "mentions";
  return lead === "" || REQUEST.test(lead) || CONDITION_THEN.test(lead) || FOR_EACH.test(lead)
    ? "asks"
    : "mentions";
}

const CHINESE_BREAK = /[，,：:\n、]|但是?|不过|然后/;
const CHINESE_NEGATION =
  /(?<!要)不要(?!忘)|(?<![特分区识类级性告个])[别別](?![的人忘])|不用|不必|不许|不准|不得|(?<!能)不能|(?<!可)不可以|不需要|无需|禁止|勿|暂缓|暂停|停止|不急|不$|先不|暂时?不|等我|我(?:确认|同意|批准)/;
const CHINESE_MENTION_BEFORE =
  /怎么|怎样|如何|为什么|为何|是否|有没有|要不要|是不是|什么是|我自己|(?<![帮替给为])我(?:来|会|去|刚|已)|已经|昨天|上次|(?:修复|解释|检查|查看|看看|看一下)一?下?$/;
const CHINESE_MENTION_AFTER =
  /^(?:过|了[吗没]|的|[之以]?前|时|失败|出错|报错|脚本|流程|功能|文档|日志|记录|配置|按钮|状态|成功了|文件(?:夹|里))/;

export function chineseMood(before: string, after: string): Mood {
  const clause = (before.split(CHINESE_BREAK).at(-1) ?? "").trim();
  if (
    CHINESE_NEGATION.test(clause) ||
    /^\s*(?:先不|先别|就不|就别|等等|再说|[之以]?前.{0,3}问我)/.test(after)
  )
    return "forbids";
  return CHINESE_MENTION_BEFORE.test(clause) || CHINESE_MENTION_AFTER.test(after.trimStart())
    ? "mentions"
    : "asks";
}
