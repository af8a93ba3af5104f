// Runs before each app test file. Workers that run at the same time have different numbers, from 1.
import { inject } from 'vitest';

const displays = [process.env.DISPLAY, ...inject('moreDisplays')];
process.env.DISPLAY = displays[Number(process.env.VITEST_POOL_ID) - 1];
