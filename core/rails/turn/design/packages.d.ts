// The parts that the rail uses of its packages. culori ships no types.

declare module "culori/css" {
  export function rgb(color: string): { r?: number; g?: number; b?: number; alpha?: number } | undefined;
  export function oklab(color: { mode: "rgb"; r: number; g: number; b: number }): { l: number; a: number; b: number };
}

declare module "tailwindcss/colors" {
  const colors: Record<string, unknown>;
  export default colors;
}

declare module "@unocss/preset-mini/colors" {
  export const colors: Record<string, unknown>;
}
