<script lang="ts">
  import DrawnIcon from '../../../ui/DrawnIcon.svelte';
</script>

<DrawnIcon>
  <circle cx="12" cy="12" r="10" />
  <path d="M10 9.5 12.5 7.5v9" />
</DrawnIcon>
