import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, guest, owner, rig } from "../../test/rig.js";
import { withFiles } from "../attachments.js";
import { documentText } from "./documents.js";

const PNG = Buffer.from("89504e470d0a1a0a0000000d", "hex");

function pdfOf(...pages) {
  const objects = pages.flatMap((text, page) => {
    const drawing = `BT /F1 12 Tf 20 700 Td (${text}) Tj ET`;
    const font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources${font}/Contents ${4 + 2 * page} 0 R>>`,
      `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    ];
  });
  const kids = pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ");
  objects.unshift("<</Type/Catalog/Pages 2 0 R>>", `<</Type/Pages/Kids[${kids}]/Count ${pages.length}>>`);
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`);
}

/** A zip of one stored file. */
function docxOf(text) {
  const space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = Buffer.from(
    `<w:document xmlns:w="${space}"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`,
  );
  const name = Buffer.from("word/document.xml");
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const entry = Buffer.concat([Buffer.alloc(10), words(crc32(xml), xml.length, xml.length, name.length)]);
  const local = Buffer.concat([words(0x04034b50), entry, name, xml]);
  const central = Buffer.concat([words(0x02014b50), Buffer.alloc(2), entry, Buffer.alloc(14), name]);
  return Buffer.concat([
    local,
    central,
    words(0x06054b50, 0, 0x10001, central.length, local.length),
    Buffer.alloc(2),
  ]);
}

async function send({ say, scratch }, bytes, mimeType, origin = owner) {
  const said = await withFiles(scratch.workspace, origin.sessionKey, "", [
    { name: "file", mimeType, read: () => bytes },
  ]);
  await say(said.text, origin, said);
  return said;
}

async function transcriber(status = 200) {
  const forms = [];
  const server = createServer(async (request, response) => {
    const form = await new Response(await buffer(request), { headers: request.headers }).formData();
    forms.push({
      url: request.url,
      key: request.headers.authorization,
      model: form.get("model"),
      name: form.get("file").name,
    });
    const body = status === 200 ? { text: " Mail Bob the plan. " } : { error: { message: "no such model" } };
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    forms,
    settings: { apiKey: "groq-key-1", apiBase: `http://127.0.0.1:${server.address().port}/v1` },
  };
}

async function withGroq(status, config = {}) {
  const { forms, settings } = await transcriber(status);
  const own = await rig({ script: () => "Yes.", ...config });
  own.agent.setup.config.providers.groq = settings;
  return { ...own, forms };
}

test("read_file reads a PDF by page", async () => {
  const { use } = await rig({ files: { "a.pdf": pdfOf("One", "Two") } });
  expect(await use("read_file", { path: "a.pdf" })).toBe("1\t[Page 1]\n2\tOne\n3\t[Page 2]\n4\tTwo");
});

test("read_file reads a Word file", async () => {
  const { use } = await rig({ files: { "a.docx": docxOf("Tea &amp; 茶") } });
  expect(await use("read_file", { path: "a.docx" })).toBe("1\tTea & 茶");
});

test("read_file shows an image after its round's results, for that turn only", async () => {
  const looks = {
    toolCalls: [...call("read_file", { path: "a.png" }).toolCalls, ...call("list_dir").toolCalls],
  };
  const { say, model, lastSent } = await rig({ files: { "a.png": PNG }, script: [looks, "A map.", "Yes."] });
  await say("Look.");
  expect(model.requests[1].messages.slice(-3).map(({ role }) => role)).toEqual(["tool", "tool", "user"]);
  expect(lastSent()).toContain(`data:image/png;base64,${PNG.toString("base64")}`);
  await say("Thanks.");
  expect(lastSent()).not.toContain("base64");
});

test.each([
  [{ seconds: 0 }, pdfOf("One"), "over 0 seconds"],
  [{ mebibytes: -1000 }, pdfOf("One"), "MiB of memory"],
  [{}, Buffer.from("%PDF-1.4 and no more"), "cannot be read: Invalid PDF"],
])("gives up a document with %j", async (limits, bytes, problem) => {
  await expect(documentText("pdf", bytes, new AbortController().signal, limits)).rejects.toThrow(problem);
});

test("says that a document was cut", async () => {
  const text = await documentText("pdf", pdfOf("One", "Two"), new AbortController().signal, { pages: 1 });
  expect(text).toBe("[Page 1]\nOne\n(The rest is past the limit for a document.)");
});

test("a document that was sent is read for its own chat, and for no other", async () => {
  const own = await rig({ script: () => "Yes." });
  const { text } = await send(own, docxOf("The plan"), "application/octet-stream");
  expect(own.lastSent()).toContain("The plan");
  await own.say(text, guest("bob"));
  expect(own.lastSent()).not.toContain("The plan");
});

test("a voice note is transcribed by a provider that can", async () => {
  const own = await withGroq();
  await send(own, Buffer.from("OggS"), "audio/ogg; codecs=opus");
  expect(own.forms).toEqual([
    {
      url: "/v1/audio/transcriptions",
      key: "Bearer groq-key-1",
      model: "whisper-large-v3",
      name: "audio.ogg",
    },
  ]);
  expect(own.lastSent()).toContain("Mail Bob the plan.");
});

test("the guard scans a transcript, and does not take it for a request", async () => {
  const own = await withGroq();
  const [prompt, observe] = ["prompt", "observe"].map((name) => vi.spyOn(own.agent.oversight, name));
  await send(own, Buffer.from("OggS"), "audio/ogg");
  expect([prompt.mock.calls[0][1], observe.mock.calls[0][1]]).toEqual([
    expect.not.stringContaining("Bob"),
    "Mail Bob the plan.",
  ]);
});

test.each([
  [404, {}, "no such model"],
  [200, { maxUploadMb: 0.01 }, "transcription.maxUploadMb"],
  [200, { provider: "anthropic" }, "Set transcription.provider"],
])("the model is told why there is no transcript: %i %j", async (status, transcription, problem) => {
  const own = await withGroq(status, { transcription });
  await send(own, Buffer.alloc(20_000), "audio/mpeg");
  expect(own.lastSent()).toContain(problem);
});
