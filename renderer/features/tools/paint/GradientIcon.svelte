<script lang="ts"></script>

<svg
  class="lucide"
  width="24"
  height="24"
  viewBox="0 0 24 24"
  fill="none"
  stroke="currentColor"
  stroke-width="2"
  aria-hidden="true"
>
  <linearGradient id="gradient-icon">
    <stop offset="0.1" stop-color="currentColor" />
    <stop offset="0.9" stop-color="currentColor" stop-opacity="0" />
  </linearGradient>
  <rect x="3" y="4" width="18" height="16" rx="2" fill="url(#gradient-icon)" />
</svg>
