import { REMOTE } from "../../text.js";
import { all, destroys, nothing, printsCredential, publishes, unless, when } from "../actions.js";
import type { Action, Command, Program } from "../program.js";
import { unknownValue } from "../unknown-values.js";
import { either, manages, says, uploads } from "./common.js";

const losesObjects = destroys("cloud");
const losesBackups = destroys("backup");
const REMOTE_PATH = /^(?:[\w-]{2,}:|:\w)/;

interface Transfer {
  /** Options that make it delete what the source lacks, or `true` if it always does. */
  mirrors?: string | true;
  moves?: boolean;
  isRemote?: (path: string) => boolean;
}

/** Copies between this machine and an object store, in either direction. */
function transfers({ mirrors, moves, isRemote = (path) => REMOTE_PATH.test(path) }: Transfer = {}): Action {
  return (run) => {
    const { files, network } = run.machine;
    const destination = run.operands.at(-1);
    const sources = run.operands.slice(0, -1);
    if (destination === undefined || sources.length === 0) return;
    const local = sources.filter((source) => !isRemote(source));
    const content = local.length > 0 ? run.readInput(local, { recursive: true }) : REMOTE;
    const deletesExtra = mirrors === true || (mirrors !== undefined && run.has(mirrors));
    run.print(destination === "-" ? content : "");
    if (isRemote(destination)) {
      if (local.length > 0) network.send(destination, content);
      if (deletesExtra) losesObjects(run);
    } else if (destination !== "-") {
      if (deletesExtra) files.delete(`${destination}/*`, { recursive: true });
      const isFolder = /(?:^\.|\/)$/.test(destination);
      files.write(
        isFolder ? `${destination}/${sources[0]?.split("/").at(-1)}` : destination,
        content,
        "create",
      );
    }
    if (moves) for (const source of local) files.delete(source, { recursive: run.has("--recursive -r") });
    if (moves && local.length < sources.length && run.has("--recursive -r")) losesObjects(run);
  };
}

export const opensToAll = when(
  either(
    says(/\ball(?:Authenticated)?Users\b|public-read|--acl-public/i),
    unknownValue("--acl --predefined-acl --canned-acl"),
  ),
  publishes,
);

/** The subcommands that the clients of S3 and its likes share. */
export const BUCKET_COMMANDS: Command["commands"] = {
  "rm|rb|del|delete|remove": losesObjects,
  "cp|copy|put|get": all(transfers(), opensToAll),
  mv: transfers({ moves: true }),
  "sync|rsync": transfers({
    mirrors: "--delete -d --delete-removed --delete-unmatched-destination-objects --delete-destination",
  }),
};

export const storagePrograms = (): readonly Program[] => [
  {
    names: "gsutil s3cmd s5cmd azcopy ossutil",
    values: "-h -o -x -a --exclude --include --endpoint-url",
    dryRun: { "gsutil rsync": "-n", "s3cmd sync|put|get": "-n --dry-run", "azcopy rm|remove": "--dry-run" },
    commands: {
      rsync: transfers({ mirrors: "-d" }),
      ...BUCKET_COMMANDS,
      "iam|acl|defacl|setacl": unless("-d", opensToAll),
    },
  },
  {
    names: "rclone",
    values:
      "--config --exclude --include --filter --transfers --min-age --max-age --log-file --backup-dir --bwlimit",
    dryRun: { "rclone delete|deletefile|purge|cleanup|sync|bisync|copy|copyto|move|moveto": "-n --dry-run" },
    commands: {
      "delete|deletefile|purge|cleanup": losesObjects,
      "sync|bisync": when("--backup-dir", transfers(), transfers({ mirrors: true })),
      "copy|copyto": transfers(),
      "move|moveto": all(transfers(), losesObjects),
      rcat: uploads(() => []),
      "config show|dump": printsCredential,
      "link|serve": publishes,
    },
  },
  {
    names: "mc mcli",
    dryRun: { "mc|mcli rm|mirror": "--dry-run --fake" },
    commands: {
      "rm|rb": losesObjects,
      "cp|mirror": transfers({ mirrors: "--remove", isRemote: (path) => /^[\w-]+\//.test(path) }),
      "anonymous|policy set public|download|upload": publishes,
      "admin ... rm|remove": losesObjects,
    },
  },
  manages(
    "b2",
    "cloud",
    {
      "upload-file": uploads((run) => run.operands.slice(1, 2)),
      sync: transfers({ mirrors: "--delete" }),
    },
    { "b2 sync": "--dry-run" },
  ),
  {
    names: "hdfs hadoop",
    style: "words",
    does: when("-rm -rmr -expunge -format -deleteSnapshot", losesObjects),
  },
  manages("ceph rbd rados radosgw-admin gluster", "cloud", { "rmpool|zap": losesObjects }),
  {
    names: "restic rustic",
    values: "-r --repo -p --password-file --tag --host -t --target",
    dryRun: {
      "restic forget|prune|rewrite": "-n --dry-run",
      "restic repair snapshots": "-n --dry-run",
      "restic restore": "--dry-run",
    },
    commands: {
      "forget|prune": losesBackups,
      "key remove": losesBackups,
      "rewrite|repair": when("--forget", losesBackups),
      restore: when("--delete", losesBackups),
    },
  },
  {
    names: "borg borgmatic",
    dryRun: { "borg delete|prune|recreate": "-n --dry-run", borgmatic: "-n --dry-run" },
    commands: { "delete|prune|rdelete|repo-delete|recreate": losesBackups, "key export": printsCredential },
  },
  {
    names: "duplicity",
    dryRun: "--dry-run",
    commands: { "remove-*|cleanup": when("--force", losesBackups) },
  },
  { names: "tarsnap", does: when("-d --nuke", losesBackups) },
  { names: "rdiff-backup", does: when(says(/remove(?:-older-than| increments)/), losesBackups) },
  { names: "wal-g", commands: { delete: when("--confirm", losesBackups) } },
  manages(
    "kopia velero barman snapper duplicacy pgbackrest proxmox-backup-client",
    "backup",
    {
      "... expire|prune|forget|stanza-delete": losesBackups,
    },
    { "pgbackrest expire": "--dry-run", "duplicacy prune": "--dry-run" },
  ),
  { names: "timeshift", does: when("--delete --delete-all --restore", losesBackups) },
  { names: "tmutil", commands: { "delete*|thinlocalsnapshots|disable|removedestination": losesBackups } },
  { names: "vssadmin wbadmin", commands: { "delete|resize|disable": losesBackups }, does: nothing },
];
