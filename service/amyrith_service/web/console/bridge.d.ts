export * from "../../../../foundry_module/amyrith-bridge/client/index.js";
export * from "../../../../foundry_module/amyrith-bridge/ui/index.js";
export * from "../../../../foundry_module/amyrith-bridge/ui/parts.js";
export type { Card, TableEvent } from "../../../../foundry_module/amyrith-bridge/client/frames.js";
export type { Child } from "../../../../foundry_module/amyrith-bridge/ui/dom.js";
export type { Args, Catalog, Field, Host, TableState, Widget } from "../../../../foundry_module/amyrith-bridge/ui/types.js";
