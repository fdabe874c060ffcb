import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Zeros } from "../../../store/patient-numbers.js";
import type { ZerosQuestion } from "../../api.js";
import { Button } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { ask, refreshDesk, useTask } from "../server.js";
import { shared, useShared } from "../shared.js";

const question = shared<ZerosQuestion | null>(null);

/** A failure shows as an outage. */
export function refreshZeros(): void {
  ask<ZerosQuestion>("zeros").then(question.set, () => {});
}

/** Asks once, as soon as two numbers differ only in leading zeros. */
export function ZerosBanner({ version }: { version: unknown }): VNode | null {
  const asked = useShared(question);
  useEffect(() => {
    if (!asked?.zeros) refreshZeros();
  }, [version]);
  if (!asked?.spellings) return null;
  return (
    <div class="banner warn buttons">
      <span>
        Sind <b>{asked.spellings[0]}</b> und <b>{asked.spellings[1]}</b> derselbe Patient? Ihre Antwort gilt für alle
        Nummern.
      </span>
      <ZerosAnswers />
    </div>
  );
}

export function ZerosAnswers(): VNode {
  const [asked, task] = [useShared(question), useTask()];
  const answer = (zeros: Zeros, text: string): VNode => {
    const save = async (): Promise<void> => {
      question.set(await ask("zeros", "POST", { zeros }));
      await refreshDesk();
    };
    return (
      <Button aria-pressed={asked?.zeros === zeros} onClick={() => task.run(save)}>
        {text}
      </Button>
    );
  };
  return (
    <>
      <div class="switch">
        {answer("ignored", "Ja, derselbe")}
        {answer("significant", "Nein, verschiedene")}
      </div>
      <Problem problem={task.problem} />
    </>
  );
}
