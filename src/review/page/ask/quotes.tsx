import type { VNode } from "preact";
import type { Quote, Reply, Turn, Unread } from "../../../ask/reply.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { UNREAD_IN_GERMAN } from "../../../wording/ask.js";
import { Badge, Flags, type Tone } from "../parts/messages.js";
import { letterLink } from "../route.js";
import { shortFile } from "../words.js";

const STATUS: Record<(Reply | Turn)["status"], [Tone, string]> = {
  answered: ["plain", "Fundstelle"],
  conflict: ["warn", "möglicher Widerspruch"],
  "not-documented": ["plain", "nicht dokumentiert"],
  unclear: ["warn", "unklar"],
  "not-found": ["plain", "nicht gefunden"],
  incomplete: ["warn", "nichts gefunden, aber nicht alles gelesen"],
};

export function Status({ status }: Pick<Reply | Turn, "status">): VNode {
  const [tone, words] = STATUS[status];
  return <Badge tone={tone}>{words}</Badge>;
}

export function Quoted({ patient, quote }: { patient: string | null; quote: Quote }): VNode {
  const { text, start, end, words, document: letter } = quote;
  const [from, to] = words ? [words.start - start, words.end - start] : [0, 0];
  return (
    <blockquote>
      „{text.slice(0, from)}
      {words && <mark class="diagnosis">{text.slice(from, to)}</mark>}
      {text.slice(to)}“{" "}
      <small class="muted">
        <a href={letterLink(letter.id, patient, { at: `${start}-${end}` })} title={letter.file}>
          {shortFile(letter)}
        </a>
        , {letter.date ? `vom ${toTypedDate(letter.date)}` : "ohne Datum"}
      </small>
    </blockquote>
  );
}

export function UnreadLetters({ unread }: { unread: Unread[] }): VNode {
  return <Flags texts={unread.map(({ document, reason }) => `${shortFile(document)} ${UNREAD_IN_GERMAN[reason]}.`)} />;
}
