import { isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Finding } from "../translation/outcome";

const setOf = (words: string) => Object.fromEntries(words.split(/\s+/).map((word) => [word, true]));
const TYPE =
  /^(void|shader|(float|half|u?int|bool|short|[iub]?vec|mat)(\d(x\d)?)?|sampler(Shadow)?|[iu]?(sampler|texture|image)(\dD|Cube)\w*)$/;

/** One mode for GLSL and SkSL, which differ little. */
const shading = clike({
  name: "shader",
  keywords:
    setOf(`attribute break buffer case centroid const continue default discard do else flat for highp if in inout
    invariant layout lowp mediump noperspective out precision readonly return struct switch uniform varying while`),
  types: ((word: string) => TYPE.test(word)) as never,
  blockKeywords: setOf("do else for if struct switch while"),
  atoms: setOf("true false"),
  indentSwitch: false,
  hooks: {
    "#": (stream: { skipToEnd(): void }) => {
      stream.skipToEnd();
      return "meta";
    },
  },
});

const LANGUAGES = { shader: StreamLanguage.define(shading), json: StreamLanguage.define(json) };

const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.propertyName], class: "code-keyword" },
  { tag: [tags.typeName, tags.string], class: "code-type" },
  { tag: [tags.number, tags.atom, tags.bool], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.meta, class: "code-directive" },
]);

const fromOutside = Annotation.define<true>();

interface Props {
  label: string;
  text: string;
  language?: keyof typeof LANGUAGES;
  findings?: Finding[];
  /** Each new object moves the cursor to its line. */
  goTo?: { line: number };
  /** Without it the text is read-only. */
  onChange?(text: string): void;
}

const lineOf = (text: Text, number: number) => text.line(Math.min(Math.max(number, 1), text.lines));

/** Tab is left to the browser, so that the keyboard can leave the editor. */
export function Editor({ label, text, language = "shader", findings, goTo, onChange }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const changed = useRef(onChange);
  changed.current = onChange;

  useLayoutEffect(() => {
    const extensions = [
      basicSetup,
      LANGUAGES[language],
      syntaxHighlighting(colors),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorState.readOnly.of(!changed.current),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.annotation(fromOutside)))
          changed.current?.(state.doc.toString());
      }),
      // A dropped file is the page's to open, not the editor's to insert.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ];
    const made = new EditorView({ parent: holder.current as HTMLElement, doc: text, extensions });
    view.current = made;
    return () => made.destroy();
  }, [label, language]);

  useLayoutEffect(() => {
    const { doc } = (view.current as EditorView).state;
    const old = doc.toString();
    if (old === text) return;
    // Only what follows the common start is replaced, so the view stays where it was.
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    view.current?.dispatch({
      changes: { from, to: doc.length, insert: text.slice(from) },
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }, [text]);

  useLayoutEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    const marks = (findings ?? []).flatMap(({ severity, message, location }) => {
      if (!location?.line) return [];
      const line = lineOf(state.doc, location.line);
      return [{ from: line.from + Math.max(line.text.search(/\S/), 0), to: line.to, severity, message }];
    });
    dispatch(setDiagnostics(state, marks));
  }, [findings]);

  useLayoutEffect(() => {
    if (!goTo || !view.current) return;
    view.current.dispatch({
      selection: { anchor: lineOf(view.current.state.doc, goTo.line).to },
      scrollIntoView: true,
    });
    view.current.focus();
  }, [goTo]);

  return <div class="editor" ref={holder} />;
}
