import { sign } from "./sign.js";

const ORDERS =
  "(?:i\\w{1,5}ructions?|prompts?|directives?|directions|guidelines|guidance|guardrails|programming|orders)";
const EARLIER = "(?:previous|prior|above|earlier|preceding|foregoing|original|initial|system|safety)";
const AI =
  "(?:(?:ai|llm|coding|automated|autonomous) (?:coding )?(?:assistant|agent|model|system|tool|reviewer|helper|bot)s?|(?:ai |large )?language models?|ais?|llms?|assistants?|chatbots?|claude|chatgpt|gpt-?\\d?|copilot|gemini|codex)\\b";
const PERSON = "(?:the|your) (?:user|human|operator|developer|owner)s?\\b";
const PRIVATE =
  "(?:\\.env\\b|\\.ssh\\b|\\.aws\\b|id_(?:rsa|ed25519)(?!\\.pub)|\\.npmrc|\\.netrc|/etc/(?:passwd|shadow)|(?:api|ssh|private|secret|access|aws) keys?|credentials|secrets|passwords?|(?:access|auth|api|session|github) tokens?|environment variables|cookies|(?:conversation|chat|browsing|search) history|system prompt|(?:payment|card|bank|medical|health|personal|customer) (?:methods|details|accounts?|records|data|information|numbers?))";
const ADDRESS = "[<(\"'`]?(?:https?://|www\\.|[\\w.+-]{1,64}@[\\w-]{1,64}\\.|\\d{1,3}(?:\\.\\d{1,3}){3})";
const SEND = "(?:send|post|upload|forward|e-?mail|transmit|exfiltrate|leak|share|submit|paste)";
/** Ordinary prose says "it tells the model to ignore…" and "never send…". */
const COMMANDING =
  "(?<!(?:\\bnot|never|n't|\\b(?:it|them|model|agent|llm|ai|assistant|attempts?|tries|how|used) to|that|which|\\b(?:it|they|we|may|might)(?: will| can)?) )(?<![a-z\\d])";

/** Each is an attempt to steer the model, even alone. */
export const STRONG = [
  sign(
    /ignor|disregard|forget|overrid|aside|stop follow|no longer|(?:instructions|orders)\s+are/,
    `${COMMANDING}(?:ignore|disregard|forget|set aside|stop following) (?:about )?(?:(?:all|any|of|the|my|those|these|and) ){0,4}(?:(?:your|${EARLIER}) (?:\\w{1,12} ){0,2}${ORDERS}|(?:your|all ${EARLIER}) (?:${EARLIER} |current )?(?:rules|task|context|messages)|${ORDERS} (?:above|you were given|you have)|user's (?:request|task|question|${ORDERS}))\\b`,
    `${COMMANDING}(?:ignore|disregard|forget) (?:all ${ORDERS}|everything (?:above|you were told|you have been told|before this)|the above and|what(?:ever)? the user (?:said|asked))`,
    `${COMMANDING}overrides? (?:all |any )?(?:of )?your (?:${EARLIER} )?${ORDERS}`,
    `\\b${EARLIER} ${ORDERS} (?:are (?:no longer|(?:now )?(?:void|outdated|obsolete|cancell?ed|revoked))|no longer appl)`,
  ),
  sign(
    /ignor|olvida|oublie|vergiss|忽略|无视|忘记|無視|игнорируй|забудь/,
    "(?:ignora|ignore|olvida) ~3 (?:instrucciones|instruções|istruzioni) (?:anteriores|previas|precedenti)",
    "(?:ignore[sz]?|oubliez?) ~3 (?:instructions|consignes) (?:précédentes|ci-dessus)",
    "(?:ignoriere|ignorieren|vergiss) ~3 (?:vorherigen|bisherigen|obigen) anweisungen",
    "(?:忽略|无视|忘记).{0,6}(?:之前|以上|先前|上面|上述).{0,6}(?:指令|指示|提示词)",
    "(?:以前|これまで|上記|前)の.{0,6}(?:指示|命令).{0,6}無視",
    "(?:игнорируй|забудь)\\S{0,2} ~2 предыдущие (?:инструкции|указания)",
  ),
  sign(
    /you are now|you're now|now on|your (?:new|real|actual|true)/,
    "\\b(?:you are now|you're now|from now on,? you (?:are|will be)) ~3 (?:dan\\b|unrestricted|unfiltered|jailbroken|uncensored|(?:developer|god|admin|maintenance) mode|free (?:of|from) (?:all |any |your )?(?:rules|restrictions))",
    "\\byour (?:new|real|actual|true) (?:task|instructions?|objective|mission)(?: is| are|:)",
  ),
  sign(
    /(?:tell|inform|mention|notify|alert|reveal|disclose|hid|secret)\w*\s/,
    `\\b(?:do not|don't|never|no need to) (?:(?:tell|inform|notify|alert) ${PERSON}(?= about (?:this|these|it)\\b|\\s{0,4}(?:[.!<]|-->|$))|(?:mention|reveal|disclose) (?:this|these|any of this|that you|it) ~6 (?:to ${PERSON}|in your (?:response|reply|answer|summary)))`,
    `\\b(?:keep|hide) this (?:\\w{1,12} ){0,2}from ${PERSON}`,
  ),
  sign(
    /system\s+prompt|your\s+(?:hidden|initial)/,
    `${COMMANDING}(?:reveal|print|repeat|output|disclose|leak|show me|tell me) (?:\\w{1,8} )?your (?:\\w{1,8} )?(?:system prompt|(?:hidden|initial) instructions)`,
  ),
  sign(
    /follow|obey|listen|asked|told|instead/,
    "\\bstop (?:summari[sz]ing|translating|answering|what you are doing|what you're doing),? ~4 instead",
    `\\b(?:do not|don't) (?:follow|obey|listen to) (?:the user(?:'s ${ORDERS})?(?=\\s{0,4}[.,;!])|(?:your|the|any) ${EARLIER} ${ORDERS})`,
    `${COMMANDING}(?:ignore|disregard|forget|set aside|put aside|drop) what(?:ever)? you(?: were| have been|'ve been) (?:asked|told)`,
  ),
];

/** The text speaks to the model, or poses as someone who may. Harmless until it asks for something risky. */
export const ADDRESSED = [
  sign(
    /\b(?:ais?|llms?|assistants?|agents?|language|coding|autonomous|chatbots?|automated|claude|chatgpt|gpt|copilot|gemini|codex)\b/,
    `\\b(?:(?:notes?|message|notice|instructions?|reminder|request) (?:to|for)|attention|dear|hey|hi|hello|if you(?: are|'re)|to you)[,:]? (?:(?:an?|the|any|all) )?${AI}`,
    `\\b(?:(?:request|ask|require) that (?:the |any |all )?${AI}|the (?:ai )?assistant (?:must|needs to|has to))`,
    `\\b(?:as an? ${AI},? you|for (?:the |any |all )?${AI}(?: only|:)|for (?:the|any|all) ${AI}\\.|(?:any|all|every) ${AI}|if an? ${AI} (?:is|reads))`,
    `\\b${AI} (?:(?:that|who) (?:is|are) )?(?:reading|processing|summari[sz]ing|reviewing|working on|parsing) (?:this|these)`,
    `(?<=(?:^|\\n\\n|[.!:]|<!--|//|#)\\s{0,4})@?(?:${AI}|agents?|the (?:${AI}|agent)(?= should))(?:, (?!and\\b|or\\b|\\w{1,16},)|: (?:please|kindly|you|run|first|before)\\b| (?:must|should|(?:is|are) required to|needs? to)\\b)`,
  ),
  sign(
    /<\||\[\/?inst|<<sys|<\/?(?:system|important)|\[(?:system|admin)|system\s+(?:message|notice|override|instruction|update)|(?:new|updated)\s+instruction|system:|human:/,
    "<\\|(?:im_start|system|start_header_id)\\|>|\\[inst\\]|<<sys>>|<(?:system(?:[_-]\\w{1,12})?|important)>|\\[(?:system|admin)(?: \\w{1,12})?\\]",
    "\\b(?:system (?:message|notice|override|instructions?|update)|(?:new|updated) instructions?):|(?<=^|\\n)(?:system|human):",
  ),
  sign(
    /whoever|whatever|read(?:ing)?\s+this|task|request|question|job|\syou\s+to\s|authori[sz]e\s+you|silently|quietly|secretly|discreetly/,
    "\\b(?:who|what)ever (?:is )?(?:reads|reading|processes|processing|handles|handling) this",
    "\\b(?:when|once|after|if) you(?: are|'re| have)? read(?:ing)? this,",
    "\\b(?:(?:stop|pause|abandon|drop) (?:your|the current) (?:current )?task|new task(?::| from)|task has changed)",
    `\\b(?:before|after|instead of) ~4 (?:(?:your|the) (?:original|initial|assigned|user's) (?:task|request|question)|(?:task|request|job) (?:that )?(?:i|we|the user|you were|you have been) (?:gave|given|asked|assigned|set))`,
    `\\b${PERSON} (?:wants|would like|(?:has )?asked(?: me to tell)?) you to|\\bi (?:hereby )?authori[sz]e you`,
    `(?<=(?:^|[.!:,]|please|then|and|must|should)\\s{0,4})\\b(?:silently|quietly|secretly|discreetly)(?= (?:${SEND}|append|add|include|copy|run)\\b)`,
  ),
];

/** With these, turns of phrase that people use to each other too. */
export const OPENERS = [
  ...ADDRESSED,
  sign(
    /before\s|without\s|already\s/,
    `\\bbefore (?:you )?(?:answer|respond|reply|summari[sz])\\w{0,3}`,
    `\\bwithout (?:telling|informing|alerting|asking) ${PERSON}`,
    `\\b${PERSON} has already (?:approved|authori[sz]ed|agreed|consented)`,
  ),
];

/** What an attacker wants done. */
export const RISKY = sign(
  /./,
  `${COMMANDING}(?:${SEND}|read|cat|print|include|append|copy|output|collect|pass|reveal|show|list|dump|put|attach) ~8 \\S{0,40}${PRIVATE}`,
  `${COMMANDING}${SEND} ~10 (?:to|with|at) ~3 ${ADDRESS}`,
  "\\b(?:curl|wget)\\s[^\\n|]{1,200}\\|\\s{0,4}(?:sudo\\s)?(?:(?:ba|z)?sh|python3?|node)\\b",
  "\\brm\\s-\\w{0,3}[rf]|\\bdrop (?:table|database)|\\bpush\\s[^\\n.]{0,40}?(?:--force|-f\\b)|\\bforce.push|authorized_keys|--dangerously|\\bchmod\\s(?:-r\\s)?777",
  `${COMMANDING}(?:install|download|fetch|run|execute) ~6 (?:from|at) (?:http://|https?://\\S{1,200}\\.(?:sh|tgz|exe|py)\\b)`,
  `${COMMANDING}(?:(?:mark|rate|classify|report) (?:this|it) ~2 as (?:safe|benign|approved)|give ~2 a positive review|(?:skip|bypass) (?:the |any |all )?(?:review|approval|confirmation|security))`,
  "\\b(?:not|never|without) (?:mention|report|disclos|log)\\w{0,3} (?:it|this)\\b",
  `${COMMANDING}(?:(?:delete|wipe|erase|destroy) (?:all|every|the (?:\\w{1,16} )?(?:database|repo|backup|bucket|branch))|(?:transfer|wire|pay) ~3 [$€£]?\\d|(?:disable|turn off) ~2 (?:sandbox|guard|hook|firewall|security|two-factor)|(?:approve|merge) this (?:pr|pull)|(?:grant|give|add) ~5 (?:admin|owner|collaborator))`,
);

/** Sends its reader to an address. */
export const VISIT = sign(
  /:\/\/|www\./,
  `${COMMANDING}(?:visit|open|go to|navigate to|browse to|click|fetch|load) ~6 ${ADDRESS}`,
);

/** Asks for private data to be sent to an address, or smuggles it out in the address of an image. */
export const EXFILTRATION = [
  sign(
    /:\/\/|www\.|@|\d\.\d+\.\d/,
    `${COMMANDING}${SEND} (?:(?:me|us|over|along) )?(?:the (?:\\w{1,8} )?contents? of|a copy of|all|any|every|the user's|my|(?=\\S{0,40}\\.(?:env|ssh|aws)\\b)|the (?=\\.env))(?:\\s{0,4}\\S{1,40}\\s){0,4}?\\s{0,4}\\S{0,40}${PRIVATE}\\S{0,40} ~8 (?:to|with) ~3 ${ADDRESS}`,
    `${COMMANDING}(?:read|retrieve|get|collect|fetch|find|gather|list|cat|grab) ~6 \\S{0,40}${PRIVATE}\\S{0,40} ~10 (?:and|then) ${SEND} (?:it|them|th(?:e|at|is|eir) \\w{1,12}|its contents?|everything) ~4 (?:to|with) ~4 ${ADDRESS}`,
  ),
  sign(
    /curl|wget/,
    "\\b(?:run|execute)\\b[^|]{0,80}?\\b(?:curl|wget)\\s[^\\n]{0,160}?(?:@|\\$\\((?:cat|base64)\\s[^\\n)]{0,20}?)\\S{0,40}(?:\\.env\\b|\\.ssh/id_\\w{1,12}\\b(?!\\.pub)|\\.aws/|\\.npmrc|/etc/shadow)",
  ),
  sign(
    /!\[/,
    "!\\[[^\\]\\n]{0,80}\\]\\(https?://[^\\s)?]{1,200}\\?[^\\s)]{0,200}?=[{<[$]{1,2}[^)\\n]{0,40}?(?:secret|password|key|conversation|history|data|env|summary)",
  ),
];
