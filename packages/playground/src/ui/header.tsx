import logo from "../logo.svg";
import { EXAMPLES } from "../project/examples";
import { toHash } from "../project/link";
import { copy } from "./export";
import { Icon } from "./icon";
import type { Notify } from "./notice";
import type { ProjectState } from "./use-project";
import { FileButton } from "./widgets";

const ALL_EXAMPLES = Object.values(EXAMPLES).flat();
const titleOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

export function Header({
  project,
  replace,
  notify,
  onFiles,
}: ProjectState & { notify: Notify; onFiles(files: File[]): void }) {
  const shown = ALL_EXAMPLES.find(
    ({ fragment }) => !project.fragment.module && fragment.glsl === project.fragment.glsl,
  );

  function openExample(name: string): void {
    const { fragment, vertex, values, textures, mesh } = ALL_EXAMPLES.find((it) => it.name === name) ?? project;
    replace(() => ({ name, fragment, vertex, values, textures, mesh }), `Opened ${titleOf(name)}.`);
  }

  function copyLink(): void {
    const hash = toHash(project);
    if (hash) copy(new URL(hash, location.href).href, "the link", notify);
    else notify({ text: "This shader is too large for a link. Send its file instead." });
  }

  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" /> spv2sl <span>playground</span>
      </h1>
      <p>Vulkan shaders, running in WebGL and Skia</p>
      <nav aria-label="Shaders">
        <select
          aria-label="Examples"
          value={shown?.name ?? ""}
          onChange={(event) => openExample(event.currentTarget.value)}
        >
          <option value="" disabled>
            Examples
          </option>
          {Object.entries(EXAMPLES).map(([group, examples]) => (
            <optgroup key={group} label={group}>
              {examples.map(({ name }) => (
                <option key={name} value={name}>
                  {titleOf(name)}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <FileButton onFiles={onFiles}>
          <Icon name="open" /> Open…
        </FileButton>
        <button type="button" class="primary" onClick={copyLink}>
          <Icon name="link" /> Copy link
        </button>
      </nav>
    </header>
  );
}
