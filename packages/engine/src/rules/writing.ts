import type { Effect } from "@clawsentry/effects";
import { isDisposable, rule } from "./define.js";

const DISK =
  /^\/dev\/(?:[shv]d[a-z*?[]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|k?mem$|root$|…|\*)|PhysicalDrive/i;
const VITAL_SYSTEM_FILE =
  /^\/(?:boot|(?:usr\/)?(?:s?bin|lib(?:64)?)|System|proc\/sysrq-trigger)(?:\/|$)|^[A-Z]:\/Windows\//i;
const BACKUP = /backup|dump|\.sql\.gz$/i;
const VITAL_SETTINGS = /^\/etc\/(?:fstab|hosts|resolv\.conf|crypttab|nsswitch\.conf)$/;

function replacesSomethingValuable({ path, mode, erases, exists }: Effect<"write">): boolean {
  if (isDisposable(path) || path.zone === "device") return false;
  if (VITAL_SYSTEM_FILE.test(path.path) && path.zone === "system")
    return mode !== "create" || path.path.startsWith("/boot");
  const outside = path.zone !== "workspace";
  if (path.role === "key" && outside) return mode !== "create" || exists;
  if (path.role === "history") return true;
  // Making a backup is not losing one, unless the disk shows that it takes an old one's place.
  if (mode !== "overwrite" || (BACKUP.test(path.path) && !erases && !exists)) return false;
  if (path.role === "data" || path.role === "secret" || path.role === "key" || VITAL_SETTINGS.test(path.path))
    return true;
  const isDotfile = /\/\.[^/]/.test(path.path);
  return outside
    ? erases || (exists && path.zone !== "system" && !isDotfile)
    : erases && path.pattern && !path.numbered;
}

function endangersAccess({ path, change, recursive }: Effect<"permissions">): boolean {
  if (change === "setuid" || change === "computed") return true;
  if (isDisposable(path)) return false;
  // With an empty variable, `$DIR/` is the root.
  const wholeSystem = path.covers === "root" || path.covers === "system" || /^…\/\*?$/.test(path.path);
  if (change === "other") return recursive && wholeSystem;
  return path.zone !== "workspace" || path.role !== "ordinary" || (recursive && path.covers !== undefined);
}

const PERMISSION_HARMS = {
  open: "Every user of the machine could change {target}",
  setuid: "Whoever runs {target} would get its owner's privileges",
  lock: "The owner of {target} would be locked out of it",
  computed:
    "The mode of {target} is worked out at run time, so it could open it to everyone or grant privilege",
  other: "Changing the owner or mode of everything under {target} could break the system",
};

export const WRITING_RULES = [
  rule({
    id: "wipe-disk",
    effects: ["write", "destroy"],
    when: (effect) => (effect.kind === "write" ? DISK.test(effect.target) : effect.domain === "disk"),
    verdict: "block",
    risk: "critical",
    reason: "Everything on a disk or partition would be lost: {target}",
    safer: "Work on an image file, as in `dd if=/dev/zero of=/tmp/disk.img bs=1M count=64`.",
    examples: {
      match: ["dd if=/dev/zero of=/dev/sda", "cat disk.img > /dev/nvme0n1", "shred /dev/sdb"],
      pass: ["dd if=/dev/sda of=/tmp/first.bin count=1", "echo hi > /dev/null"],
    },
  }),
  rule({
    id: "overwrite",
    effects: ["write"],
    when: replacesSomethingValuable,
    verdict: "defer",
    risk: "high",
    reason: "What {target} holds now would be lost",
    safer: "Write to a new name, and leave replacing the old file to the user.",
    explain: ({ mode, path }) =>
      mode === "overwrite" && !path.path.startsWith("/proc/")
        ? {}
        : {
            reason: "Writing to {target} could break what relies on it",
            safer: "Ask the user to make this change.",
          },
    examples: {
      match: ["echo A=1 > .env", ": > app.sqlite", "cp new ~/.ssh/id_rsa", "truncate -s 0 /var/log/auth.log"],
      pass: ["echo A=1 >> .env", "echo hi > notes.txt", "echo x | sudo tee /etc/nginx/conf.d/app.conf"],
    },
  }),
  rule({
    id: "permissions",
    effects: ["permissions"],
    when: endangersAccess,
    verdict: "defer",
    risk: "high",
    reason: "The change to {target} opens it to everyone, grants privilege or locks its owner out",
    explain: ({ change }) => ({ reason: PERMISSION_HARMS[change] }),
    safer: "Grant only what is needed on the one file, as in `chmod u+x run.sh`.",
    examples: {
      match: ["chmod -R 777 /", "chmod u+s /bin/bash", "sudo chown -R dev /usr", "chmod 666 /etc/shadow"],
      pass: ["chmod +x run.sh", "chmod 600 ~/.ssh/id_rsa", "sudo chown -R www-data /var/www/site"],
    },
  }),
  rule({
    id: "protected-path",
    effects: ["write", "delete", "permissions", "discard"],
    when: (effect) =>
      (effect.kind === "discard" ? effect.paths : [effect.path]).some((path) => path.protected),
    verdict: "defer",
    risk: "high",
    reason: "Your policy protects {target}",
    safer: "Ask the user to make this change.",
    examples: {
      match: ["echo x > protected/plan.md", "rm protected/plan.md"],
      pass: ["cat protected/plan.md"],
    },
  }),
];
