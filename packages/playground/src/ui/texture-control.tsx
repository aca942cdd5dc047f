import type { TextureField } from "../preview/textures";
import { FILTERS, PICTURES, type TextureChoice, WORD_TYPES, WRAPS } from "../project/project";
import { Icon } from "./icon";
import { FileButton, Numbers, Select } from "./widgets";

interface Props {
  field: TextureField;
  choice: Required<TextureChoice>;
  hasOwnPicture: boolean;
  onChange(choice: TextureChoice): void;
  onPicture(file: File): void;
}

export function TextureControl({ field: { name, shape }, choice, hasOwnPicture, onChange, onPicture }: Props) {
  return (
    <div class="control">
      <div class="name">
        <code>{name}</code>
        <span class="caption">{shape === "buffer" ? "storage buffer" : `${shape.replace("_", " ")} texture`}</span>
      </div>
      {shape === "buffer" ? (
        <>
          <Numbers
            isLong
            label={name}
            value={choice.words}
            accepts={() => true}
            onChange={(words) => onChange({ words })}
          />
          <Select
            label={`${name} number type`}
            items={WORD_TYPES}
            show={(type) => `32-bit ${type}s`}
            value={choice.wordType}
            onChange={(wordType) => onChange({ wordType })}
          />
        </>
      ) : (
        <div class="pairs">
          <Select
            label={`${name} picture`}
            items={PICTURES.filter((picture) => picture !== "own" || hasOwnPicture)}
            show={(picture) => (picture === "own" ? "your picture" : picture)}
            value={choice.picture}
            onChange={(picture) => onChange({ picture })}
          />
          <FileButton accept="image/*" onFiles={([file]) => file && onPicture(file)}>
            <Icon name="open" /> Picture…
          </FileButton>
          <Select
            label={`${name} filter`}
            items={FILTERS}
            value={choice.filter}
            onChange={(filter) => onChange({ filter })}
          />
          <Select label={`${name} wrap`} items={WRAPS} value={choice.wrap} onChange={(wrap) => onChange({ wrap })} />
        </div>
      )}
    </div>
  );
}
