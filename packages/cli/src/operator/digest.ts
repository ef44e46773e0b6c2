import type { Digest, ProjectDigest } from "@clawsentry/supervisor";
import { type Look, shorten, visible } from "../terminal/text.js";

const MAX_LINES = 10;

/** A restore, as this machine's history of files has it. */
export interface Restore {
  at: number;
  workspace: string;
  files: number;
  /** The checkpoints that it went back to. */
  undoes?: readonly string[];
}

type Project = Omit<ProjectDigest, "lost"> & {
  lost: (ProjectDigest["lost"][number] & { restored: boolean })[];
  restored: { at: string; files: number; checkpoints: readonly string[] }[];
};
export type FullDigest = Omit<Digest, "projects"> & { projects: Project[] };

/** Restores need no gateway, so the database does not know of them. */
export function withRestores(digest: Digest, restores: readonly Restore[]): FullDigest {
  const undone = new Set(restores.flatMap(({ undoes = [] }) => undoes));
  const projects = digest.projects.map(
    (project): Project => ({
      ...project,
      lost: project.lost.map((loss) => ({ ...loss, restored: undone.has(loss.checkpoint ?? "") })),
      restored: [],
    }),
  );
  for (const { at, workspace, files, undoes = [] } of restores) {
    if (at < Date.parse(digest.since)) continue;
    let project = projects.find(
      (it) => it.project === workspace || it.lost.some(({ checkpoint }) => undoes.includes(checkpoint ?? "")),
    );
    if (!project) {
      project = {
        project: workspace,
        stopped: [],
        asked: [],
        answered: [],
        lost: [],
        repeats: [],
        restored: [],
      };
      projects.push(project);
    }
    project.restored.push({ at: new Date(at).toISOString(), files, checkpoints: undoes });
  }
  return { ...digest, projects };
}

const total = (groups: readonly { count: number }[]) => groups.reduce((sum, { count }) => sum + count, 0);
const minute = (time: string) => `${time.slice(0, 16).replace("T", " ")} UTC`;

function renderProject(
  { project, stopped, asked, answered, lost, restored, repeats }: Project,
  look: Look,
): string[] {
  const call = ({ count, command }: { count: number; command: string }) =>
    `${count}× ${shorten(visible(command), Math.max(40, look.width - 12))}`;
  const section = (title: string, count: number, items: string[][]) =>
    count === 0
      ? []
      : [
          `  ${look.paint("bold", title)} (${count})`,
          ...items
            .slice(0, MAX_LINES)
            .flatMap((lines) =>
              lines.map((line, at) => (at === 0 ? `    ${line}` : `       ${visible(line)}`)),
            ),
          ...(items.length > MAX_LINES
            ? [`    and ${items.length - MAX_LINES} more; --json has them all`]
            : []),
        ];
  const given = answered.filter(({ by }) => by !== null);
  return [
    look.paint(["bold", "underline"], visible(project)),
    ...section(
      "Stopped",
      total(stopped),
      stopped.map((group) => [call(group), group.reason]),
    ),
    ...section(
      "Asked",
      total(asked),
      asked.map((group) => [
        call(group),
        Object.entries(group.outcomes)
          .map(([outcome, count]) => `${count} ${outcome}`)
          .join(", "),
      ]),
    ),
    ...section(
      "Answered",
      total(given),
      given.map(({ count, outcome, by }) => [visible(`${count}× ${outcome} by ${by}`)]),
    ),
    ...section(
      "Lost",
      lost.length,
      lost.map(({ at, message, checkpoint, restored }) => [
        `${minute(at)}  ${visible(message)}`,
        restored
          ? "restored"
          : checkpoint
            ? `not restored: clawsentry undo ${checkpoint}`
            : "no copy was saved",
      ]),
    ),
    ...section(
      "Restored",
      restored.length,
      restored.map(({ at, files, checkpoints }) => [
        visible(`${minute(at)}  ${files} ${files === 1 ? "file" : "files"}, from ${checkpoints.join(", ")}`),
      ]),
    ),
    ...section(
      "Questions that repeat",
      repeats.length,
      repeats.map((group) => [call(group), `To end them: ${group.allow}`]),
    ),
  ];
}

export function renderDigest({ since, projects, truncated }: FullDigest, look: Look): string {
  if (projects.length === 0) return `Nothing was stopped, asked, lost or restored since ${minute(since)}.`;
  const opening = `Since ${minute(since)}${truncated ? ", without the oldest calls, as there are too many" : ""}`;
  return [opening, ...projects.map((project) => renderProject(project, look).join("\n"))].join("\n\n");
}
