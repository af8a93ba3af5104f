<script lang="ts"></script>

<svg
  class="lucide"
  width="24"
  height="24"
  viewBox="0 0 24 24"
  fill="none"
  stroke="currentColor"
  stroke-width="2"
  stroke-linecap="round"
  stroke-linejoin="round"
  aria-hidden="true"
>
  <path d="M3 4h18M3 20h11" /><rect x="3" y="9" width="18" height="6" fill="currentColor" />
</svg>
