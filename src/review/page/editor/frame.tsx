import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { confirmed } from "../insist.js";
import { press, useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { KeepInput } from "../parts/keep-input.js";
import { Problem } from "../parts/messages.js";

interface Props {
  label: string;
  /** The name of the field that gets the focus. */
  first: string;
  /** Something has been typed, which leaving would lose. */
  isTouched: boolean;
  /** What is wrong with the input. The field of that name gets the focus. */
  fault: { key: string; error: string } | null;
  /** What went wrong in saving. */
  problem: ComponentChildren;
  onSave(): unknown;
  onCancel(): void;
  /** The fields. */
  children: ComponentChildren;
}

/** The form around a tumor's or an event's fields: Enter saves, Esc cancels. */
export function EditorFrame({ label, first, isTouched, fault, problem, onSave, onCancel, children }: Props): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const isButton = event.target instanceof Element && event.target.matches("button, summary");
    if (!event.defaultPrevented && !document.querySelector("dialog[open]"))
      press({ Enter: !isButton && onSave, Escape: onCancel }, event);
  };
  useLayoutEffect(() => focusField(first), []);
  useLayoutEffect(() => {
    if (fault) focusField(fault.key);
  }, [fault]);
  useKeys({ Enter: onSave, Escape: onCancel });
  return (
    <form class="editor" aria-label={label} onKeyDown={onKeyDown}>
      <div class="fields">{children}</div>
      {isTouched && <KeepInput />}
      {fault ? <Problem problem={fault} /> : problem}
      <div class="closing buttons">
        <Button look="primary" shortcut="Enter" onClick={onSave}>
          Speichern
        </Button>
        <Button shortcut="Esc" onClick={onCancel}>
          Abbrechen
        </Button>
      </div>
    </form>
  );
}

export function focusField(name: string): void {
  const field = document.querySelector<HTMLElement>(`.editor [name=${name}]`);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
}

export function mayOverwrite(): Promise<boolean> {
  return confirmed({
    title: "Trotzdem speichern?",
    text: "Jemand hat diesen Fall inzwischen geändert. Ihre Eingabe würde an die Stelle seiner Angaben treten.",
    yes: "Trotzdem speichern",
  });
}
