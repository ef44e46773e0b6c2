/** For a host that we listen on or connect to: whether only this machine can be at it. */
export const isLoopback = (host: string) => /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/i.test(host);
