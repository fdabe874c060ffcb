// Why llama.cpp, or its CUDA back end, does not start on this machine. The library only says that it does not.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";

/** The oldest driver that runs CUDA 12, the older of the two releases that the binaries are built for. */
const OLDEST_DRIVER = 525;

export function whyNoAddon(): string {
  if (!isInstalled(process.platform === "darwin" && process.arch === "arm64" ? "-metal" : "")) {
    return (
      `llama.cpp's binary for ${process.platform} on ${process.arch} is not installed. ` +
      "Install tumordoku again on this machine, with its optional dependencies."
    );
  }
  const remedy =
    process.platform === "win32"
      ? "It needs the Microsoft Visual C++ Redistributable (2015 or later): have that installed."
      : "The system's own message stands above. On Linux it needs glibc and libstdc++.";
  return `llama.cpp is installed, but this system cannot load it. The model is not at fault. ${remedy}`;
}

/** Undefined where the machine shows no NVIDIA card. */
export async function whyNvidiaIsUnused(hasLibraries: boolean): Promise<string | undefined> {
  const answer = await promisify(execFile)("nvidia-smi", ["--query-gpu=name,driver_version", "--format=csv,noheader"], {
    timeout: 10_000,
    windowsHide: true,
  }).catch((error: { code?: unknown }) => (typeof error.code === "number" ? "broken" : undefined));
  if (answer === undefined) return undefined;
  if (answer === "broken") {
    return "An NVIDIA driver is installed, but reaches no card: see `nvidia-smi`. After an update, restart the machine.";
  }
  const [name, driver = ""] = answer.stdout.split(/,\s*|\r?\n/);
  return `CUDA does not use the ${name}: ${cause(driver, hasLibraries)}`;
}

function cause(driver: string, hasLibraries: boolean): string {
  if (["", "-1"].includes(process.env.CUDA_VISIBLE_DEVICES ?? "all")) return "CUDA_VISIBLE_DEVICES hides it.";
  if (!isInstalled("-cuda")) {
    return "this copy of tumordoku has no CUDA back end. Install it with its optional dependencies, or bundle it without --cpu-only.";
  }
  if (Number.parseInt(driver, 10) < OLDEST_DRIVER) return `its driver ${driver} is too old. Update the driver.`;
  const libraries = "Install cudart and cuBLAS from the CUDA Toolkit: 12.4 or later, or 13 with a driver from 580 on.";
  return hasLibraries
    ? `the CUDA libraries that are installed do not start with it and its driver ${driver}. ${libraries}`
    : `its driver is there, but CUDA's libraries are not. ${libraries}`;
}

/** Whether the package with the prebuilt binary for this platform and back end is there. */
function isInstalled(backend: string): boolean {
  const platform = { win32: "win", darwin: "mac" }[process.platform as string] ?? process.platform;
  const name = `@node-llama-cpp/${platform}-${process.arch}${backend}`;
  const library = createRequire(import.meta.resolve("node-llama-cpp"));
  return (library.resolve.paths(name) ?? []).some((folder) => existsSync(`${folder}/${name}`));
}
