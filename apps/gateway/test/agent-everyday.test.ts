import { startTelegram } from "@clawsentry/fake-chats";
import { startGateway } from "@clawsentry/testing";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { agentRig, call, echo } from "./agent-rig.js";

const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 41>> stream
BT /F1 12 Tf 20 700 Td (Rent is due) Tj ET
endstream endobj
trailer <</Root 1 0 R>>`;

test("agent -m reads a PDF", async () => {
  const { scratch, write, say } = await agentRig([call("read_file", { path: "a.pdf" }), echo]);
  await startGateway(scratch);
  write("a.pdf", PDF);
  expect((await say("Read it.")).stdout).toContain("Rent is due");
});

test("agent serve types, answers in Telegram's styles, and brings a heartbeat's news there", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const script = ({ messages }) =>
    JSON.stringify(messages).includes("the oven") ? "It is on." : "Go **now**.";
  const { scratch, serve, write } = await agentRig(script, {
    channels: { telegram: { ...telegram.config, allowFrom: [telegram.ids.ann] } },
    gateway: { heartbeat: { intervalS: 1 } },
  });
  await startGateway(scratch);
  const serving = await serve();
  await serving.printed(/Channel telegram: connected/);
  await telegram.say({ text: "When?" });
  await eventually(() => telegram.posts[0]).toMatchObject({ text: "Go now.", bold: ["now"] });
  expect(telegram.typing).toContain("ann");
  write("HEARTBEAT.md", "- Check the oven");
  await eventually(() => telegram.posts[1]).toMatchObject({ to: "ann", text: "It is on." });
  await serving.stop();
});
