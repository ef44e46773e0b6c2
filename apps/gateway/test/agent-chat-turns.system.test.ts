import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startGateway } from "@clawsentry/testing";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { agentRig, REMOVAL } from "./agent-rig.js";
import { button, seriousFaults, useBrowser } from "./dashboard-page.js";

const { openPage } = useBrowser();

const PICTURE = readFileSync(new URL("../../../docs/images/dashboard.png", import.meta.url));
const HANG = { text: "Once upon a", fault: "hang" };

async function openChat(script, options) {
  const rig = await agentRig(script);
  const gateway = await startGateway(rig.scratch);
  const agent = await rig.serve();
  const page = await openPage(`${gateway.url}/ui/chat#token=${gateway.operatorToken}`, options);
  const box = page.getByLabel("Message", { exact: true });
  const entries = () => page.getByRole("list", { name: "Conversation" }).locator("> li").allInnerTexts();
  async function say(text) {
    await box.fill(text);
    await page.keyboard.press("Enter");
    await eventually(() => box.inputValue()).toBe("");
  }
  const attach = (name) => page.locator("input[type=file]").setInputFiles(join(rig.workspace, name));
  return { ...rig, agent, gateway, page, box, entries, say, attach };
}

test("a stopped message reaches the model with the next one, and its chat is listed by it", async () => {
  const { page, say, lastSent } = await openChat([HANG, "Noted."]);
  await say("Remember the owlbear");
  await page.getByText("Once upon a").waitFor();
  await button(page, "Stop").click();
  await page.getByText("Not answered").waitFor();
  await button(page, "New chat").click();
  await page.getByText("Nothing has been said yet").waitFor();
  await page.getByLabel("Chat").selectOption({ label: "Remember the owlbear" });
  await page.getByText("Not answered").waitFor();
  await say("Go on");
  await page.getByText("Noted.").waitFor();
  expect(lastSent()).toMatch(/Remember the owlbear.*Go on/);
});

test("a failed message is retried with its image, which shows, and the model reads it once", async () => {
  const { page, say, attach, write, lastSent } = await openChat([{ status: 400, text: "No." }, "A map."]);
  write("map.png", PICTURE);
  await attach("map.png");
  await say("What is this?");
  await eventually(() => page.locator(".own img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await button(page, "Retry").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await button(page, "Retry").click();
  await page.getByText("A map.").waitFor();
  expect(lastSent().match(/What is this|data:image\/png/g)).toEqual(["What is this", "data:image/png"]);
  expect(await page.getByText("Not answered").count()).toBe(0);
});

test("a message whose agent was killed can be retried once that is back", async () => {
  const { page, say, agent, serve } = await openChat([HANG, "The end."]);
  await say("Tell a story");
  await page.getByText("Once upon a").waitFor();
  await agent.stop("SIGKILL");
  await serve();
  await button(page, "Retry").click();
  await page.getByText("The end.").waitFor();
});

test("Stop withdraws the turn's approval, and the same call later asks again", async () => {
  const { gateway, page, say, workspace } = await openChat([REMOVAL, REMOVAL]);
  const open = async () => (await (await gateway.request("/ahp/approvals")).json()).approvals;
  await say("Clear the drafts");
  await button(page, "Allow once").waitFor();
  const [{ approval_id }] = await open();
  await button(page, "Stop").click();
  await page.getByText("The question was withdrawn").waitFor();
  await eventually(open).toEqual([]);
  expect((await gateway.request("/ahp/resolve", { approval_id, decision: "allow-once" })).status).toBe(409);
  await button(page, "Retry").click();
  await button(page, "Allow once").waitFor();
  expect(existsSync(join(workspace, "drafts"))).toBe(true);
});

test("a draft outlasts leaving the page, and a file can be picked again", async () => {
  const { page, box, attach } = await openChat([]);
  await button(page, "New chat").click();
  await page.waitForURL(/name=/);
  await box.fill("Half a thought");
  await attach("drafts/one.md");
  expect(await page.locator("input[type=file]").inputValue()).toBe("");
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("link", { name: "Chat" }).click();
  await attach("drafts/one.md");
  await eventually(() => page.getByRole("button", { name: "one.md" }).count()).toBe(2);
  await page.reload();
  expect(await box.inputValue()).toBe("Half a thought");
});

test("a reload keeps the order of a message sent during a reply", async () => {
  const { page, say, entries } = await openChat([HANG]);
  await say("First");
  await page.getByText("Once upon a").waitFor();
  await say("Second");
  await button(page, "Stop").click();
  await eventually(() => button(page, "Retry").count()).toBe(2);
  const before = await entries();
  await page.reload();
  await eventually(entries).toEqual(before);
});

test("a long history says that there is more, and its picker stays in view", async () => {
  const { gateway, page, entries } = await openChat([]);
  for (let sent = 0; sent < 160; sent++)
    await gateway.request("/agent/messages?chat=main", { text: `/stop` });
  await page.reload();
  await button(page, "Show earlier messages").waitFor();
  await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(1000);
  expect((await page.getByLabel("Chat").boundingBox()).y).toBeGreaterThanOrEqual(0);
  await button(page, "Show earlier messages").click();
  await eventually(entries).toHaveLength(320);
  expect(await button(page, "Show earlier messages").count()).toBe(0);
});

test("an empty reply says so, entities are read, and a wide table scrolls by itself on a phone", async () => {
  const cells = (text) => `|${` ${text} |`.repeat(9)}\n`;
  const table = cells("Initiative") + cells("---") + cells("Owlbear");
  const reply = `&copy; &mdash; &#x41;&#66; &lt;b&gt; &notes; \`&amp;\`\n\n${table}`;
  const { page, say } = await openChat(["", reply], { viewport: { width: 360, height: 740 } });
  await say("Nothing");
  await page.getByText("The model gave an empty reply.").waitFor();
  await say("Something");
  await page.getByText("Working…").waitFor({ state: "hidden" });
  await page.getByText("© — AB <b> &notes; &amp;", { exact: true }).waitFor();
  const { width, height } = await page.getByRole("cell", { name: "Owlbear" }).last().boundingBox();
  expect(width).toBeGreaterThan(height * 2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await seriousFaults(page, ["light"])).toEqual([]);
});
