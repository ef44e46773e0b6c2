import type { MemberView } from "@clawsentry/supervisor/wire";
import { useResource } from "./resource.js";

export const useMembers = () =>
  useResource<{ members: MemberView[] }>("/team/members", { on: ["session_start"], restMs: 5000 });
