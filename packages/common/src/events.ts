/** Proxies drop a silent connection. */
const KEEPALIVE_MS = 15_000;
/** A reader that has fallen this many events behind is dropped. */
const MAX_UNREAD = 100_000;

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
  const keepalive = setInterval(write, KEEPALIVE_MS, ": keepalive\n\n").unref();
  const body = new ReadableStream<Uint8Array>({
    start(opened) {
      controller = opened;
    },
    cancel: close,
  });
  return {
    response: new Response(body, {
      headers: {
        "content-type": "text/event-stream",
        "cache-control": "no-store",
        "x-accel-buffering": "no",
      },
    }),
    send: (event) => write(`data: ${JSON.stringify(event)}\n\n`),
    end(last) {
      write(`data: ${last}\n\n`);
      controller?.close();
      close();
    },
  };
}
