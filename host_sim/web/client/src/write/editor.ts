// The code editor: CodeMirror, set up for Snailbox's Python.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { complete, hover } from "./help";

interface Listener {
  change(source: string): void;
  /** The user has pressed Ctrl-Enter. */
  play(): void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly listener: Listener,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Starts afresh, with nothing to undo. */
  open(source: string, readOnly: boolean): void {
    const play = () => {
      this.listener.play();
      return true;
    };
    const extensions = [
      python(),
      pythonLanguage.data.of({ autocomplete: complete }),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars()],
      [history(), indentOnInput(), bracketMatching(), closeBrackets()],
      [autocompletion({ icons: false }), hoverTooltip(hover)],
      keymap.of([
        { key: "Mod-Enter", run: play },
        { key: "Mod-s", run: () => true }, // each change is kept as it is made
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        indentWithTab,
      ]),
      EditorState.readOnly.of(readOnly),
      readOnly ? EditorView.lineWrapping : [], // so that a stranger's code cannot hide off the side
      EditorView.contentAttributes.of({
        "aria-label": "The app's code",
        "aria-describedby": "editor-keys",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.listener.change(state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: source, extensions }));
  }

  /** Marks a line, counting from 1. Any number that is no line's clears the mark. */
  markError(number: number, message: string): void {
    const { state } = this.view;
    const lines = number >= 1 && number <= state.doc.lines ? [state.doc.line(number)] : [];
    const marks = lines.map(({ from, to, text }) => {
      return {
        from: from + Math.max(0, text.search(/\S/)),
        to,
        severity: "error" as const,
        message,
      };
    });
    this.view.dispatch(setDiagnostics(state, marks));
  }

  goTo(number: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
