import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

/** Radio buttons, so that the arrow keys work as everywhere. */
export function Segments<Value extends string>(
  props: ChoiceProps<Value> & { items: [Value, ComponentChildren][]; look: "tabs" | "cards" },
) {
  const group = useId();
  return (
    <div class={props.look} role="radiogroup" aria-label={props.label}>
      {props.items.map(([value, content]) => (
        <label key={value}>
          <input type="radio" name={group} checked={value === props.value} onChange={() => props.onChange(value)} />
          {content}
        </label>
      ))}
    </div>
  );
}

export function Select<Value extends string | number>(
  props: ChoiceProps<Value> & { items: readonly Value[]; show?(value: Value): string },
) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(props.items[event.currentTarget.selectedIndex] as Value)}
    >
      {props.items.map((item) => (
        <option key={item} value={item}>
          {props.show?.(item) ?? item}
        </option>
      ))}
    </select>
  );
}

/** A list of numbers as text. What is half typed stays as it is, and counts once `accepts` takes it. */
export function Numbers(props: ChoiceProps<number[]> & { accepts(numbers: number[]): boolean; isLong?: boolean }) {
  const [draft, setDraft] = useState<{ text: string; isValid: boolean }>();
  const attributes = {
    class: "numbers",
    spellcheck: false,
    "aria-label": props.label,
    "aria-invalid": draft?.isValid === false,
    value: draft?.text ?? props.value.map((number) => Number(number.toPrecision(10))).join(", "),
    onBlur: () => setDraft(undefined),
    onInput({ currentTarget: { value: text } }: { currentTarget: { value: string } }) {
      const numbers = (text.match(/[^\s,]+/g) ?? []).map(Number);
      const isValid = numbers.every(Number.isFinite) && props.accepts(numbers);
      setDraft({ text, isValid });
      if (isValid) props.onChange(numbers);
    },
  };
  return props.isLong ? <textarea rows={3} {...attributes} /> : <input type="text" {...attributes} />;
}

export function FileButton(props: { children: ComponentChildren; accept?: string; onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={!props.accept}
        accept={props.accept}
        onChange={({ currentTarget }) => {
          props.onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
