export const SERVER_DEFAULTS = { parallel: 4, timeout: 600, retries: 4 } as const;

export interface ServerOptions {
  /**
   * The address of an OpenAI-compatible server, with or without `/v1`. `model` then names one of its models.
   * Several servers share the work, and must run the same model.
   */
  server?: string | string[];
  /** Lets the letters' text go to another host than this one. */
  allowRemote?: boolean;
  /** The seconds that one request may take, its time in the server's queue included. Default: 600. */
  serverTimeout?: number;
  /** How often a request is repeated when the server is busy or away. Default: 4. */
  serverRetries?: number;
}
