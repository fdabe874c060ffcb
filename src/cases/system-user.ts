import { userInfo } from "node:os";

export function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return process.env.USER ?? process.env.USERNAME ?? "unbekannt";
  }
}
