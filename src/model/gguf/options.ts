export const BACKENDS = ["auto", "cuda", "metal", "vulkan", "cpu"] as const;

/** Room for the longest prompt and a page of text. A model's whole training length would fill the memory. */
export const DEFAULT_CONTEXT_SIZE = 4096;

export interface GgufOptions {
  gpu?: (typeof BACKENDS)[number];
  /** Default: as many as fit. */
  gpuLayers?: number;
  /** Default: the physical cores that this process may use. */
  threads?: number;
  contextSize?: number;
  /** Questions at once. Above 1, answers are not repeatable. Default: on CUDA as many as fit, up to 8; else 1. */
  parallel?: number;
  /** A Jinja file, or `chatml`, in place of the model's own template. */
  chatTemplate?: string;
}
