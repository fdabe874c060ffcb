import { diagnose } from "./checks.js";
import { formatTable } from "./table.js";

export async function run(flags: Parameters<typeof diagnose>[0]): Promise<number> {
  const checks = await diagnose(flags);
  const rows = checks.map(({ topic, verdict, text }) => [topic, verdict, text]);
  console.log(formatTable([], rows));
  return checks.some(({ verdict }) => verdict === "problem") ? 1 : 0;
}
