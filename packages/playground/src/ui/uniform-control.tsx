import { useRef } from "preact/hooks";
import { isColor, type UniformField } from "../preview/uniforms";
import { Numbers } from "./widgets";

const FED = { clock: "follows the clock", size: "the picture's size", pointer: "follows the pointer" };

interface Props {
  field: UniformField;
  numbers: number[];
  onChange(numbers: number[]): void;
}

export function UniformControl({ field, numbers, onChange }: Props) {
  const { name, type, elements, source } = field;
  return (
    <div class="control">
      <div class="name">
        <code>{name}</code>
        <span class="caption">{source ? FED[source] : elements === null ? type : `${type}[${elements}]`}</span>
      </div>
      {!source && <Inputs field={field} numbers={numbers} onChange={onChange} />}
    </div>
  );
}

function Inputs({ field, numbers, onChange }: Props) {
  const { name, type, elements } = field;
  const isInteger = /^[iub]/.test(type);
  const fits = (number: number) => !isInteger || number === (number | 0) || number === number >>> 0;
  const list = (
    <Numbers
      label={name}
      value={numbers}
      isLong={numbers.length > 4}
      accepts={(given) => given.length === numbers.length && given.every(fits)}
      onChange={onChange}
    />
  );
  if (elements !== null || type.startsWith("mat")) return list;
  if (isColor(field)) {
    const byte = (level: number) => Math.round(255 * Math.min(Math.max(level, 0), 1));
    const hex = numbers.slice(0, 3).map((level) => byte(level).toString(16).padStart(2, "0"));
    const pick = (value: string) =>
      onChange([
        ...[1, 3, 5].map((at) => Number((Number.parseInt(value.slice(at, at + 2), 16) / 255).toFixed(3))),
        ...numbers.slice(3),
      ]);
    return (
      <div class="row">
        <input
          type="color"
          aria-label={`${name} picker`}
          value={`#${hex.join("")}`}
          onInput={(event) => pick(event.currentTarget.value)}
        />
        {list}
      </div>
    );
  }
  return numbers.map((number, at) => {
    const label = numbers.length > 1 ? `${name}.${"xyzw"[at]}` : name;
    const set = (given: number) => onChange(numbers.with(at, given));
    return type.startsWith("b") ? (
      <input
        key={label}
        type="checkbox"
        aria-label={label}
        checked={number !== 0}
        onChange={(event) => set(Number(event.currentTarget.checked))}
      />
    ) : (
      <div key={label} class="row scalar">
        <Slider label={`${label} slider`} value={number} isInteger={isInteger} onChange={set} />
        <Numbers
          label={label}
          value={[number]}
          accepts={(given) => given.length === 1 && given.every(fits)}
          onChange={([given = 0]) => set(given)}
        />
      </div>
    );
  });
}

/** A shader states no range, so the slider's grows to hold any number that is typed. */
function Slider(props: { label: string; value: number; isInteger: boolean; onChange(value: number): void }) {
  const { label, value, isInteger, onChange } = props;
  const range = useRef({ min: 0, max: isInteger ? 16 : 1 }).current;
  const reach = 2 ** Math.ceil(Math.log2(2 * Math.abs(value)));
  if (value > range.max) range.max = reach;
  if (value < range.min) range.min = -Math.max(reach, 1);
  const step = isInteger ? 1 : 10 ** (Math.floor(Math.log10(range.max - range.min)) - 2);
  return (
    <input
      type="range"
      aria-label={label}
      {...range}
      step={step}
      value={value}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}
