// What the words of a tool's name say that it does.

const any = (words: string) => {
  const known = new Set(words.split(" "));
  return (given: readonly string[]): boolean => given.some((word) => known.has(word));
};

export const runsCommands = any(
  "shell bash sh terminal exec execute command commands process ssh cli powershell run",
);
export const searches = any("search grep docs documentation web find lookup");
export const removes = any("delete remove rm unlink trash erase wipe purge destroy");
export const edits = any("edit replace patch update modify insert append lines");
export const writesFiles = any("write create save put overwrite");
export const movesFiles = any("move rename mv");
export const uploads = any("upload attach share send");
export const speaksOutward = any("send post comment reply publish upload create message tweet search email");
export const listsOnly = any("list ls tree stat info exists glob metadata");
export const handlesFiles = any("file files filesystem fs directory dir folder path");
export const storesRemotely = any("dropbox gdrive onedrive nextcloud owncloud box sharepoint");
export const readsOut = any("get read reveal show access retrieve export fetch");
export const aboutSecrets = any("secret secrets password credential credentials");
export const aboutTheSecretOnly = any("scanning alert alerts metadata list names policy manager");

export const takesKeystrokes = any("terminal process stdin tmux keys pty repl");
/** Its server calls every action destructive, since a click could be anything. */
export const drivesBrowser = any("browser playwright puppeteer");

const looks = any("get list read search find show describe view status diff log inspect lookup");
const changes = any(
  "and or create add set update edit write send post put run exec execute apply deploy delete remove clear reset mark move merge",
);
export const namesOnlyLooking = (words: readonly string[]): boolean => looks(words) && !changes(words);
