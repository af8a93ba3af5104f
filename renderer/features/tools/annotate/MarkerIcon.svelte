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
  <circle cx="12" cy="12" r="10" /><path d="M10 9.5 12.5 7.5v9" />
</svg>
