<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import X from '@lucide/svelte/icons/x';
  import type { Planner } from '@shared/planning/planner';
  import { onMount, untrack } from 'svelte';
  import { KEY_NAMES } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import Splitter from '../../ui/Splitter.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { CodeView } from './code-view';
  import type { KernelDraft } from './kernel-draft.svelte';
  import { kernelEditor } from './kernel-editor.svelte';

  const LEAST_HEIGHT = 120;
  const GREATEST_HEIGHT = 1200;

  let { draft, planner }: { draft: KernelDraft; planner: Planner | undefined } = $props();

  let host: HTMLElement;
  /** Less than was asked for, if the picture needs the room. */
  let height = $state(0);
  let view = $state.raw<CodeView>();

  const status = $derived.by(() => {
    if (draft.running) return 'Running…';
    if (draft.changed) return `Not run yet. Press ${KEY_NAMES.run}.`;
    if (!draft.time) return 'To leave the code, press Escape and then Tab.';
    const { milliseconds, width, height } = draft.time;
    return `GPU time ${milliseconds.toFixed(1)} ms for ${width} × ${height} pixels`;
  });

  function run(): void {
    if (planner) void draft.run(planner);
  }

  async function save(): Promise<void> {
    const name = await draft.save();
    if (name) toasts.inform(`Saved ${name}.`);
  }

  onMount(() => {
    view = new CodeView(host, draft.text, { onchange: (text) => (draft.text = text), onrun: run });
    return () => view?.destroy();
  });

  $effect(() => {
    if (draft.step) untrack(() => draft.follow()).catch(toasts.report);
  });
  $effect(() => view?.showText(draft.text));
  $effect(() => view?.showProblems(draft.problems));
</script>

<section
  aria-label="Kernel editor"
  style:height="{kernelEditor.height}px"
  style:min-height="{LEAST_HEIGHT}px"
  bind:offsetHeight={height}
>
  <Splitter
    label="Height of the kernel editor"
    side="below"
    {height}
    min={LEAST_HEIGHT}
    max={GREATEST_HEIGHT}
    onchange={(next) => (kernelEditor.height = next)}
  />
  <header>
    <span class="name truncate">{draft.fileName}</span>
    <span class="status truncate muted figures" role="status">{status}</span>
    <Button variant="quiet" onclick={() => save().catch(toasts.report)}>Save As…</Button>
    <Button variant="primary" icon={Play} title={KEY_NAMES.run} disabled={!planner} onclick={run}>
      Run
    </Button>
    <IconButton icon={X} label="Close the kernel editor" onclick={() => kernelEditor.hide()} />
  </header>
  <div class="code" bind:this={host}></div>
  {#if draft.failure || draft.problems.length > 0}
    <div class="problems" role="alert">
      {#each draft.problems as problem (problem)}
        <button type="button" onclick={() => view?.goTo(problem)}>
          Line {problem.line}: {problem.text}
        </button>
      {:else}
        {draft.failure}
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--bar-height);
    padding: 0 var(--space-1) 0 var(--space-3);
    border-bottom: 1px solid var(--line);
  }
  .name {
    font-weight: 550;
  }
  .status {
    flex: 1;
  }
  .code {
    flex: 1;
    min-height: 0;
    background: var(--surface-sunken);
    user-select: text;
  }
  .problems {
    flex: none;
    max-height: 35%;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    border-top: 1px solid var(--line);
    color: var(--danger);
  }
  .problems button {
    display: block;
    text-align: left;
    white-space: pre-wrap;
  }
  .problems button:hover {
    text-decoration: underline;
  }
</style>
