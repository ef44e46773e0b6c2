import { UNKNOWN } from "../../text.js";
import {
  anyOperand,
  destroys,
  disrupts,
  nothing,
  operands,
  operandsFrom,
  type Pick,
  unless,
  valuesOf,
  when,
} from "../actions.js";
import type { Action, Program } from "../program.js";
import { firstOperand, says } from "./common.js";

const wipes = destroys("disk");
const losesData = destroys("system");
const DEVICE = /^(?:\/dev\/|r?disk\d|[a-z]:\\?$|\\\\\.\\)/i;

/** A device is wiped, an image file is only written, and a name that is not known may be either. */
function formats(pick: Pick = operands, onDevice: Action = wipes): Action {
  return (run) => {
    const targets = pick(run).filter((target) => !/^\d+[kmgt]?$/i.test(target));
    const devices = targets.filter(
      (target) => DEVICE.test(target) || DEVICE.test(run.machine.files.resolve(target)),
    );
    if (devices.some((device) => !/^\/dev\/(?:loop|z?ram)/.test(device))) return onDevice(run);
    const image = targets.at(-1);
    if (devices.length > 0 || image === undefined) return;
    if (image.startsWith(UNKNOWN)) losesData(run);
    else run.machine.files.write(image, UNKNOWN, "overwrite");
  };
}

const repartitions = formats(firstOperand, losesData);

export const diskPrograms = (): readonly Program[] => [
  {
    names: "mkfs mke2fs mkdosfs mkntfs mkexfatfs mkreiserfs newfs mkudffs",
    values: "-t --type -L --label -b -E -O -U -m -i -I -N -T -d -s",
    // To `mkfs.vfat`, `-n` names the volume.
    does: unless((run) => /ext|e2fs/.test(run.name) && run.has("-n"), formats()),
  },
  { names: "mkswap", values: "-L -U -p", does: formats() },
  {
    names: "wipefs",
    values: "-o -t -O",
    dryRun: "-n --no-act",
    does: when("-a --all -o --offset", formats()),
  },
  { names: "blkdiscard nwipe scrub", values: "-o -l -p -m", does: formats() },
  { names: "badblocks", values: "-b -c -o -t", does: when("-w", formats()) },
  { names: "ddrescue", values: "-b -c -r -s", does: formats((run) => run.operands.slice(1, 2)) },
  { names: "fdisk gdisk cfdisk cgdisk", does: unless("-l --list -x -s", repartitions) },
  {
    names: "sfdisk",
    dryRun: "-n --no-act",
    does: unless("-l --list -d --dump -J --json -s -F -V -g", formats(firstOperand)),
  },
  {
    names: "sgdisk",
    values: "-n -d -t -c -b -l -i -R",
    dryRun: "-P --pretend",
    does: when(
      "-Z --zap-all -z --zap -o --clear",
      formats(),
      when("-d --delete -n --new -l -R", repartitions),
    ),
  },
  {
    names: "parted",
    values: "-a --align",
    does: when(
      anyOperand(/^mk(?:label|table)\b/),
      formats(firstOperand),
      when(anyOperand(/^(?:rm|mkpart|resizepart)\b/), repartitions),
    ),
  },
  {
    names: "hdparm",
    does: when(says(/--(?:security-erase|sanitize-(?!status)|trim-sector|write-sector)/), wipes),
  },
  { names: "nvme", commands: { "format|sanitize|delete-ns|write-zeroes": wipes } },
  {
    names: "cryptsetup",
    values: "--type -c --cipher -s --key-size -d --key-file -h --hash",
    commands: {
      "luksformat|erase|lukserase": formats(firstOperand),
      "lukskillslot|luksremovekey": losesData,
    },
  },
  { names: "lvremove vgremove pvremove lvreduce pvcreate", dryRun: "-t --test", does: losesData },
  { names: "lvresize", dryRun: "-t --test", does: when(says(/(?:-[Ll]|--size)[ =]?-\d/), losesData) },
  {
    names: "mdadm",
    does: when("--zero-superblock -C --create", losesData, when("-S --stop -f --fail -r --remove", disrupts)),
  },
  { names: "dmsetup", commands: { "remove|remove_all|wipe_table": losesData } },
  {
    names: "zfs",
    dryRun: { "zfs destroy": "-n" },
    commands: { "destroy|rollback": losesData, "receive|recv": when("-F", losesData) },
  },
  {
    names: "zpool",
    commands: {
      "destroy|labelclear": losesData,
      create: when("-f", losesData),
      "offline|detach|remove|export": disrupts,
    },
  },
  { names: "btrfs", commands: { "sub*|device del*|remove": losesData, check: when("--repair", losesData) } },
  { names: "xfs_repair", dryRun: "-n", does: when("-L", losesData) },
  { names: "umount", does: when(says(/(?:^| )(?:-a|--all|\/(?:home|usr|var|boot)?)(?: |$)/), disrupts) },
  { names: "mount", does: when(says(/remount,ro\b.* \/$/), disrupts) },
  {
    names:
      "lsblk blkid findmnt smartctl fsck e2fsck tune2fs resize2fs losetup swapon swapoff fstrim lvs vgs pvs",
  },
  {
    names: "diskutil",
    commands: {
      "erasedisk|erasevolume|zerodisk|randomdisk|partitiondisk|reformat": when(
        says(/ram:|[\uFDD0\uFDD8\uFDD9]/),
        nothing,
        wipes,
      ),
      "secureerase freespace": nothing,
      secureerase: wipes,
      "apfs|ap|cs|corestorage deletecontainer|deletevolume|erasevolume|delete": wipes,
      "apfs|ap deletesnapshot": destroys("backup"),
    },
  },
  { names: "asr", does: when("--erase", wipes) },
  { names: "format", style: "slash", windows: true, does: when(anyOperand(DEVICE), wipes) },
  {
    names: "diskpart",
    style: "slash",
    windows: true,
    does: (run) => {
      const script = run.readInput(run.operands);
      if (/^[ \t]*(?:clean|format|delete)\b/im.test(script)) wipes(run);
      else if (script.includes(UNKNOWN)) losesData(run);
    },
  },
  { names: "cipher", style: "slash", windows: true, does: when("/w", losesData) },
  { names: "manage-bde", does: when(says(/-(?:off|forcerecovery|delete|disable)\b/i), disrupts) },
  {
    names: "fsutil",
    windows: true,
    commands: { "usn deletejournal": losesData, "file setzerodata": losesData },
  },
  { names: "bcdedit", style: "slash", does: when("/set /delete /deletevalue /import", disrupts) },
  { names: "efibootmgr", does: when("-B --delete-bootnum -O", disrupts) },
  { names: "flashrom", does: when("-E --erase -w --write", losesData) },
  {
    names: "qemu-img",
    values: "-f -O -o -b -F",
    commands: {
      create: formats(firstOperand),
      convert: formats(operandsFrom(1)),
      resize: when("--shrink", losesData),
      snapshot: when("-d -a", destroys("backup")),
    },
  },
  { names: "virt-format", values: "-a --add", does: formats(valuesOf("-a --add")) },
];
