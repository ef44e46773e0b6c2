import { useRef } from "preact/hooks";
import { request, withQuery } from "../gateway/request.js";
import { useAction } from "../gateway/resource.js";
import { Icon } from "../parts/icon.js";
import { Problem } from "../parts/layout.js";
import { Text } from "../parts/text.js";
import { useDraft } from "./draft.js";

const MAX_BYTES = 14 * 2 ** 20;

function encoded(file: File): Promise<object> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.onload = () =>
      resolve({ name: file.name, mimeType: file.type, base64: `${reader.result}`.split(",").at(-1) });
    reader.readAsDataURL(file);
  });
}

export function Composer({ chat, busy, onSent }: { chat: string; busy: boolean; onSent(): void }) {
  const [{ text, files }, change] = useDraft(chat);
  const picker = useRef<HTMLInputElement>(null);
  const action = useAction();
  const empty = !text.trim() && files.length === 0;

  const submit = (event: Event) => {
    event.preventDefault();
    if (empty || action.busy) return;
    void action.run(async () => {
      if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
        throw new Error("The files are over 14 MiB.");
      await request(withQuery("/agent/messages", { chat }), {
        text,
        files: await Promise.all(files.map(encoded)),
      });
      // More may have been typed or attached meanwhile.
      change((now) => ({
        text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
        files: now.files.filter((file) => !files.includes(file)),
      }));
      onSent();
    });
  };
  const edit: typeof change = (changes) => {
    change(changes);
    action.clear();
  };
  const attach = (added?: FileList | null) => edit((now) => ({ files: [...now.files, ...(added ?? [])] }));
  const pick = (input: HTMLInputElement) => {
    attach(input.files);
    // Or picking the same file again would be no change.
    input.value = "";
  };

  return (
    <form class="composer" onSubmit={submit}>
      <Problem>{action.error}</Problem>
      {files.map((file) => (
        <button
          type="button"
          title="Remove"
          onClick={() => edit(() => ({ files: files.filter((other) => other !== file) }))}
        >
          <Text>{file.name}</Text> ×
        </button>
      ))}
      <div class="composer-row">
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => pick(currentTarget)}
        />
        <button
          type="button"
          aria-label="Attach files"
          title="Attach files"
          onClick={() => picker.current?.click()}
        >
          <Icon name="clip" />
        </button>
        <textarea
          aria-label="Message"
          placeholder="Message, or /help"
          rows={1}
          value={text}
          onInput={({ currentTarget }) => edit(() => ({ text: currentTarget.value }))}
          onPaste={({ clipboardData }) => attach(clipboardData?.files)}
          onKeyDown={(event) =>
            event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)
          }
        />
        {busy && (
          <button
            type="button"
            onClick={() => action.run(() => request(withQuery("/agent/stop", { chat }), {}))}
          >
            Stop
          </button>
        )}
        <button type="submit" class="primary" disabled={empty}>
          Send
        </button>
      </div>
    </form>
  );
}
