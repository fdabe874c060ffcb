import type { Context } from "hono";
import { systemUser } from "../cases/system-user.js";
import type { DocumentReader } from "../documents/reader.js";
import type { ExtractOptions, WatchOptions } from "../run/options.js";
import { loadSetting } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { REVIEWER_HEADER } from "./api.js";
import { checkReviewer } from "./requests.js";

export interface ReviewOptions
  extends Omit<ExtractOptions, "method" | "variants" | "fresh" | "signal" | "onProgress">,
    WatchOptions {
  /** Folders whose files are added as they arrive. */
  watch?: string[];
  /** Default: a free one. */
  port?: number;
  /** Who signs the decisions. Default: the name that was last entered on the page, or else the system's user name. */
  reviewer?: string;
}

/** What the routes share while the server runs. */
export interface Workplace {
  options: ReviewOptions;
  store: Store;
  /** For the pictures of pages. */
  reader: DocumentReader;
  /** Fires when the server closes. */
  closing: AbortSignal;
}

export function defaultReviewer({ options, store }: Workplace): string {
  return options.reviewer ?? loadSetting(store, "reviewer") ?? systemUser();
}

export function reviewerOf(workplace: Workplace, { req }: Context): string {
  const named = req.header(REVIEWER_HEADER);
  return named ? checkReviewer(new URLSearchParams(`name=${named}`).get("name")) : defaultReviewer(workplace);
}
