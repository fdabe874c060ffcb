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
  useLayoutEffect(() => {
    if (isActive) card.current?.scrollIntoView({ block: "nearest" });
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
