export type Language =
  "shell" | "python" | "javascript" | "generic" | "sql" | "redis" | "mongo" | "powershell" | "cmd" | "patch";
