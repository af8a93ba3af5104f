<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { GENERIC_FONTS, isMissingFont } from '@shared/imaging/lettering/lettering';
  import { Command, Popover } from 'bits-ui';
  import { resources } from '../../../platform/images';
  import SearchLine from '../../../ui/SearchLine.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import { installed } from './installed.svelte';
  import { resumeTyping } from './typing.svelte';

  /** `sample` is shown in each face. */
  let { value, sample, onchange }: { value: string; sample: string; onchange(font: string): void } =
    $props();

  let open = $state(false);
  let query = $state('');
  let highlighted = $state('');

  const fonts = $derived([...GENERIC_FONTS, ...installed.families]);
  const matches = $derived.by(() => {
    const words = query.toLowerCase().split(' ');
    const begins = (font: string): number =>
      Number(font.toLowerCase().startsWith(query.toLowerCase()));
    return fonts
      .filter((font) => words.every((word) => font.toLowerCase().includes(word)))
      .sort((a, b) => begins(b) - begins(a));
  });
  const shown = $derived(isMissingFont(value, installed.families) ? `Missing: ${value}` : value);

  /** What they stand for in a picture, which is not what the window would choose. */
  const generic = $state<Record<string, string>>({});
  for (const font of GENERIC_FONTS)
    resources.fonts.family(font).then(({ name }) => (generic[font] = name), toasts.report);

  function cssName(font: string): string {
    return `"${CSS.escape(generic[font] ?? font)}"`;
  }

  $effect(() => {
    if (query) highlighted = matches[0] ?? '';
  });

  function choose(font: string): void {
    open = false;
    onchange(font);
  }
</script>

<Popover.Root bind:open onOpenChange={() => ([query, highlighted] = ['', value])}>
  <Popover.Trigger>
    {#snippet child({ props })}
      <button
        {...props}
        type="button"
        role="combobox"
        class="field"
        aria-label="Font"
        title={shown}
      >
        <span class="truncate">{shown}</span><ChevronDown />
      </button>
    {/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      aria-label="Fonts"
      class="popover"
      align="start"
      sideOffset={4}
      collisionPadding={8}
      onCloseAutoFocus={resumeTyping}
    >
      <Command.Root label="Search fonts" shouldFilter={false} loop bind:value={highlighted}>
        <div class="fonts">
          <SearchLine placeholder="Search fonts" bind:value={query} />
          <Command.List class="menu" aria-label="Matches" tabindex={0}>
            <Command.Viewport>
              {#each matches as font (font)}
                <Command.Item class="menu-item" value={font} onSelect={() => choose(font)}>
                  <span class="row">
                    <span class="truncate">{font}</span>
                    <span
                      class="sample truncate"
                      aria-hidden="true"
                      style:font-family={cssName(font)}
                    >
                      {sample}
                    </span>
                  </span>
                </Command.Item>
              {:else}
                <p class="muted">No font matches “{query}”.</p>
              {/each}
            </Command.Viewport>
          </Command.List>
        </div>
      </Command.Root>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-1);
    min-width: 0;
  }
  button > :global(.lucide) {
    flex: none;
    width: 12px;
    color: var(--text-muted);
  }
  .fonts {
    width: 380px;
  }
  /* A face is loaded only once its row comes into view. */
  .row {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2);
    height: 30px;
    content-visibility: auto;
  }
  .sample {
    font-size: 18px;
    line-height: 30px;
  }
  p {
    padding: var(--space-2);
  }
</style>
