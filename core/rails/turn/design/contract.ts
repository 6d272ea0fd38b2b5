// The palette, the type scale and the spacing unit that a project's tokens come to, and what they allow.
import { distance, packed, spellingsOf } from "./colors.ts";
import type { SourceFile } from "./sources.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import type { Gap, Token } from "./tokens.ts";
import { type Kind, KINDS, type Value } from "./values.ts";
import { halfSteps, themeDefaults } from "./variables.ts";

export const KIND_NAMES: Record<Kind, string> = { color: "colours", fontSize: "font sizes", spacing: "spacing" };

/** Lengths are compared in tenths of a pixel, so that `0.8125rem` and `0.813rem` are both 13px. */
const PIXEL = 10;
/** A larger `--spacing` is one step, and says nothing of those below it. */
const MAX_UNIT = 10 * PIXEL;

const MIN_FOREIGN = 5;

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** Where most colours come from variables that no file here defines, the palette is a package's. */
function foreignPalette(sources: readonly SourceFile[], tokens: readonly Token[]): (Gap & { what: string })[] {
  const defined = new Set([
    ...sources.flatMap(({ variables }) => variables?.defined ?? []),
    ...tokens.map(({ name }) => name),
  ]);
  const used = new Set(sources.flatMap(({ variables }) => variables?.colors ?? []));
  const unknown = [...used.difference(defined)];
  if (unknown.length < MIN_FOREIGN || unknown.length * 2 <= used.size) return [];
  const reason = `most colour variables in use, such as ${
    excerpt(unknown[0]!, 60)
  }, are defined outside the repository`;
  return [{ what: "the palette", kinds: ["color"], reason }];
}

export class Contract {
  readonly tokens: Token[];
  /** What the tokens say enough about to judge. */
  readonly kinds: Kind[];
  /** A sentence for each file that could not be read in full. */
  readonly problems: string[];
  private readonly rem: number;
  private readonly unit: number | undefined;
  private readonly byValue = new Map<string, Token>();

  constructor(sources: readonly SourceFile[]) {
    const theme = sources.flatMap(({ theme = [] }) => theme);
    this.tokens = [...sources.flatMap(({ tokens }) => tokens), ...themeDefaults(theme), ...halfSteps(theme)];
    this.rem = sources.find(({ rem }) => rem)?.rem ?? 16;
    for (const token of this.tokens) this.byValue.set(this.keyOf(token), token);

    const steps = this.scale("spacing").filter((size) => size > PIXEL);
    const units = this.tokens.filter(({ isUnit, isLocal }) => isUnit && !isLocal).map((token) => this.sizeOf(token))
      .filter((size) => size > PIXEL && size <= MAX_UNIT);
    const unit = (units.length > 0 ? units : steps).reduce(gcd, 0);
    this.unit = unit > PIXEL ? unit : undefined;

    const gaps = [
      ...sources.flatMap(({ path, gaps = [] }) => gaps.map((gap) => ({ ...gap, what: `the tokens of ${path}` }))),
      ...foreignPalette(sources, this.tokens),
    ];
    const isKnown: Record<Kind, boolean> = {
      color: this.tokens.some(({ kind, isLocal }) => kind === "color" && !isLocal),
      fontSize: this.scale("fontSize").length > 0,
      spacing: this.unit !== undefined || steps.length > 0,
    };
    this.kinds = KINDS.filter((kind) => isKnown[kind] && !gaps.some(({ kinds }) => kinds.includes(kind)));
    this.problems = gaps.map(({ what, kinds, reason }) => {
      const effect = kinds.length > 0
        ? `, so it does not check ${kinds.map((kind) => KIND_NAMES[kind]).join(", ")}`
        : "";
      return `cannot read ${what}${effect}: ${reason}.`;
    });
  }

  /** In pixels. */
  get spacingUnit(): number | undefined {
    return this.unit && this.unit / PIXEL;
  }

  /** Equal for one value in any notation. */
  keyOf(value: Value): string {
    return `${value.kind} ${value.kind === "color" ? packed(value.channels) : this.sizeOf(value)}`;
  }

  tokenFor(value: Value): Token | undefined {
    if (value.kind !== "color") return this.byValue.get(this.keyOf(value));
    for (const spelling of spellingsOf(value.channels)) {
      const token = this.byValue.get(`color ${spelling}`);
      if (token) return token;
    }
  }

  allows(value: Value): boolean {
    if (!this.kinds.includes(value.kind) || this.tokenFor(value)) return true;
    if (value.kind === "color") return false;
    const size = this.sizeOf(value);
    return size <= PIXEL || (value.kind === "spacing" && this.unit !== undefined && size % this.unit === 0);
  }

  /** What to write in place of a value that is not allowed. */
  nearest(value: Value): string {
    const gap = (token: Token): number =>
      token.kind === "color" && value.kind === "color"
        ? distance(token.channels, value.channels)
        : Math.abs(this.sizeOf(token) - this.sizeOf(value));
    const shared = this.tokens.filter(({ kind, isLocal }) => kind === value.kind && !isLocal);
    const general = shared.filter((token) =>
      token.kind === "color" ? !token.isTranslucent : token.scale !== undefined || token.isUnit
    );
    const candidates = general.length > 0 ? general : shared;
    const best = candidates.map((token) => ({ token, gap: gap(token) })).reduce((a, b) => b.gap < a.gap ? b : a);
    const named = `${best.token.name} (${best.token.text})`;
    if (value.kind !== "spacing" || this.unit === undefined) return named;
    const multiple = Math.max(1, Math.round(this.sizeOf(value) / this.unit)) * this.unit;
    return Math.abs(multiple - this.sizeOf(value)) < best.gap
      ? `${multiple / PIXEL}px, a multiple of ${this.spacingUnit}px`
      : named;
  }

  private sizeOf(value: Value): number {
    return value.kind === "color"
      ? 0
      : Math.round(value.length.amount * (value.length.unit === "rem" ? this.rem : 1) * PIXEL);
  }

  /** The sizes in each scale that has several steps. */
  private scale(kind: Kind): number[] {
    const steps = this.tokens.filter((token) => token.kind === kind && token.scale !== undefined && !token.isLocal);
    return [...Map.groupBy(steps, ({ scale }) => scale).values()]
      .filter((scale) => scale.some(({ name }) => name !== scale[0]!.name))
      .flatMap((scale) => scale.map((token) => this.sizeOf(token)));
  }
}
