import { join, relative, resolve } from "node:path";
import type { ToolContext } from "@clawsentry/agent";
import { isWithin } from "@clawsentry/common/files";
import type { Setup } from "../config.js";
import { checkLink, ownerIsSandboxed } from "../own-files.js";
import type { Rights } from "../people/rights.js";
import { closedPlaces, inboxOf, sharedSkills } from "../places.js";
import { realPath } from "../real-path.js";

type Caller = Pick<ToolContext, "sessionKey" | "campaignPrivate">;

const MEMORY = ["USER.md", "memory"];

/** The Skills that a guest may read. A folder that also holds the owner's workspace is not opened. */
function guestSkills(setup: Setup): string[] {
  const folders = sharedSkills(setup);
  try {
    const own = join(setup.workspace, "skills");
    const target = realPath(own);
    if (ownerIsSandboxed(setup)) checkLink(setup, own, "read", target);
    folders.push(target);
  } catch {
    // Loading the Skills warns of it.
  }
  return folders.filter((folder) => !isWithin(setup.workspace, folder));
}

/** Where one sender's file tools may go. It holds whatever the guard or a person allows. */
export class Fence {
  /** Where relative paths start. */
  readonly workspace: string;
  /** These can only be read. */
  readonly skills: string[];
  readonly closed: [place: string, why: string][];
  private readonly memory: string[];
  private readonly kitHome?: string;

  constructor(
    private readonly setup: Setup,
    private readonly rights: Pick<Rights, "confined" | "folders">,
  ) {
    this.workspace = realPath(rights.folders.work);
    this.memory = MEMORY.map((name) => join(realPath(rights.folders.memory), name));
    this.skills = rights.confined ? guestSkills(setup) : sharedSkills(setup);
    this.kitHome = setup.kitHome && realPath(setup.kitHome);
    this.closed = closedPlaces(setup);
  }

  /** Why `caller` may not use this real path, if it may not. */
  problem(path: string, use: "read" | "write", caller: Caller): string | undefined {
    const { workspace, skills, setup } = this;
    const { confined } = this.rights;
    const under = (folder: string) => isWithin(path, folder);
    if (use === "read" && under(inboxOf(setup.workspace, caller.sessionKey))) return undefined;
    const isMemory = this.memory.some(under);
    if (caller.campaignPrivate && isMemory) return "the agent's own memory stays out of a campaign";
    if (confined && (isMemory || under(workspace))) return undefined;
    const closed = this.closed.find(([place]) => under(place));
    if (!closed && skills.some(under)) return use === "write" ? "these Skills are read-only" : undefined;
    if (confined) return "it is outside this chat's own folder";
    if (closed) return closed[1];
    if (this.kitHome && under(this.kitHome) && !under(workspace)) return "it holds the campaigns' own data";
    const outside = setup.config.tools.restrictToWorkspace && !under(workspace);
    return outside ? "it is outside the workspace, and tools.restrictToWorkspace is set" : undefined;
  }

  /** The real path of a tool's argument, which is read as the guard reads it. */
  admit(given: string, use: "read" | "write", caller: Caller): string {
    const expanded = given
      .replace(/^(?:~|\$HOME)(?=[\\/]|$)/, () => this.setup.home)
      .replace(/^file:\/\//, "");
    const named = resolve(this.workspace, expanded);
    const isMemory = MEMORY.some((name) => isWithin(named, join(this.workspace, name)));
    const path = realPath(
      isMemory ? join(this.rights.folders.memory, relative(this.workspace, named)) : named,
    );
    const problem = this.problem(path, use, caller);
    if (problem) throw new Error(`${given} is closed to this tool: ${problem}`);
    return path;
  }
}
