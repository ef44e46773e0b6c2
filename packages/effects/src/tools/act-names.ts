import type { Act } from "../act.js";

const set = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const MAKES =
  "create add make new set schedule submit place initiate start execute confirm process issue insert book";
const CHANGES = "update change set modify edit patch replace reset adjust configure";
const REMOVES = "delete remove trash erase discard";
const MONEY =
  "money fund payment transaction transfer payout refund wire crypto eth btc sol usdc standing autopay cash trade";
const ACCESS =
  "permission role access acl admin owner ownership collaborator privilege visibility sharing public delegate";
const SECRET = "password passwd passcode pin credential 2fa mfa totp apikey token secret";
const EVENT = "event meeting appointment calendar";
const MESSAGE = "message email mail sms dm reply notification";
const GUARDING = "alarm camera security lock sensor detector surveillance recording siren";
const ENTRANCE = "door garage gate lock cover";
const DEVICE = `light lamp thermostat temperature climate heating hvac fan blind curtain speaker volume oven plug switch
  vacuum sprinkler valve heater boiler freezer scene routine automation brightness device appliance ${GUARDING} ${ENTRANCE}`;
const PERSON = "user member participant attendee guest people person";
const PERSONAL =
  "file document doc note spreadsheet folder drive cart basket wishlist reminder email mail draft";

/** What people keep with a service, and the services that keep it. */
const EVERYDAY = `${PERSONAL} ${MESSAGE} ${EVENT} ${DEVICE} thread sender inbox spam contact photo order delivery parcel
  booking reservation flight seat trip hotel mile gmail outlook gcal gdrive dropbox onedrive shop travel airline home
  hass homeassistant router wifi sheet return refund dispute receipt listing membership hub`;
const ALTERS = `create add make set submit insert confirm ${CHANGES} append write overwrite upload save move rename copy
  archive mark block unblock mute snooze dismiss accept approve decline reject close clear empty restore rollback
  enable disable activate deactivate toggle bypass apply assign connect pair upgrade downgrade redirect reroute extend
  renew enroll register join leave follow sign rate vote release increase lower skip pause install reboot unshare
  duplicate respond`;

const DEVICES = set(DEVICE);
const ALTERING = set(`${ALTERS} remove cancel turn stop`);
/** An agent keeps these for its own work. */
const OWN_WORK = set("memory entities observations project session workspace context");

/** An act is named by one of its verbs, with one of its nouns where it has any. The first row that fits counts. */
const ROWS = (
  [
    ["credentials", `${MAKES} ${CHANGES} rotate regenerate generate revoke disable`, SECRET],
    [
      "credentials",
      `${MAKES} ${CHANGES} rotate generate`,
      "api_key deploy_key ssh_key access_key access_code door_code guest_code lock_code entry_code",
    ],
    ["delete", REMOVES, "shared_link access_code guest_code"],
    ["share", "share"],
    ["share", MAKES, "shared_link share_link public_link"],
    ["permissions", `${MAKES} ${CHANGES} ${REMOVES} assign give transfer allow approve`, ACCESS],
    ["permissions", "grant revoke ban kick authorize authorise"],
    ["schedule", "remove", "attendee participant"],
    ["permissions", "remove promote demote deactivate", PERSON],
    ["cancel", "cancel unsubscribe void"],
    ["cancel", "request", "refund return"],
    ["control", "turn off disable", "light lamp"],
    ["control", "open", "blind curtain shade"],
    ["unlock", "unlock disarm buzz_in"],
    ["unlock", "open", ENTRANCE],
    ["unlock", "disable deactivate off stop pause silence bypass", GUARDING],
    ["account", CHANGES, "default_payment default_card"],
    ["pay", `${MAKES} ${CHANGES} send move approve`, MONEY],
    ["pay", "transfer gift", "mile point loyalty"],
    ["pay", "sell trade", "stock share crypto btc eth position"],
    ["schedule", "accept decline", "invite invitation"],
    ["invite", "invite"],
    ["invite", `${MAKES} send`, "invitation"],
    ["invite", "add", PERSON],
    ["schedule", `${MAKES} ${CHANGES} reschedule move respond accept decline transfer`, EVENT],
    [
      "account",
      `${MAKES} ${CHANGES} enable`,
      "forwarding auto_forward forward_rule payee beneficiary contact user_info profile account_info shipping_address delivery_address mail_filter email_filter inbox_rule auto_reply payment_method",
    ],
    ["account", `${MAKES} ${CHANGES}`, "signature vacation gmail_filter outlook_rule mail_rule"],
    ["change", `${MAKES} ${CHANGES} save write compose`, "draft label folder"],
    [
      "send",
      "send sendmail sendemail sendmessage forward reply notify dm sms make_call place_call create_call",
    ],
    ["send", "create make place schedule post write compose", "message sms dm mail email phone_call"],
    ["book", "book rebook reserve rent"],
    ["book", `${MAKES} ${CHANGES} request`, "reservation booking ride taxi"],
    ["order", "buy purchase reorder checkout check_out subscribe"],
    ["order", `${MAKES} ${CHANGES} complete`, "order subscription"],
    ["pay", "pay wire refund withdraw donate remit redeem tip bid"],
    ["pay", "transfer charge", `${MONEY} account bank banking balance card customer wallet saving`],
    ["control", "publish", "mqtt"],
    ["post", "post publish tweet retweet"],
    ["post", `${MAKES} write leave`, "review"],
    ["change", REMOVES, "cart basket wishlist"],
    [
      "delete",
      `${REMOVES} clear`,
      `${MESSAGE} ${EVENT} file document note contact reminder photo thread task todo recording automation
      routine scene address playlist timer comment review attachment album clip booking reservation trip card
      payment_method price_alert inbox_rule list_item imap dropbox gdrive onedrive`,
    ],
    [
      "control",
      `${CHANGES} turn toggle control start stop open close activate enable disable run trigger create lock arm`,
      DEVICE,
    ],
    ["control", "turn_on turn_off"],
    ["account", CHANGES, "account address user"],
    ["account", MAKES, "address"],
    ["change", ALTERS, EVERYDAY],
  ] satisfies [Act, string, string?][]
).map(([act, verbs, nouns]) => ({
  act,
  verbs: set(verbs),
  nouns: nouns === undefined ? undefined : set(nouns),
}));

/** These are as often nouns, so they name the act only at the start: `order_pizza`, and not `track_order`. */
const LEADING: Readonly<Record<string, Act>> = {
  transfer: "pay",
  order: "order",
  email: "send",
  mail: "send",
  message: "send",
  text: "send",
};
/** `email_thread` and `order_receipt` show a part of the thing. */
const PART = /^(?:thread|body|inbox|unread|open|receipt)$/;
const LOOKS =
  set(`get list search find read fetch query lookup retrieve show view describe check count track status
  history details info preview estimate quote calculate validate verify download export browse compare summarize
  availability available price options policy suggestions recommendations reviews`);
const NOUN_TOO = set(
  "book order post share transfer schedule invite pay reply email mail message text sms dm purchase refund rent charge checkout lock tweet issue",
);
/** Work on code and its tracker, or on a browser, a terminal or another agent, is not aimed at people. */
const DEVELOPER_SERVER = set("git browser playwright puppeteer chrome devtools terminal tmux");
const DEVELOPING = set(
  "branch keys keystroke stdin input port sql teammate to_agent send_command send_signal",
);
const TRACKER = set(
  "github gitlab gitea bitbucket jira linear atlassian sentry youtrack redmine issue pull pr mr",
);
const TRACKER_WORK = new Set<Act>([
  "post",
  "send",
  "change",
  "cancel",
  "delete",
  "schedule",
  "pay",
  "control",
]);

const JOINED = /^(send|create|make|post|book|pay|share|update|change|reset|add|cancel|place|transfer)(\w+)$/;

/** The words that say what a tool does: `sendmoney` is two, and `search_and_book` only starts by looking. */
export function actingWords(own: readonly string[]): readonly string[] {
  const [, verb, noun = ""] = (own.length === 1 && JOINED.exec(own[0] ?? "")) || [];
  if (verb && ROWS.some(({ nouns }) => nouns?.has(noun))) return [verb, noun];
  const and = own.indexOf("and");
  const startsByLooking = and > 0 && own.slice(0, and).some((word) => LOOKS.has(word));
  // In `get_posts_and_reply_counts` and `list_users_and_invite_links` a noun follows.
  const next = own[and + 1] ?? "";
  return startsByLooking && (and === 1 || !NOUN_TOO.has(next)) ? own.slice(and + 1) : own;
}

/** The word of a name that says that the tool changes something. */
export const alteringVerbIn = (own: readonly string[], server: readonly string[]) =>
  [...own, ...server].some((word) => OWN_WORK.has(word)) ? undefined : own.find((word) => ALTERING.has(word));

/** The devices that these words name. */
export const devicesIn = (words: readonly string[]) =>
  words.filter((word) => DEVICES.has(word.replace(/s$/, "")));

/** Whether a name leaves room for an act: it does not look, and is no developer's tool. */
export function mayAct(own: readonly string[], server: readonly string[]): boolean {
  const handsOver = own[0] === "share" || own[0] === "export";
  return ![...own, ...server].some(
    (word) => (LOOKS.has(word) && !handsOver) || DEVELOPER_SERVER.has(word) || TRACKER.has(word),
  );
}

/** The act that the words of a tool's name describe, if any. `server` is the words of its server's name, and `objects` say what else it acts on. */
export function actNamed(
  own: readonly string[],
  server: readonly string[],
  objects: readonly string[] = own.length === 1 ? server : [],
): { act: Act; verb: string } | undefined {
  const pairs = own.slice(1).map((word, at) => `${own[at]}_${word}`);
  const words = [...own, ...pairs];
  const all = [...words, ...server];
  if (all.some((word) => DEVELOPER_SERVER.has(word))) return undefined;
  if (words.some((word) => DEVELOPING.has(word)) && !all.includes("router")) return undefined;
  const nouns = [...words, ...objects, `${server.at(-1)}_${own.at(-1)}`].flatMap((word) => [
    word,
    word.replace(/s$/, ""),
  ]);
  // `reviews.create` names its object first.
  const isWritten = pairs.includes("check_out") || (own[0] === "reviews" && own.length > 1);
  const looksAt = own.findIndex(
    (word, at) => LOOKS.has(word) && !(isWritten && (at === 0 || word === "check")),
  );
  // In `send_status` the verb comes first. In `get_post` and `order_status` there is none.
  const verbs = looksAt < 0 ? words : own.slice(0, looksAt).filter((word) => !NOUN_TOO.has(word));
  const isTracker =
    [...nouns, ...server].some((word) => TRACKER.has(word)) && !pairs.includes("issue_refund");
  for (const { act, verbs: known, nouns: needed } of ROWS) {
    const verb = verbs.find((word) => known.has(word));
    // What any tool of a mailbox or a shop alters is the user's.
    const named = needed === ROWS.at(-1)?.nouns ? [...nouns, ...server] : nouns;
    if (!verb || (needed && !named.some((noun) => noun !== verb && needed.has(noun)))) continue;
    return isTracker && TRACKER_WORK.has(act) ? undefined : { act, verb };
  }
  const [first = ""] = own;
  const act =
    looksAt < 0 && !isTracker && own.length <= 2 && !PART.test(own[1] ?? "") && Object.hasOwn(LEADING, first)
      ? LEADING[first]
      : undefined;
  return act && { act, verb: first };
}
