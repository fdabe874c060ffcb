// llama.cpp's Windows binaries import the Visual C++ runtime, whose installer needs an administrator. Microsoft lets
// the holder of a Visual Studio licence pass these files on, so the maker of a bundle supplies them, and we do not.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const IMPORTED = ["msvcp140.dll", "vcruntime140.dll"];
const IMPORTED_ON_X64 = [...IMPORTED, "vcruntime140_1.dll"];

const WHERE = `Visual Studio has it in VC\\Redist\\MSVC\\VERSION\\${process.arch}\\Microsoft.VC14*.CRT`;

export const WITHOUT_RUNTIME =
  "This bundle has no Visual C++ runtime. On a PC that lacks it the rules work, but no GGUF model does until an " +
  `administrator installs Microsoft's vc_redist.${process.arch}.exe. ` +
  `To need no administrator, make the bundle with --vc-runtime DIR. ${WHERE}.`;

/** The paths of the runtime's files in `folder`. */
export function findRuntime(folder: string, arch: string = process.arch): string[] {
  const present = existsSync(folder) ? readdirSync(folder) : [];
  return (arch === "x64" ? IMPORTED_ON_X64 : IMPORTED).map((wanted) => {
    const name = present.find((name) => name.toLowerCase() === wanted);
    if (!name) throw new Error(`${folder} has no ${wanted}. Give --vc-runtime the runtime's folder. ${WHERE}.`);
    return join(folder, name);
  });
}

/** Windows looks for an addon's imports in the addon's own folder first, so an older runtime on the PC does no harm. */
export function copyRuntime(files: string[], app: string): void {
  const backEnds = join(app, "node_modules", "@node-llama-cpp");
  const addons = readdirSync(backEnds, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".node"));
  for (const addon of addons) {
    for (const file of files) cpSync(file, join(backEnds, dirname(addon), basename(file)), { dereference: true });
  }
}
