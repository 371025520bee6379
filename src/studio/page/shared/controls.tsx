// The controls that all tabs share. Each takes a `label`, which is its name for a screen reader.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  disabled?: boolean;
}

interface TextProps extends Control<string> {
  placeholder?: string;
  suggestions?: readonly string[];
  /** Says what is wrong with a text, which is then not passed on. */
  check?: (text: string) => string | undefined;
  /** For the up and down arrows. */
  step?: (text: string, direction: number) => string | undefined;
  class?: string;
}

/** Reports its text on Enter, or on leaving it. Escape takes back what was typed. */
export function TextInput(props: TextProps) {
  const [draft, setDraft] = useState<string>();
  const list = useId();
  const commit = (input: HTMLInputElement, text = input.value) => {
    const fault = text === props.value ? undefined : props.check?.(text);
    input.setCustomValidity(fault ?? "");
    if (fault) return;
    setDraft(undefined);
    if (text !== props.value) props.onChange(text);
  };
  const press = (event: KeyboardEvent) => {
    const input = event.currentTarget as HTMLInputElement;
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const stepped = direction && props.step?.(input.value || input.placeholder, direction);
    if (stepped) {
      event.preventDefault();
      commit(input, stepped);
    }
    if (event.key === "Escape") commit(input, props.value);
    if (event.key === "Enter") input.reportValidity();
  };
  const fault = draft === undefined ? undefined : props.check?.(draft);
  return (
    <>
      <input
        class={props.class}
        aria-label={props.label}
        aria-invalid={!!fault}
        title={fault}
        value={draft ?? props.value}
        placeholder={props.placeholder}
        disabled={props.disabled}
        list={props.suggestions?.length ? list : undefined}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          event.currentTarget.setCustomValidity(props.check?.(event.currentTarget.value) ?? "");
          setDraft(event.currentTarget.value);
        }}
        onChange={(event) => commit(event.currentTarget)}
        onBlur={(event) => draft === props.value && commit(event.currentTarget)}
        onKeyDown={press}
      />
      {!!props.suggestions?.length && (
        <datalist id={list}>
          {props.suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </>
  );
}

const decimal = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?\s*$/i;

/** The arrows change the last digit that is written. */
export function NumberInput(
  props: Control<number | undefined> & { placeholder?: string; optional?: boolean },
) {
  return (
    <TextInput
      {...props}
      class="number"
      value={props.value === undefined ? "" : String(props.value)}
      check={(text) =>
        decimal.test(text) || (props.optional && !text.trim())
          ? undefined
          : "Type a number, such as 2 or 0.5"
      }
      step={(text, direction) => {
        if (!decimal.test(text)) return undefined;
        const digits = /\.(\d*)/.exec(text)?.[1]?.length ?? 0;
        return (Number(text) + direction * 10 ** -digits).toFixed(Math.min(digits, 20));
      }}
      onChange={(text) => props.onChange(text.trim() ? Number(text) : undefined)}
    />
  );
}

/** For seeds and frames, which may need 64 bits. */
export function WholeInput(props: Control<bigint>) {
  const isWhole = (text: string) => /^\s*\d+\s*$/.test(text) && BigInt(text) < 2n ** 64n;
  return (
    <TextInput
      {...props}
      class="number"
      value={String(props.value)}
      check={(text) => (isWhole(text) ? undefined : "Type a whole number, 0 or more")}
      step={(text, direction) => {
        const next = isWhole(text) ? String(BigInt(text) + BigInt(direction)) : "";
        return isWhole(next) ? next : undefined;
      }}
      onChange={(text) => props.onChange(BigInt(text))}
    />
  );
}

/** An option is its value, or its value and what to show for it. */
export function Select(
  props: Control<string> & { options: readonly (string | [string, string])[] },
) {
  const options = props.options.map((option) =>
    typeof option === "string" ? ([option, option] as const) : option,
  );
  if (!options.some(([value]) => value === props.value)) options.push([props.value, props.value]);
  return (
    <select
      aria-label={props.label}
      value={props.value}
      disabled={props.disabled}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Shows its label. */
export function Check(props: Control<boolean> & { help?: string }) {
  return (
    <label class="check" title={props.help}>
      <input
        type="checkbox"
        checked={props.value}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** A name beside its controls. */
export function Row(props: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <div class="row" title={props.help}>
      <span class="name">{props.label}</span>
      <div class="controls">{props.children}</div>
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Shown faintly beside the title. */
  note?: string;
  /** Whether it starts open, or with `onToggle` whether it is open. */
  open?: boolean;
  onToggle?: (open: boolean) => void;
  children: ComponentChildren;
}

/** A panel that folds. Its children exist only while it is open. */
export function Section({ title, note, open = false, onToggle, children }: SectionProps) {
  const [isOpenItself, setOpen] = useState(open);
  const isOpen = onToggle ? open : isOpenItself;
  return (
    <section class="section" aria-label={title}>
      <button aria-expanded={isOpen} onClick={() => (onToggle ?? setOpen)(!isOpen)}>
        <span class="title">{title}</span> <span class="faint">{note}</span>
      </button>
      {isOpen && <div class="body">{children}</div>}
    </section>
  );
}

export function Notice(props: { kind: "error" | "warning" | "done"; children: ComponentChildren }) {
  return (
    <div class={`notice ${props.kind}`} role={props.kind === "error" ? "alert" : "status"}>
      {props.children}
    </div>
  );
}
