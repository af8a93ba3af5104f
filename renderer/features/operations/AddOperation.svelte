<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { kernel as kernelDeclaration } from '@shared/operations/custom/kernel';
  import type { Operation } from '@shared/operations/declaring/operation';
  import { OPERATIONS } from '@shared/operations/registry';
  import type { OfferedKernel } from '@shared/protocol/kernels';
  import { Command, Popover } from 'bits-ui';
  import { host } from '../../platform/bridge';
  import Button from '../../ui/Button.svelte';
  import SearchLine from '../../ui/SearchLine.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { searchOperations, type Searchable } from './operation-search';

  interface Props {
    open?: boolean;
    onchoose(operation: Operation): void;
    onchoosekernel(kernel: OfferedKernel): void;
  }

  type Choice = Searchable & { id: string; add(): void };

  let { open = $bindable(false), onchoose, onchoosekernel }: Props = $props();

  let query = $state('');
  let highlighted = $state('');
  let kernels = $state.raw<readonly OfferedKernel[]>([]);
  const choices = $derived<Choice[]>([
    ...OPERATIONS.map((operation) => ({
      ...operation,
      id: operation.name,
      add: () => onchoose(operation),
    })),
    ...kernels.map((kernel) => ({
      ...kernel,
      id: kernel.grant,
      group: kernelDeclaration.group,
      add: () => onchoosekernel(kernel),
    })),
  ]);
  const sections = $derived(searchOperations(choices, query));
  const summary = $derived(
    sections.flatMap(({ operations }) => operations).find(({ id }) => id === highlighted)?.summary,
  );

  $effect(() => {
    if (open) host.request('kernels.list', undefined).then((all) => (kernels = all), toasts.report);
    else query = '';
  });

  function choose(choice: Choice): void {
    open = false;
    choice.add();
  }
</script>

<Popover.Root bind:open>
  <Popover.Trigger>
    {#snippet child({ props })}<Button {...props} variant="quiet" icon={Plus}>
        Add Operation
      </Button>{/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      aria-label="Add Operation"
      class="popover"
      side="top"
      align="end"
      sideOffset={8}
      collisionPadding={8}
    >
      <Command.Root label="Search operations" shouldFilter={false} loop bind:value={highlighted}>
        <div class="picker">
          <SearchLine placeholder="Search operations" bind:value={query} />
          <Command.List class="menu" aria-label="Matches" tabindex={0}>
            <Command.Viewport>
              {#key query}
                {#each sections as { heading, operations } (heading)}
                  <Command.Group value={heading}>
                    <Command.GroupHeading class="menu-heading">{heading}</Command.GroupHeading>
                    <Command.GroupItems>
                      {#each operations as operation (operation.id)}
                        <Command.Item
                          class="menu-item"
                          value={operation.id}
                          onSelect={() => choose(operation)}
                        >
                          {operation.title}
                        </Command.Item>
                      {/each}
                    </Command.GroupItems>
                  </Command.Group>
                {/each}
              {/key}
            </Command.Viewport>
          </Command.List>
          <p class="muted">{sections.length > 0 ? summary : `No operation matches “${query}”.`}</p>
        </div>
      </Command.Root>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  .picker {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    width: 296px;
    height: min(520px, 75vh);
  }
  p {
    min-height: 48px;
    padding: var(--space-2) var(--space-3);
    overflow: hidden;
    border-top: 1px solid var(--line);
    font-size: var(--font-small);
  }
</style>
