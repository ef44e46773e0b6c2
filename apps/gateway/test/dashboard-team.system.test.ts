import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { armed, button, commands, seriousFaults, useBrowser } from "./dashboard-page.js";
import { ruleFor, startTeam, until } from "./team-rig.js";

const { openPage } = useBrowser();

/** The page of the operator lee. Commands are only judged. */
async function openTeam(path) {
  const team = await startTeam(`operators_approve: [no-deploy]\nrules:\n${ruleFor("deploy", "defer")}`);
  const [ana, bo] = await Promise.all([
    team.member("ana", "--machine", "<b>laptop</b>"),
    team.member("bo", "--machine", "ci"),
  ]);
  const page = await openPage(
    `${team.gateway.url}/ui${path}#token=${await team.invite("lee", "--operator")}`,
  );
  await page.getByText("Live", { exact: true }).waitFor();
  return { team, ana, bo, page };
}

test("the Team page shows who is connected and whose hooks are off, and leads to a member's calls", async () => {
  const { team, ana, bo, page } = await openTeam("/team");
  const row = (name) =>
    page
      .getByRole("row")
      .filter({ has: page.getByRole("link", { name, exact: true }) })
      .innerText();
  expect(await row("ana")).toMatch(/<b>laptop<\/b>\s+Connected.*Current\s+On/s);
  await Promise.all([ana.ask("echo from ana"), bo.ask("echo from bo")]);
  await until(team.records).toHaveLength(2);
  await bo.cli("init", "claude-code", "--uninstall");
  await team.invite("cy");
  await page.reload();
  expect(await row("bo")).toContain("Off");
  expect(await row("cy")).toContain("Has not joined");
  expect(await seriousFaults(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

  await page.getByRole("link", { name: "ana", exact: true }).click();
  await eventually(() => commands(page)).toEqual(["echo from ana"]);
});

test("an operator frees a member's held call from the page, under their own name", async () => {
  const { team, ana, page } = await openTeam("/defer");
  const held = ana.ask("deploy");
  const card = await armed(page, "deploy");
  expect(await card.innerText()).toContain("ana");
  await button(card, "Allow once").click();
  expect(await held).toEqual({ status: 0, stdout: "", stderr: "" });
  await until(() => team.records("--decision", "allow")).toMatchObject([{ granted_by: "lee" }]);
  await page.getByRole("link", { name: "Sessions" }).click();
  await page.getByRole("link", { name: /ana\/s1/ }).click();
  await eventually(() => commands(page)).toEqual(["deploy"]);
});
