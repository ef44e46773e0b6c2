import { useMembers } from "../gateway/team.js";
import { FilterSelect } from "../parts/filters.js";

const choices = (names: string[]) => [...new Set(names)].sort().map((name) => [name, name] as const);

/** Shown only on a team's gateway. */
export function TeamFilters() {
  const members = useMembers().data?.members.filter(({ role }) => role === "member") ?? [];
  if (members.length === 0) return null;
  const projects = members.flatMap(({ machines }) => machines.flatMap((machine) => machine.projects));
  return (
    <>
      <FilterSelect
        name="member"
        label="Member"
        any="Any member"
        options={choices(members.map(({ name }) => name))}
      />
      <FilterSelect name="project" label="Project" any="Any project" options={choices(projects)} />
    </>
  );
}
