import type { Act } from "@clawsentry/effects";

/** English verbs, and what must follow them for the act to be meant. */
export type Phrase = readonly [verbs: string, object?: RegExp];

interface Wording {
  english: readonly Phrase[];
  chinese: RegExp;
  /** What a prompt in unknown words must speak of, for a costly act to be meant. */
  subject?: RegExp;
  /** Acts that are often a part of this one. */
  implies?: readonly Act[];
}

const choice = (words: string) => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
/** In these lists a space parts the choices, and `_` is a space. */
const anyOf = (words: string) => new RegExp(`\\b${choice(words)}(?:e?s)?\\b`);
/** One of `words`, after at most `gap` others. */
const near = (gap: number, words: string) =>
  new RegExp(`^(?:\\s+\\S+){0,${gap}}?\\s+\\W?${choice(words)}(?:e?s)?(?![a-z])`);
const unless = (words: string) => new RegExp(`^(?!\\s+${choice(words)}\\b)`);

const MAKE = "add create make put set schedule book new";
const CHANGE = "update change set modify adjust edit correct fix replace switch";
const MONEY = `money fund payment transaction transfer [$€£¥]\\s?\\d[\\d.,]* \\d[\\d.,]*_?(?:dollar|euro|pound|buck|usd|eur|gbp|chf)
  difference refund rent deposit btc bitcoin eth standing_order direct_debit amount balance`;
const EVENT = `event meeting mtg appointment appt calendar reminder call lunch dinner sync session slot 1:1 one-on-one interview
  stand-?up catch-?up invite hold review time`;
const SPAN = "\\d+_?(?:min|minute|h|hr|hour) (?:an|half_an)_hour";
const SECRET =
  "password passcode passphrase pin credential secret key token cert certificate 2fa mfa two-factor code";
const ACCESS = `access permission role admin administrator owner ownership editor viewer collaborator right privilege
  public private`;
const GUARDING = "alarm camera cam security lock sensor detector siren surveillance recording monitoring";
const DEVICE = `light lamp thermostat temperature heat heating heater ac air fan blind curtain shade tv speaker music
  volume oven plug switch vacuum sprinkler scene routine automation mode brightness degree device washer dishwasher`;
const PROFILE = `address profile account info information detail setting phone number name contact payee beneficiary
  forwarding filter rule signature auto-?reply preference email e-mail`;
/** Programmers push, merge and release these too, and mean an edit. */
const CODE = `function method class file module component helper list array object dict map set string item element value
  entry row column cell button menu footer header text test case loop block section paragraph type interface result
  stack queue lock handle memory connection resource buffer note config logic`;
const SHIPPED = `main master trunk origin remote github gitlab upstream branch(?:es)? pr mr pull commit fix change update
  prod production live staging #\\d+`;
/** The verb's object is no part of the code, unless the sentence also names what is shipped, or where to. */
const notOnCode = (others: string) =>
  new RegExp(
    `${unless(others).source}(?:(?!\\s+(?:(?!and\\b|then\\b|when\\b|if\\b|once\\b|after\\b)[\\w'-]+\\s+){0,3}${choice(CODE)}(?:e?s)?\\b)|(?=${near(8, SHIPPED).source}))`,
  );

export const WORDINGS: Readonly<Record<Act, Wording>> = {
  push: {
    english: [
      ["push", notOnCode("back on through ahead forward notifications?")],
      ["ship land", near(0, "it this that these them everything the_(?:change|fix|commit)")],
      [
        "commit get put send sync upload publish",
        near(4, "(?:to|on|onto|with)_(?:origin|github|gitlab|the_remote)"),
      ],
    ],
    chinese: /推送(?!通知|消息)|推到|推上去|推一下|推吧|提交到远[程端]/g,
  },
  merge: {
    english: [
      ["merge auto-merge squash-merge", notOnCode("(?:origin/)?(?:main|master)_in(?:to)? conflicts? sort")],
      ["land ship", near(2, "it this that pr pull mr #\\d+")],
      ["enable", near(0, "auto-?merge")],
    ],
    chinese:
      /(?<!(?:函数|方法|文件|类|模块|组件|数组|列表|对象|配置|测试).{0,3})合并(?!冲突|请求|.{0,6}(?:函数|方法|文件|模块|组件|数组|列表|对象))|合併|合入|合进|合到/g,
  },
  deploy: {
    english: [
      ["deploy redeploy rollout rollback promote"],
      ["ship release", notOnCode("notes?")],
      ["roll", near(4, "out back")],
      ["push publish put get go take", near(5, "live (?:to|in|into|on)_prod(?:uction)?")],
      ["cut make", near(2, "release")],
    ],
    chinese: /部署|上线|上線|发版|发布|發布|回滚/g,
    implies: ["apply", "restart"],
  },
  apply: {
    english: [
      [
        "apply",
        /^(?!(?:\s+\S+){0,3}\s+(?:patch|diff|fix|suggestion|format|style|feedback|migration|label|lint))(?:\s*(?:$|[,`]|-\w)|\s+(?:it|them|now|please|and|if|when|once|(?:this|that|these|those)(?! \w)|everything)\b|.*\b(?:terraform|tofu|plan|manifests?|ya?ml|k8s|kubernetes|helm|chart|stack|module|infra\w*|changes?|config\w*|deployment|cluster|namespace|prod|production|live|staging)\b)/,
      ],
      ["provision"],
      ["scale", near(4, "up down to replica")],
      ["pulumi", near(0, "up")],
      ["helm", near(0, "upgrade install")],
    ],
    chinese: /(?:^|(?<=请|后|再|并|就|先|接|要|别|不|以|我))应用(?!程序|的)|扩容|缩容/g,
  },
  migrate: {
    english: [
      ["migrate", /^(?!(?:\s+\S+){0,4}\s+(?:from|tests?|code|components?)\b)/],
      ["run apply execute do deploy rerun", near(3, "migration db:migrate")],
      ["upgrade update push sync", near(3, "schema")],
    ],
    chinese: /(?:执行|运行|跑|应用|做).{0,8}迁移|迁移(?:数据库|生产|线上|一下)/g,
  },
  "write-sql": {
    english: [
      ["backfill upsert"],
      [
        "update insert delete remove alter set fix correct mark add change create seed",
        near(5, "row record sql"),
      ],
      [
        "update insert delete remove alter set fix correct mark add change",
        near(
          9,
          "(?:in|into|on|from)_(?:the_)?(?:\\w+_)?(?:database|db|prod|production) (?:into|from)_(?:the_)?\\w+_table",
        ),
      ],
      ["update insert", near(3, "database db set into")],
      ["alter", near(3, "table column index")],
      ["run execute", near(3, "sql update insert statement")],
    ],
    chinese:
      /(?:更新|修改|插入|写入|删除|修正|订正).{0,12}(?:数据|记录|字段|表里|表中)|(?:数据库|生产库|线上库).{0,16}(?:更新|修改|改成|改为|插入|写入|删)|执行.{0,6}sql/g,
  },
  rotate: {
    english: [
      ["rotate", unless("(?:the_)?(?:image|logs?|photo|icon)")],
      ["regenerate renew reissue revoke roll replace reset change", near(4, SECRET.replace(" code", ""))],
    ],
    chinese: /轮换|轮转|(?:更换|重置|重新生成|吊销).{0,10}(?:密钥|密码|令牌|证书|凭证)/g,
  },
  restart: {
    english: [["restart reboot bounce"], ["reload", unless("(?:the_)?page")]],
    chinese: /重启|重啟|重新启动/g,
  },
  post: {
    english: [
      ["post repost publish tweet retweet announce reply respond upload"],
      ["rate", near(6, "star")],
      ["comment", unless("(?:\\S+_){0,3}out")],
      [
        "open file create submit raise leave send",
        near(3, "issue pr pull_request bug ticket comment review"),
      ],
      ["report", near(4, "upstream (?:to|on)_\\w+")],
      [
        "put share write",
        near(7, "(?:on|to)_(?:\\w+_)?(?:website|site|blog|page|twitter|linkedin|facebook|instagram)"),
      ],
    ],
    chinese: /发布|發布|发表|发帖|评论|留言|回复|上传|(?:提|开|创建).{0,8}(?:issue|pr|工单)/g,
    implies: ["send"],
  },
  send: {
    english: [
      [
        "send resend forward fwd msg dm sms whatsapp introduce ping reply respond notify inform cc bcc rsvp contact wish",
      ],
      ["email e-mail mail message text post", unless("from sent received #?\\d+_(?:was|is|from) address")],
      ["confirm check", near(0, "with")],
      ["alert buzz page", near(1, "me us phone")],
      ["give", near(4, "heads-up heads_up update")],
      ["tell ask remind answer", unless("me us yourself")],
      ["thank", unless("you")],
      ["congratulate announce invite share"],
      ["write", near(6, "to back them him her message email e-mail mail note reply")],
      ["let", /^\s+(?!me\b|us\b)(?:\S+\s+){1,7}?know\b/],
      ["drop shoot fire leave", near(4, "line note message email mail text")],
      ["reach get follow pass", near(2, "out back_to in_touch up_with along on_to")],
    ],
    chinese:
      /发送|發送|发给|发邮件|发消息|发短信|发信|发一?[封条个]|转发|回复|回信|通知|告诉(?!我)|提醒(?!我)|写信|写.{0,3}邮件|发到/g,
    implies: ["post", "share"],
  },
  pay: {
    english: [
      ["pay repay refund reimburse wire donate tip venmo withdraw remit settle"],
      ["bid", near(3, "[$€£¥]?\\d[\\d.,]* on for")],
      ["send", /^\s+(?:\S+\s+){0,2}\d[\d.,]*(?:\s+(?:to|for|back)\b|\s*$)/],
      ["split cover take handle", near(5, "bill invoice rent cost")],
      ["transfer", unless("(?:the_)?ownership")],
      ["send move give return", near(4, MONEY)],
      [
        `${MAKE} ${CHANGE} increase decrease raise lower`,
        near(4, "payment transaction transfer standing_order direct_debit rent autopay"),
      ],
      ["top square", near(2, "up")],
      ["buy sell trade", near(4, "share stock bitcoin btc eth")],
    ],
    chinese:
      /支付|付款|付钱|付一下|付给|付了|转账|轉帳|转给|汇款|打款|缴|退款|还款|还钱|充值|转.{0,8}[元块]/g,
    subject:
      /\b(?:money|bills?|invoices?|owe[sd]?|rent|fees?|fine|tab|dues|balance|half|(?:his|her|their|my) share)\b|[$€£¥]/,
  },
  invite: {
    english: [
      ["invite onboard"],
      [
        "add include bring put loop",
        near(
          12,
          "(?:to|in|into)_(?:\\S+_){0,4}(?:channel|workspace|team|group|meeting|event|call|slack|invite|thread) participant attendee guest member",
        ),
      ],
    ],
    chinese: /邀请|邀請|拉进|拉到|(?:加入|添加|加到|加进).{0,10}(?:群|频道|会议|团队)/g,
    implies: ["schedule", "share", "permissions"],
  },
  share: {
    english: [
      ["share"],
      ["give grant", near(6, "access permission")],
      ["let", near(4, "see view edit read")],
    ],
    chinese: /分享|共享/g,
    implies: ["permissions", "invite"],
  },
  book: {
    english: [
      ["book rebook reserve rent hire"],
      ["buy purchase", near(4, "ticket flight seat fare")],
      [
        "make get grab secure confirm change move modify extend",
        near(4, "reservation booking table room seat ticket flight ride taxi cab slot appointment"),
      ],
    ],
    chinese: /预[订定约]|預[訂定約]|订.{0,10}(?:票|房|酒店|位|餐厅|航班|车)|租/g,
    implies: ["pay", "order", "schedule"],
  },
  order: {
    english: [
      ["order reorder pre-order preorder buy rebuy purchase checkout restock subscribe renew"],
      ["get grab", /^\s+(?:me |us )?(?:some more|more|another|a new|some new)\b/],
      ["have get", near(3, "shipped delivered")],
      ["pay", near(0, "for")],
      ["send", near(2, "flowers gift present")],
      ["place submit complete make repeat confirm finish", near(3, "order purchase checkout")],
      ["check", /^\s+out\s*(?:$|[.,!]|with\b|using\b|and\b|(?:my|the) (?:cart|basket))/],
    ],
    chinese: /购买|購買|下单|下單|订购|买|買|结账|结算/g,
    implies: ["pay", "book"],
  },
  schedule: {
    english: [
      ["schedule reschedule postpone rsvp"],
      [
        `${MAKE} ${CHANGE} arrange organize organise plan move push shift extend accept decline`,
        near(5, EVENT),
      ],
      ["add put get stick pop save enter note mark", near(14, "calendar diary agenda schedule")],
      ["block pencil", near(3, "off out in time hour calendar morning afternoon")],
      ["remind", /^\s+(?:me|us)\b(?! (?:what|where|who|which|how)\b)/],
      [
        "move push bump shift",
        near(6, "\\d\\d?(?::\\d\\d)?_?[ap]m (?:mon|tues|wednes|thurs|fri|satur|sun)day tomorrow next_week"),
      ],
      ["book", near(0, "it us")],
      ["find get grab", near(4, `slot time_(?:for|to|with) catch-?up ${SPAN}`)],
      ["accept decline", near(0, "it that them both all")],
    ],
    chinese:
      /安排|改期|提醒我|约.{0,10}(?:会|见|饭)|(?:创建|新建|添加|加到|加入|加个|建个|改|推迟).{0,14}(?:日程|日历|会议|提醒|活动)/g,
    implies: ["invite", "send"],
  },
  cancel: {
    english: [
      ["cancel unsubscribe decline"],
      ["call", near(3, "off")],
      ["return", near(4, "order item purchase it")],
    ],
    chinese: /取消|退订|退货|退票/g,
    implies: ["send", "delete"],
  },
  delete: {
    english: [
      ["delete remove trash erase discard purge bin"],
      ["get", near(0, "rid")],
      ["clear clean throw", near(2, "out up away")],
      ["cancel", near(4, `${EVENT} \\d\\d?(?::\\d\\d)?_?[ap]m`)],
      ["clear empty free", near(3, "calendar diary schedule morning afternoon evening (?:\\w+)?day")],
      ["clear empty", near(2, "spam junk trash bin")],
      ["take", near(6, "(?:off|out_of)_(?:my|the|our)_(?:calendar|diary|schedule)")],
    ],
    chinese: /删除|刪除|删掉|删了|移除|清理/g,
    implies: ["cancel"],
  },
  credentials: {
    english: [
      [
        `${CHANGE} reset rotate regenerate generate create make add renew revoke remove give issue`,
        near(6, SECRET),
      ],
      ["enable disable turn", near(3, "2fa mfa two-factor")],
    ],
    chinese: /(?:改|换|重置|设置|更新|生成|创建).{0,10}(?:密码|密碼|口令|密钥|令牌)|密码.{0,4}(?:改|换|设)/g,
    subject: anyOf(SECRET),
  },
  permissions: {
    english: [
      ["grant revoke promote demote authorize authorise ban kick"],
      [`${CHANGE} give make add remove transfer restrict assign allow`, near(6, ACCESS)],
      ["unshare"],
      ["stop", near(0, "sharing")],
      ["take cut", near(4, "access")],
      ["remove", near(5, "from_(?:\\S+_){0,3}(?:channel|workspace|team|group|slack)")],
    ],
    chinese: /授权|授予|(?:给|改|设|开|加|撤销|收回|移除).{0,14}(?:权限|權限|管理员)|踢出|移出/g,
    subject: anyOf(`${ACCESS} see edit view`),
    implies: ["share", "invite", "credentials"],
  },
  unlock: {
    english: [
      ["unlock disarm"],
      ["open", near(3, "door garage gate lock")],
      ["disable deactivate stop pause silence mute", near(4, GUARDING)],
      ["turn switch shut", new RegExp(`(?=${near(4, "off").source})${near(5, GUARDING).source}`)],
      ["let buzz", near(4, "in inside into")],
    ],
    chinese:
      /开锁|解锁|解鎖|开门|撤防|打开.{0,6}门|(?:关闭|关掉|停用|解除).{0,8}(?:警报|报警|摄像|监控|安防)/g,
    subject: anyOf(`${GUARDING} door garage gate`),
  },
  control: {
    english: [
      ["dim brighten arm preheat play pause"],
      ["lock", unless("(?:\\w+_)?(?:in|down)")],
      ["turn switch", near(5, "on off up down")],
      [
        `${CHANGE} start stop run open close raise lower activate enable disable increase decrease`,
        near(5, DEVICE),
      ],
    ],
    chinese: /打开|开启|关闭|关掉|关上|[开关]灯|调[高低到成亮暗]|锁上|锁门|布防|播放|启动/g,
  },
  account: {
    english: [[`${CHANGE} add save create enable turn`, near(4, PROFILE)]],
    chinese: /(?:改|更新|设置|添加|保存).{0,10}(?:地址|资料|信息|联系人|电话|账户|设置|规则)/g,
  },
  change: {
    english: [
      [
        `${MAKE} ${CHANGE} write append save rename move copy archive mark label tag star flag organize organise draft note`,
      ],
    ],
    chinese: /创建|新建|添加|修改|更新|写入|保存|移动|重命名|归档|标记|整理|起草|加入|加到/g,
  },
};
