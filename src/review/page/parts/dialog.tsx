import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.js";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLInputElement>("input[type=text]:focus")?.select();
    // Closing it gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

/** The focus starts on "Abbrechen", so that an Enter from habit does nothing. */
export function Question({ yes, onYes, children, ...dialog }: DialogProps & { yes: string; onYes(): void }): VNode {
  const agree = (): void => {
    dialog.onClose();
    onYes();
  };
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div class="buttons end">
        <Button onClick={dialog.onClose}>Abbrechen</Button>
        <Button look="primary" onClick={agree}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}
