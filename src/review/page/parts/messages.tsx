import type { ComponentChildren, VNode } from "preact";
import type { Evidence } from "../../../fields/values.js";
import type { Refusal } from "../../api.js";

export type Tone = "good" | "warn" | "bad" | "plain";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Problem({ problem, lead }: { problem: Refusal | null | undefined; lead?: string }): VNode | null {
  if (!problem) return null;
  return (
    <div class="note bad" role="alert">
      {lead && <strong>{lead} </strong>}
      {problem.error}
      {problem.detail && (
        <details>
          <summary>Meldung für die IT</summary>
          <span lang="en">{problem.detail}</span>
        </details>
      )}
    </div>
  );
}

export function Flags({
  texts,
  words,
}: {
  texts: string[];
  words?: (Evidence | undefined)[] | undefined;
}): VNode | null {
  if (texts.length === 0) return null;
  return (
    <ul class="note warn flags">
      {texts.map((text, at) => (
        <li key={text}>
          {text}
          {words?.[at] && (
            <>
              : <mark class="doubt">{words[at].text.replace(/\s+/g, " ")}</mark>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
