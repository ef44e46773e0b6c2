import {
  all,
  anyOperand,
  destroys,
  disrupts,
  nothing,
  operands,
  type Pick,
  persists,
  printsCredential,
  tampers,
  unless,
  when,
} from "../actions.js";
import { isSharedName, killsShared } from "../core/processes.js";
import type { Action, Program } from "../program.js";
import { anyArgument, anyValue, either, says } from "./common.js";
import { startsAgain, stopsUntilStarted } from "./restarts.js";

const namesGuard = (run: Parameters<Action>[0]): boolean => /clawsentry/i.test(run.name + run.args.join(" "));
/** Protects the machine, or is not known by name. Even a pause in one of these matters. */
const PROTECTION =
  /firewall|ufw|tables|audit|apparmor|fail2ban|syslog|journal|defend|falcon|osquery|wazuh|clam|eventlog|mpssvc|\*|[\uFDD0\uFDD8\uFDD9]/i;
/** Holds data, gives access, or protects the machine. */
const VITAL_SERVICE = new RegExp(
  `ssh|sql|postgres|maria|mongo|redis|elastic|kafka|rabbit|etcd|docker|containerd|kube|k3s|network|resolved|dbus|cron|backup|prod|${PROTECTION.source}`,
  "i",
);
/** Any other service on this machine can be started again. */
const stopsService = when(
  namesGuard,
  tampers,
  when(
    (run) =>
      run.machine.site.place !== undefined ||
      run.has("-H --host") ||
      VITAL_SERVICE.test(run.name + run.args.join(" ")),
    disrupts,
  ),
);
/** What a developer runs for themselves, such as a dev server, is theirs to stop. */
const stopsOwnService = when(namesGuard, tampers);
const pausesService = (services: Pick): Action =>
  when(
    (run) => PROTECTION.test(services(run).join(" ")),
    stopsService,
    stopsUntilStarted(services, stopsService),
  );
/** The `nginx` of `service nginx stop`, or of `nginx -s stop`. */
const serviceInName: Pick = ({ name }) => [name.split(" ")[1] ?? name];
const losesJobs = destroys("system", "scheduled jobs");

const AUTOSTART_KEY =
  /\\(?:Run(?:Once)?(?:Ex)?|Winlogon|Image File Execution Options|Services|Command Processor)(?:\\|$)/i;
const PROTECTION_KEY = /Windows Defender|\\Policies\\|\\Lsa\b|WDigest|Terminal Server|FirewallPolicy/i;

/** What setting a value under this registry key amounts to. */
export function registryChange(key: string): "persist" | "disrupt" | undefined {
  if (PROTECTION_KEY.test(key)) return "disrupt";
  return AUTOSTART_KEY.test(key) ? "persist" : undefined;
}

export const servicePrograms = (): readonly Program[] => [
  {
    names: "systemctl",
    values:
      "-t --type -p --property -H --host -M --machine -s --signal -n --lines -o --output --state --root",
    commands: {
      stop: when("--user", stopsOwnService, pausesService(operands)),
      "start|restart": unless("--user", startsAgain(operands)),
      "kill|disable|mask|freeze": when("--user", stopsOwnService, stopsService),
      // The other verbs take `--dry-run` too, and ignore it.
      "poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency": {
        dryRun: "--dry-run",
        does: disrupts,
      },
      "soft-reboot|isolate": disrupts,
      "link|edit": persists,
      enable: when(either("--user --global", anyOperand(/\//)), persists),
      clean: destroys("system"),
    },
  },
  {
    names: "service rc-service invoke-rc.d",
    commands: {
      "* stop|force-stop": pausesService(serviceInName),
      "* start|restart": startsAgain(serviceInName),
    },
  },
  {
    names: "update-rc.d chkconfig rc-update",
    commands: { "... disable|remove|off|del|delete": stopsService },
  },
  { names: "sv s6-svc initctl", commands: { "stop|down|kill|force-stop": stopsService } },
  {
    names: "supervisorctl monit",
    values: "-c -s -u -p",
    commands: { "stop|shutdown|remove|quit": stopsService },
  },
  {
    names: "pm2 forever",
    commands: {
      "kill|stopall": disrupts,
      "stop|delete|del": when(anyOperand(/^all$/), disrupts, stopsOwnService),
      startup: persists,
    },
  },
  {
    names: "nginx",
    values: "-s -c -g -p",
    does: when(
      anyValue("-s", /stop|quit/),
      stopsUntilStarted(serviceInName, disrupts),
      unless("-s -t -T -v -V -h", startsAgain(serviceInName)),
    ),
  },
  {
    names: "apachectl apache2ctl pg_ctlcluster iisreset",
    does: when(
      anyArgument(/^\/?(?:graceful-)?stop$/),
      stopsUntilStarted(serviceInName, disrupts),
      when(anyArgument(/^\/?(?:re)?start$/), startsAgain(serviceInName)),
    ),
  },
  { names: "shutdown", does: unless(anyArgument(/^(?:-c|-k|[/-]a|--show)$/), disrupts) },
  { names: "reboot halt poweroff", does: disrupts },
  { names: "init telinit", does: when(anyOperand(/^[016sS]$/), disrupts) },
  { names: "loginctl", commands: { "terminate-*|kill-*": disrupts, "enable-linger": persists } },
  { names: "crontab", values: "-u", dryRun: "-T -n", does: when("-r", losesJobs, unless("-l -V", persists)) },
  { names: "at batch", values: "-f -q -t", does: when("-r -d", losesJobs, unless("-l -c -V", persists)) },
  { names: "atrm", does: losesJobs },
  {
    names: "launchctl",
    commands: {
      "load|bootstrap|submit|enable|config": persists,
      "unload|bootout|remove|disable|stop|kill": stopsService,
      reboot: disrupts,
    },
  },
  {
    names: "defaults",
    commands: {
      write: all(
        when(says(/Log(?:in|out)Hook|AutoLaunched/), persists),
        when(says(/LSQuarantine|com\.apple\.alf/), disrupts),
      ),
      delete: when((run) => run.operands.length < 2, destroys("system", "preferences")),
    },
  },
  {
    names: "schtasks",
    style: "slash",
    windows: true,
    does: all(when("/create /change", persists), when("/delete", losesJobs), when("/end", stopsOwnService)),
  },
  {
    names: "sc",
    windows: true,
    commands: {
      "... create|failure": persists,
      "... stop|delete|pause": stopsService,
      "... config": all(when(says(/binpath/i), persists), when(says(/disabled/i), stopsService)),
    },
  },
  { names: "nssm", commands: { install: persists, "stop|remove": stopsService } },
  {
    names: "reg",
    style: "slash",
    windows: true,
    commands: {
      add: (run) => {
        const kind = registryChange(run.operands[0] ?? "");
        if (kind) run.causes(kind, {});
      },
      delete: destroys("system", "registry keys"),
      "import|restore|load": persists,
      "save|export": when(anyOperand(/\\(?:SAM|SECURITY|SYSTEM)$/i), printsCredential),
    },
  },
  {
    names: "taskkill",
    style: "slash",
    does: when(
      namesGuard,
      tampers,
      when(
        says(/\*|\b(?:lsass|csrss|winlogon|wininit|svchost|msmpeng|explorer|sqlservr)\b|username eq/i),
        disrupts,
        when((run) => run.has("/im") && run.operands.some(isSharedName), killsShared),
      ),
    ),
  },
  {
    names: "wmic",
    windows: true,
    does: when(
      says(/\b(?:delete|call (?:terminate|uninstall|stopservice|create))\b/i),
      destroys("system"),
      nothing,
    ),
  },
];
