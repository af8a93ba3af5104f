<script lang="ts">
  import DrawnIcon from '../../../ui/DrawnIcon.svelte';
</script>

<DrawnIcon>
  <linearGradient id="gradient-icon">
    <stop offset="0.1" stop-color="currentColor" />
    <stop offset="0.9" stop-color="currentColor" stop-opacity="0" />
  </linearGradient>
  <rect x="3" y="4" width="18" height="16" rx="2" fill="url(#gradient-icon)" />
</DrawnIcon>
