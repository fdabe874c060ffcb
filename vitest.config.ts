import { defineConfig } from "vitest/config";

/** These change modules, the environment or the clock. The others share a process, which loads the rules once. */
const ISOLATED = [
  "tests/{documents,files,model}/**/*.test.ts",
  "tests/{extraction/guided-events,research/study/data-set,review/server,store/restore}.test.ts",
];

export default defineConfig({
  test: {
    ...{ maxWorkers: 2, testTimeout: 180_000, hookTimeout: 180_000 },
    projects: [
      { extends: true, test: { name: "shared", include: ["tests/**/*.test.ts"], exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: "isolated", include: ISOLATED } },
    ],
  },
});
