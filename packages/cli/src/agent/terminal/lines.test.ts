import { PassThrough } from "node:stream";
import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Lines } from "./lines.js";

function terminal() {
  const [input, output] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY: true }));
  async function type(...chunks) {
    for (const chunk of chunks) await tick(input.write(chunk)).then(() => tick());
  }
  return { lines: new Lines(input, output, () => {}), type, output };
}

test("a paste is one message with what is typed around it, however it arrives", async () => {
  const { lines, type } = terminal();
  const message = lines.next();
  await type("Fix: ", "\x1b[200~one\r", "\r\ttwo\rexit\r", "three\x1b[201~", " please", "\r");
  expect(await message).toBe("Fix: one\n\n\ttwo\nexit\nthree please");
});

test("a paste that is dropped leaves nothing behind", async () => {
  const { lines, type } = terminal();
  const message = lines.next();
  await type("\x1b[200~one\r\x1b[201~");
  expect(lines.dropLine()).toBe(true);
  await type("two\r");
  expect(await message).toBe("two");
});

test("the terminal marks pastes only until the chat closes", () => {
  const { lines, output } = terminal();
  lines.close();
  expect(String(output.read())).toBe("\x1b[?2004h\x1b[?2004l");
});
