// Short names for the types that are generated from openapi.yaml.
import type { components, paths } from "./openapi";

export type Api = components["schemas"];

export type Body<Path extends keyof paths> =
  NonNullable<paths[Path]["post"]> extends { requestBody?: { content: { "application/json": infer Fields } } }
    ? Fields
    : never;
