<script lang="ts">
  import DrawnIcon from '../../../ui/DrawnIcon.svelte';
</script>

<DrawnIcon>
  <path d="M3 4h18M3 20h11" />
  <rect x="3" y="9" width="18" height="6" fill="currentColor" />
</DrawnIcon>
