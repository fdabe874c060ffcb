import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes, VNode } from "preact";
import { useId } from "preact/hooks";

type ButtonProps = ButtonHTMLAttributes & { look?: "primary" | "quiet"; shortcut?: string };

export function Button({ look, shortcut, children, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class={look} {...rest}>
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

type TextProps = Pick<InputHTMLAttributes, "name" | "placeholder" | "maxLength" | "required"> & {
  label: string;
  value: string;
  onValue(value: string): void;
  hint?: ComponentChildren;
  isInvalid?: boolean;
};

export function TextField({ label, onValue, hint, isInvalid, ...rest }: TextProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        aria-invalid={isInvalid}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onInput={(event) => onValue(event.currentTarget.value)}
        {...rest}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: (readonly [T, string])[];
  onValue(value: T): void;
  name?: string;
  disabled?: boolean;
}

export function Choice<T extends string>({ label, options, onValue, ...rest }: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} onChange={(event) => onValue(event.currentTarget.value as T)} {...rest}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check(props: {
  name?: string;
  checked: boolean;
  onValue(value: boolean): void;
  children: ComponentChildren;
}): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={props.name}
        checked={props.checked}
        onChange={(event) => props.onValue(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

type FileProps = { label: string; accept?: string; multiple?: boolean; folder?: boolean; onFiles(files: File[]): void };

export function FileButton({ label, folder, onFiles, ...rest }: FileProps): VNode {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        ref={(input) => void input?.toggleAttribute("webkitdirectory", folder === true)}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
        {...rest}
      />
    </label>
  );
}

export function Form(props: { class?: string; onSubmit(): unknown; children: ComponentChildren }): VNode {
  return (
    <form
      class={props.class}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}
