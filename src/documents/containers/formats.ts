/** The extensions of the files that hold other files. */
export const CONTAINERS = [".zip", ".eml", ".msg", ".hl7", ".cda", ".xml", ".json"] as const;

export type Container = (typeof CONTAINERS)[number];

export interface UnpackRequest {
  /** The file's name. */
  name: string;
  bytes: Uint8Array;
}
