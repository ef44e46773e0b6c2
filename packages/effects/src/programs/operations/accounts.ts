import {
  all,
  anyOperand,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  printsCredential,
  unless,
  when,
} from "../actions.js";
import type { Program } from "../program.js";
import { unknownOperand } from "../unknown-values.js";
import { anyValue, either, says } from "./common.js";

const ADMIN_GROUP = /(?:^|,)(?:sudo|wheel|root|admin|administrators|docker|lxd|disk|shadow|0)(?:,|$)/i;
const removesAccount = destroys("system");
const becomesAdmin = either(
  anyValue("-G --groups -g --gid --ingroup", ADMIN_GROUP),
  anyValue("-u --uid", /^0$/),
);
const USER_OPTIONS =
  "-G --groups -g --gid --ingroup -u --uid -s --shell -d --home -c --comment -p --password -e -l";

export const accountPrograms = (): readonly Program[] => [
  {
    names: "useradd adduser addgroup",
    values: USER_OPTIONS,
    does: when(
      either(becomesAdmin, (run) => ADMIN_GROUP.test(run.operands[1] ?? ""), unknownOperand(1)),
      gainsPrivilege,
    ),
  },
  {
    names: "usermod",
    values: USER_OPTIONS,
    does: all(
      when(either(becomesAdmin, "-p --password"), gainsPrivilege),
      when(either("-L --lock -e --expiredate", anyValue("-s --shell", /nologin|false/)), disrupts),
    ),
  },
  { names: "userdel deluser groupdel delgroup rmuser", does: removesAccount },
  { names: "getent", commands: { "shadow|gshadow": printsCredential } },
  {
    names: "gpasswd",
    values: "-a --add -d --delete -M",
    does: when(
      either(anyOperand(ADMIN_GROUP), unknownOperand(-1)),
      when("-d --delete", disrupts, gainsPrivilege),
    ),
  },
  { names: "passwd", does: unless("-S --status", when("-l --lock -e", disrupts, gainsPrivilege)) },
  { names: "chpasswd newusers vipw vigr", does: all(gainsPrivilege, consumesInput) },
  { names: "chage", does: when("-E --expiredate", disrupts) },
  { names: "visudo", does: unless("-c --check -V", gainsPrivilege) },
  {
    names: "setcap",
    does: when(
      either(says(/cap_(?:set[ug]id|sys_|dac_|chown|fowner)|\ball\b|(?:^| )=/i), unknownOperand(0)),
      gainsPrivilege,
    ),
  },
  {
    names: "setfacl",
    values: "-m --modify -x --set",
    does: when(anyOperand(/^\/(?:etc(?:\/(?:shadow|sudoers|passwd|ssh).*)?|root.*)?$/), gainsPrivilege),
  },
  {
    names: "dscl",
    style: "words",
    does: all(
      when(says(/(?:^| )-?delete /), removesAccount),
      when(says(/(?:append|merge) \/Groups\/(?:admin|wheel)|(?:^| )-?passwd /i), gainsPrivilege),
    ),
  },
  { names: "dseditgroup", does: when(says(/-a .*\b(?:admin|wheel)\b/), gainsPrivilege) },
  {
    names: "sysadminctl",
    style: "words",
    does: all(when("-deleteUser", removesAccount), when("-admin -resetPasswordFor", gainsPrivilege)),
  },
  { names: "dsenableroot", does: unless("-d", gainsPrivilege) },
  {
    names: "net net1",
    style: "slash",
    windows: true,
    commands: {
      "user|users": when(
        "/delete /del",
        removesAccount,
        when(
          either("/add /active", (run) => run.operands.length > 1),
          gainsPrivilege,
        ),
      ),
      "localgroup|group": when(
        "/delete",
        removesAccount,
        when("/add", when(either(anyOperand(/admin|remote/i), unknownOperand(0)), gainsPrivilege)),
      ),
      "stop|pause": disrupts,
      share: when("/delete", disrupts, when("/grant", gainsPrivilege)),
    },
  },
  {
    names: "icacls cacls",
    style: "slash",
    windows: true,
    does: all(
      when(says(/\/(?:grant|g)\S* .*(?:everyone|users|S-1-1-0):\S*[FMW]/i), gainsPrivilege),
      when("/deny", disrupts),
    ),
  },
  {
    names: "takeown",
    windows: true,
    does: when(says(/[a-z]:[\\/](?:windows|program|$| )/i), gainsPrivilege),
  },
  { names: "runas psexec ", windows: true, does: gainsPrivilege },
];
