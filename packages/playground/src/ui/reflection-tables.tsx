import type { Added, Named, Reflection, StageVariable, Texture } from "spv2sl";

type Row = (string | number)[];

const typeOf = ({ type, array_length }: Named & { type: string }) =>
  array_length === null ? type : `${type}[${array_length}]`;
const words = (name: string) => name.replaceAll("_", " ");
const addedNote = (added: Added | null) => (added ? `added: ${words(added.kind)}` : "");

function variableRow(variable: StageVariable): Row {
  const notes = [variable.flat && "flat", variable.noperspective && "noperspective", addedNote(variable.added)];
  return [variable.name, typeOf(variable), variable.location ?? "", notes.filter(Boolean).join(", ")];
}

function textureNote(texture: Texture): string {
  const needs = (["depth_as_red", "needs_nearest", "needs_clamp", "top_level_only"] as const).filter(
    (it) => texture[it],
  );
  const layout = texture.layout === "native" ? [] : [`${texture.shape} as ${texture.layout}`];
  return [...layout, ...needs].map(words).join(", ");
}

function Table({ title, columns, rows }: { title: string; columns: string[]; rows: Row[] }) {
  if (rows.length === 0) return null;
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.join()}>
            {columns.map((column, at) => (
              <td key={column}>{row[at]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ReflectionTables({ reflection }: { reflection: Reflection }) {
  const { uniforms, blocks, textures, inputs, outputs, spec_constants: constants, extensions } = reflection;
  const isSkia = reflection.sksl_kind !== null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="fill tables" aria-label="Reflection" tabIndex={0}>
      <Table
        title="Uniforms"
        columns={["Name", "Type", "Index", "Notes"]}
        rows={uniforms.map((it) => [
          it.name,
          typeOf(it),
          it.float_index,
          addedNote(it.added) || (it.default ? `starts as ${it.default}` : ""),
        ])}
      />
      {blocks.map((block) => (
        <Table
          key={block.name}
          title={`Block ${typeOf({ ...block, type: block.name })}: ${block.size} bytes at binding point ${block.binding_point}`}
          columns={["Name", "Type", "Offset", "Notes"]}
          rows={block.members.map((it) => [it.name, typeOf(it), it.offset, it.row_major ? "row major" : ""])}
        />
      ))}
      <Table
        title="Textures"
        columns={["Name", "Type", isSkia ? "Child" : "Unit", "Notes"]}
        rows={textures.map((it) => [it.name, typeOf(it), isSkia ? it.index : it.unit, textureNote(it)])}
      />
      <Table title="Inputs" columns={["Name", "Type", "Location", "Notes"]} rows={inputs.map(variableRow)} />
      <Table title="Outputs" columns={["Name", "Type", "Location", "Notes"]} rows={outputs.map(variableRow)} />
      <Table
        title="Constants"
        columns={["Name", "Type", "Id", "Value"]}
        rows={constants.map((it) => [it.name ?? "", it.type, it.id, it.value])}
      />
      <Table title="Extensions to enable" columns={["Name"]} rows={extensions.map((name) => [name])} />
    </section>
  );
}
