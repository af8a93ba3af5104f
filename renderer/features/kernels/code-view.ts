import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { clamp } from '@shared/base/geometry/rect';
import type { KernelProblem } from '@shared/operations/custom/kernel-error';
import { wgsl } from './wgsl-language';

const theme = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': {
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
    lineHeight: '1.55',
  },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': {
    border: 'none',
    background: 'var(--surface-sunken)',
    color: 'var(--text-muted)',
  },
  '.cm-activeLine': { background: 'var(--hover)' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--pressed)' },
  '.cm-tooltip': {
    border: 'none',
    background: 'var(--surface-raised)',
    boxShadow: 'var(--shadow)',
  },
  // CodeMirror draws these with data: pictures, which the page's policy does not allow.
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecoration: 'underline wavy var(--danger)',
  },
  '.cm-lint-marker-error': {
    content: 'normal',
    borderRadius: '50%',
    background: 'var(--danger)',
    scale: '0.6',
  },
});

export interface CodeEvents {
  onchange(text: string): void;
  onrun(): void;
}

/** A CodeMirror editor for one kernel. */
export class CodeView {
  readonly #view: EditorView;

  constructor(host: HTMLElement, text: string, { onchange, onrun }: CodeEvents) {
    const run = (): boolean => {
      onrun();
      return true;
    };
    this.#view = new EditorView({
      // In a shadow root CodeMirror adopts style sheets. Elsewhere it adds <style>, which is forbidden.
      parent: host.attachShadow({ mode: 'open' }),
      doc: text,
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        bracketMatching(),
        highlightActiveLine(),
        EditorView.lineWrapping,
        keymap.of([{ key: 'Mod-Enter', run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        wgsl,
        theme,
        EditorView.contentAttributes.of({ 'aria-label': 'Kernel code', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onchange(state.doc.toString());
        }),
      ],
    });
    this.#view.focus();
  }

  showText(text: string): void {
    const { doc } = this.#view.state;
    if (doc.toString() === text) return;
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      // Undo must not go back to before the file was read.
      annotations: Transaction.addToHistory.of(doc.length > 0),
    });
  }

  showProblems(problems: readonly KernelProblem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.map((problem) => {
      const from = this.#offsetOf(problem);
      const to = state.wordAt(from)?.to ?? state.doc.lineAt(from).to;
      return { from, to, severity: 'error', message: problem.text } as const;
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(problem: KernelProblem): void {
    this.#view.dispatch({ selection: { anchor: this.#offsetOf(problem) }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #offsetOf({ line, column }: KernelProblem): number {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(clamp(line, 1, doc.lines));
    return clamp(from + column - 1, from, to);
  }
}
