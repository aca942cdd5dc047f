// The values of a program's uniforms, laid out as its consumer takes them.

import type { Added, Block, BlockMember, DataType, Reflection, Uniform } from "../../types.js";
import { dimensionsOf, elementNames, type Numbers, range, viewAs } from "./data-type.js";
import { unknownName } from "./stages.js";

export interface PlainUniform {
  name: string;
  type: DataType;
  added: Added | null;
  numbers: Numbers;
}

/** One buffer of std140 bytes. An array of blocks has one for each element. */
export interface BlockBuffer {
  name: string;
  bindingPoint: number;
  bytes: ArrayBuffer;
  /** Counts the writes, so that an unchanged buffer is not uploaded again. */
  version: number;
}

/** What one name stands for. */
interface Slot {
  type: DataType;
  elements: number | null;
  write(numbers: number[]): void;
}

/** Turns an engine's own vectors and matrices into lists. */
export type Converter = (value: object, count: number) => unknown;

export class UniformStore {
  readonly plain: PlainUniform[] = [];
  readonly blocks: BlockBuffer[] = [];
  /** The names that are worth suggesting: not those of added uniforms, nor a second one for a member. */
  private readonly listed: string[] = [];
  private readonly slots = new Map<string, Slot>();
  private readonly ambiguous = new Map<string, string[]>();

  constructor(
    reflections: Reflection[],
    private readonly convert?: Converter,
  ) {
    for (const uniform of reflections.flatMap((it) => it.uniforms)) {
      if (!this.slots.has(uniform.name)) this.addPlain(uniform);
    }
    const blocks = new Map(reflections.flatMap((it) => it.blocks).map((block) => [block.name, block]));
    const claims = new Map<string, string[]>();
    for (const block of blocks.values()) {
      this.addBlock(block);
      for (const { name } of block.members) claims.set(name, [...(claims.get(name) ?? []), `${block.name}.${name}`]);
    }
    for (const [name, paths] of claims) {
      if (paths.length === 1 && !this.slots.has(name)) {
        this.slots.set(name, this.slot(paths[0] as string));
        this.listed.push(name);
      } else {
        this.ambiguous.set(name, paths);
        this.listed.push(...paths);
      }
    }
  }

  get names(): string[] {
    return [...this.slots.keys()];
  }

  /** The type of a uniform that is not an array. */
  typeOf(name: string): DataType | undefined {
    const slot = this.slots.get(name);
    return slot?.elements === null ? slot.type : undefined;
  }

  /** Sets all the values or, if one is wrong, none. */
  set(values: object): void {
    const checked = Object.entries(values).map(([name, value]) => {
      const slot = this.slot(name);
      return { slot, numbers: this.numbersFor(name, slot, value) };
    });
    for (const { slot, numbers } of checked) slot.write(numbers);
  }

  /** Sets every added uniform of a kind to as many of `numbers` as it holds. */
  setAdded(kind: Added["kind"], numbers: number[], texture?: string): void {
    for (const { added, numbers: own } of this.plain) {
      if (added?.kind === kind && (!("texture" in added) || added.texture === texture)) {
        own.set(numbers.slice(0, own.length));
      }
    }
  }

  private slot(name: string): Slot {
    const slot = this.slots.get(name);
    if (slot) return slot;
    const paths = this.ambiguous.get(name);
    if (paths) throw new Error(`several blocks have a uniform \`${name}\`: set ${paths.join(" or ")}`);
    throw unknownName("uniform", name, this.listed);
  }

  private addPlain({ name, type, array_length, added, default: initial }: Uniform): void {
    const numbers = viewAs(dimensionsOf(type).scalar, new ArrayBuffer(4 * countOf(type, array_length)));
    numbers.set(initial ?? []);
    this.plain.push({ name, type, added, numbers });
    this.slots.set(name, { type, elements: array_length, write: (values) => numbers.set(values) });
    if (!added || added.kind === "stage_input") this.listed.push(name);
  }

  private addBlock(block: Block): void {
    const buffers = elementNames(block).map((name, index) => ({
      name,
      bindingPoint: block.binding_point + index,
      bytes: new ArrayBuffer(Math.ceil(block.size / 16) * 16),
      version: 0,
    }));
    this.blocks.push(...buffers);
    for (const member of block.members) {
      this.slots.set(`${block.name}.${member.name}`, memberSlot(member, buffers));
      if (block.array_length === null) continue;
      for (const buffer of buffers) this.slots.set(`${buffer.name}.${member.name}`, memberSlot(member, [buffer]));
    }
  }

  private numbersFor(name: string, { type, elements }: Slot, value: unknown): number[] {
    const count = countOf(type, elements);
    const described = `the uniform \`${name}\` is a ${type}${elements === null ? "" : `[${elements}]`}`;
    const flatten = (item: unknown): unknown[] => {
      if (typeof item !== "object" || item === null) return [item];
      const list = "length" in item ? item : this.convert?.(item, countOf(type, null));
      return list ? Array.from(list as ArrayLike<unknown>).flatMap(flatten) : [item];
    };
    const numbers = flatten(value).map((item) => {
      if (typeof item === "number" || typeof item === "boolean") return Number(item);
      throw new Error(`${described}, and takes numbers, not ${item === null ? "null" : typeof item}`);
    });
    if (numbers.length !== count) {
      throw new Error(`${described}, and takes ${count} number${count === 1 ? "" : "s"}, not ${numbers.length}`);
    }
    // Either sign fits: a target without `uint` holds its bits in an `int`.
    const isWord = (number: number) => number === (number | 0) || number === number >>> 0;
    const wrong = dimensionsOf(type).scalar === "float" ? undefined : numbers.find((number) => !isWord(number));
    if (wrong !== undefined) throw new Error(`${described}, and takes 32-bit integers, not ${wrong}`);
    return numbers;
  }
}

function countOf(type: DataType, elements: number | null): number {
  const { columns, rows } = dimensionsOf(type);
  return columns * rows * (elements ?? 1);
}

/** A member in each of `buffers` in turn. A matrix takes its numbers in the order that the buffer holds them. */
function memberSlot(member: BlockMember, buffers: BlockBuffer[]): Slot {
  const { scalar, columns, rows } = dimensionsOf(member.type);
  const [lines, lineLength] = member.row_major && columns > 1 ? [rows, columns] : [columns, rows];
  const words = range(member.array_length ?? 1).flatMap((element) =>
    range(lines).flatMap((line) => {
      const start = member.offset + element * (member.array_stride ?? 0) + line * (member.matrix_stride ?? 0);
      return range(lineLength).map((index) => start / 4 + index);
    }),
  );
  return {
    type: member.type,
    elements: buffers.length > 1 ? buffers.length * (member.array_length ?? 1) : member.array_length,
    write(numbers) {
      let next = 0;
      for (const buffer of buffers) {
        const view = viewAs(scalar, buffer.bytes);
        for (const word of words) view[word] = numbers[next++] as number;
        buffer.version++;
      }
    },
  };
}
