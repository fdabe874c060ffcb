import { SingleBar } from "cli-progress";
import type { Observers, Progress } from "../run/options.js";
import { formatDuration } from "../wording/units.js";

/**
 * Shows progress on stderr while `work` runs: a bar on a terminal, and a line now and then in a log.
 * `print` writes a line on stdout without breaking the bar.
 */
export async function withProgress<T>(
  unit: string,
  work: (observers: Required<Omit<Observers, "signal">>, print: (line: string) => void) => Promise<T>,
): Promise<T> {
  const { isTTY } = process.stderr;
  const bar = new SingleBar({
    format: `{bar} {value}/{total} ${unit}{left}`,
    barsize: 30,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    stream: process.stderr,
    linewrap: true,
    clearOnComplete: true,
    gracefulExit: false,
  });
  let started: number | undefined;
  let logged = performance.now();
  let latest: Progress | undefined;
  const timeLeft = ({ done, total, reused }: Progress): string => {
    if (started === undefined || done === reused || done === total) return "";
    return `, about ${formatDuration((((performance.now() - started) / 1000) * (total - done)) / (done - reused))} left`;
  };
  const besideBar = (write: () => void): void => {
    bar.stop();
    write();
    if (isTTY && latest) bar.start(latest.total, latest.done, { left: timeLeft(latest) });
  };
  const observers: Parameters<typeof work>[0] = {
    onNote: (note) => besideBar(() => console.error(note)),
    onProgress: (progress) => {
      // The study counts anew for each step and model.
      if (progress.done === progress.reused) started = performance.now();
      latest = progress;
      if (bar.isActive) {
        bar.setTotal(progress.total);
        bar.update(progress.done, { left: timeLeft(progress) });
      } else if (isTTY) bar.start(progress.total, progress.done, { left: "" });
      else if (performance.now() - logged > LOG_EVERY_MS || progress.done === progress.total) {
        logged = performance.now();
        console.error(`${progress.done}/${progress.total} ${unit}${timeLeft(progress)}`);
      }
    },
  };
  return work(observers, (line) => besideBar(() => console.log(line))).finally(() => bar.stop());
}

const LOG_EVERY_MS = 5000;
