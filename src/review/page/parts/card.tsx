import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** One of several, of which the keys act on the chosen one. */
export function Card(props: {
  look?: string | undefined;
  isActive: boolean;
  onChoose(): void;
  children: ComponentChildren;
}): VNode {
  const { look = "", isActive, onChoose, children } = props;
  const card = useRef<HTMLElement>(null);
  const isNew = useRef(true);
  useLayoutEffect(() => {
    // The first card must not push the warnings above it out of sight when the view opens.
    const staysPut = isNew.current && card.current?.matches(":first-of-type");
    isNew.current = false;
    if (isActive && !staysPut) card.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);
  return (
    <article
      ref={card}
      class={`card ${look}`}
      aria-current={isActive}
      aria-live={isActive ? "polite" : undefined}
      onClickCapture={onChoose}
    >
      {children}
    </article>
  );
}
