export const METADATA_OPTIONS = [
  { value: 'keep', label: 'Keep all' },
  { value: 'no-gps', label: 'Remove the location' },
  { value: 'strip', label: 'Remove all but the profile' },
] as const;
