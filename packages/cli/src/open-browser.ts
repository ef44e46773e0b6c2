import { spawn } from "node:child_process";

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export function openBrowser(url: string, onFailure: (message: string) => void, chosen?: string): void {
  const [program, ...args] = chosen ? [chosen] : (OPENERS[process.platform] ?? ["xdg-open"]);
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => onFailure(`Could not run ${program} to open a browser; open the link yourself.`))
    .unref();
}
