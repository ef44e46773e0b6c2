/** Proxies drop a silent connection. */
const KEEPALIVE_MS = 15_000;
/** A reader that has fallen this many events behind is dropped. */
const MAX_UNREAD = 100_000;

export const EVENT_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store",
  "x-accel-buffering": "no",
};

/** `data` is one line. */
export const eventFrame = (data: string, { id, name }: { id?: number | string; name?: string } = {}) =>
  `${id === undefined ? "" : `id: ${id}\n`}${name ? `event: ${name}\n` : ""}data: ${data}\n\n`;

export const keepAlive = (write: (text: string) => unknown) =>
  setInterval(write, KEEPALIVE_MS, ": keepalive\n\n").unref();

export interface EventStream {
  response: Response;
  send(event: object): void;
  end(last: string): void;
}

/** Server-sent events. Sending to a reader who has gone does nothing. */
export function eventStream(onClose?: () => void): EventStream {
  let controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  const close = () => {
    controller = undefined;
    clearInterval(keepalive);
    onClose?.();
  };
  const write = (text: string) => {
    controller?.enqueue(Buffer.from(text));
    if ((controller?.desiredSize ?? 0) > -MAX_UNREAD) return;
    controller?.error(new Error("the reader is too slow"));
    close();
  };
  const keepalive = keepAlive(write);
  const body = new ReadableStream<Uint8Array>({
    start(opened) {
      controller = opened;
    },
    cancel: close,
  });
  return {
    response: new Response(body, { headers: EVENT_HEADERS }),
    send: (event) => write(eventFrame(JSON.stringify(event))),
    end(last) {
      write(eventFrame(last));
      controller?.close();
      close();
    },
  };
}
