import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import {
  armed,
  button,
  card,
  defer,
  FORCE_PUSH,
  NO_HOLD,
  recordAnswers,
  rows,
  seriousFaults,
  useBrowser,
} from "./dashboard-page.js";

const { openDashboard } = useBrowser();

const DROP_TABLE = 'psql -c "DROP TABLE users"';
const DROP_DATABASE = 'psql -c "DROP DATABASE prod"';

/** A dashboard on which these calls wait, the first of them open. */
async function waiting(...texts) {
  const opened = await openDashboard({ env: NO_HOLD });
  const ids = await defer(opened.gateway, ...texts);
  await opened.page
    .getByRole("region", { name: "Waiting for you" })
    .getByText(texts.at(-1))
    .first()
    .waitFor();
  await armed(opened.page, texts[0]);
  return { ...opened, ids, answers: await recordAnswers(opened.page) };
}
const message = (page) => page.getByLabel("Message for the agent");
const editor = (page) => page.getByLabel(/instead/);

test("a D right after a denial opens the next call's message, and what follows is that message", async () => {
  const { page, ids, answers } = await waiting(FORCE_PUSH, DROP_TABLE, "terraform destroy");
  await page.keyboard.type("d\n");
  await card(page, DROP_TABLE).waitFor();
  await page.keyboard.press("Shift+D");
  await page.keyboard.type("ask a DBA\n");
  expect(await answers()).toMatchObject([
    { approval_id: ids[0], decision: "deny" },
    { approval_id: ids[1], decision: "deny", reason: "ask a DBA" },
  ]);
});

test("no plain key allows a call, not even on its focused button", async () => {
  const { page, answers } = await waiting(FORCE_PUSH);
  for (const key of ["a", "Shift+A", "y", "Enter", "Space"]) {
    await (await armed(page, FORCE_PUSH)).getByRole("button", { name: "Allow once" }).focus();
    await page.keyboard.press(key);
  }
  await page.getByText("Typing never allows a call").waitFor();
  expect(await answers()).toEqual([]);
  await armed(page, FORCE_PUSH);
  await page.keyboard.press("Control+Enter");
  expect(await answers()).toMatchObject([{ decision: "allow-once" }]);
});

test("a call that is answered elsewhere keeps its place and says by whom, until the operator moves on", async () => {
  const { gateway, page, ids, answers } = await waiting(FORCE_PUSH, DROP_TABLE);
  await gateway.request("/ahp/resolve", { approval_id: ids[0], decision: "deny", resolver_identity: "ann" });
  await card(page, FORCE_PUSH).getByText("Denied by ann").waitFor();
  await page.getByRole("button", { name: "Next call", disabled: false }).waitFor();
  await page.keyboard.press("Control+Enter");
  expect(await answers()).toEqual([]);
  expect(await seriousFaults(page)).toEqual([]);
  await button(page, "Next call").click();
  await armed(page, DROP_TABLE);
});

test("a call that times out says so, and a later one does not take its place", async () => {
  const { gateway, page } = await openDashboard({ env: { ...NO_HOLD, CS_DEFER_TIMEOUT_S: "1" } });
  // However slow the page is, it has seen the call open once.
  const id = (await defer(gateway, FORCE_PUSH))[0];
  const open = await (await gateway.request(`/ahp/approvals/${id}`)).json();
  await page.route("**/ahp/approvals", (route) => route.fulfill({ json: { approvals: [open] } }));
  await page.reload();
  await card(page, FORCE_PUSH).waitFor();
  await page.unroute("**/ahp/approvals");
  await defer(gateway, DROP_TABLE);
  await card(page, FORCE_PUSH).getByText("Nobody answered in time").waitFor();
  await eventually(() => rows(page).allInnerTexts()).toEqual(
    Array(2).fill(expect.stringContaining("Timed out")),
  );
  expect(await card(page, DROP_TABLE).count()).toBe(0);
});

test("a message stays in its box when the call closes meanwhile", async () => {
  const { gateway, page, ids, answers } = await waiting(FORCE_PUSH, DROP_TABLE);
  await page.keyboard.type("dUse ");
  await gateway.request("/ahp/resolve", { approval_id: ids[0], decision: "deny" });
  await page.getByText("This call no longer waits").waitFor();
  await page.keyboard.type("just a branch\n");
  expect([await message(page).inputValue(), await answers()]).toEqual(["Use just a branch", []]);
});

test("an edit shows its own verdict, is confirmed if it would be deferred, and then does not wait again", async () => {
  const { gateway, page, answers } = await waiting(FORCE_PUSH);
  const verdict = page.getByRole("status", { name: "Verdict on the edit" });
  await page.keyboard.press("e");
  await editor(page).fill("git push origin fix");
  await verdict.getByText("Allow", { exact: true }).waitFor();
  await editor(page).fill(DROP_DATABASE);
  await page.keyboard.press("Control+Enter");
  await page.getByText("This edit needs approval too").waitFor();
  await verdict.getByText("Defer", { exact: true }).waitFor();
  expect([await answers(), await seriousFaults(page)]).toEqual([[], []]);
  await button(page, "Confirm this edit").click();
  await page.getByText("Nothing waits").waitFor();

  expect(await gateway.ask(FORCE_PUSH)).toMatchObject({ action: "modify" });
  await eventually(() => rows(page).allInnerTexts()).toEqual([
    expect.stringMatching(
      /Modify[\s\S]*git push --force[\s\S]*by dashboard. Changed to psql -c "DROP DATABASE/,
    ),
  ]);
  expect(await gateway.ask(DROP_DATABASE)).toMatchObject({ decision: "allow" });
});

test("an input that is no object is refused, and the error goes once it is mended", async () => {
  const { gateway, page } = await openDashboard({ env: NO_HOLD });
  await gateway.send("pre_action", { tool: "write", arguments: { file_path: "/etc/hosts", content: "x" } });
  await button(page, "Edit").click();
  await editor(page).fill("[1]");
  await page.keyboard.press("Control+Enter");
  await eventually(() => page.getByText("input is a JSON object").count()).toBe(2);
  await editor(page).fill('{"file_path": "hosts", "content": "x"}');
  await eventually(() => page.getByRole("alert").count()).toBe(0);
});

test("a call is one row, which says who answered and whether the agent must retry", async () => {
  const { gateway, page } = await waiting(FORCE_PUSH);
  await gateway.ask(FORCE_PUSH);
  await rows(page).click();
  await button(page, "Allow once").click();
  await eventually(() => rows(page).allInnerTexts()).toEqual([
    expect.stringMatching(/Allowed once by dashboard. The agent must retry.$/),
  ]);
  await gateway.ask(FORCE_PUSH);
  await eventually(() => rows(page).allInnerTexts()).toEqual([expect.stringMatching(/by dashboard.$/)]);
  await page.reload();
  await eventually(() => rows(page).allInnerTexts()).toEqual([expect.stringMatching(/by dashboard.$/)]);
});

test("while approvals cannot be read, the page claims neither that nothing waits nor that it is live", async () => {
  const { gateway, page } = await openDashboard({ env: NO_HOLD });
  await page.getByText("Nothing waits").waitFor();
  await page.route("**/ahp/approvals", (route) =>
    route.fulfill({ status: 500, json: { error: "Disk gone." } }),
  );
  await gateway.ask(FORCE_PUSH);
  await page.getByText("Disk gone.").waitFor();
  expect(await page.getByText(/Nothing waits|^Live$/).count()).toBe(0);
  await page.unroute("**/ahp/approvals");
  await armed(page, FORCE_PUSH);
  expect([await page.getByRole("alert").count(), await page.getByText(/^Live$/).count()]).toEqual([0, 1]);
});

test("a waiting row names its session and folder, and opening it keeps a half-written message", async () => {
  const { scratch, page } = await waiting(FORCE_PUSH, DROP_TABLE);
  await page.keyboard.type("dHalf of it");
  const row = page.locator(".waiting");
  expect((await row.innerText()).split("\n")).toEqual(
    expect.arrayContaining(["session-1", scratch.workspace]),
  );
  await row.click();
  await card(page, DROP_TABLE).waitFor();
  await row.click();
  expect(await message(page).inputValue()).toBe("Half of it");
});

test("a click on a button that has just moved under the pointer allows nothing", async () => {
  const { page, answers } = await waiting(FORCE_PUSH);
  await button(page, "Allow once").evaluate((allow) => {
    allow.closest("li").before(Object.assign(document.createElement("li"), { textContent: "Something new" }));
    allow.click();
  });
  expect(await answers()).toEqual([]);
});
