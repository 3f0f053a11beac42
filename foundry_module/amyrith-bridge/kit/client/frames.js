// The protocol's constants. Its types stand beside them in frames.d.ts, generated from `amyrith_protocol`.

export const PROTOCOL = 1;
export const VERSION = "0.2.0";
export const LARGEST_FRAME = 256 * 1024;
