// Comments that a tool or a lawyer reads. Each pattern sees a line without its comment marker.

const DIRECTIVES = [
  /^(?:eslint|oxlint|tslint|stylelint|biome|prettier|dprint|deno-lint|deno-fmt|deno-coverage|svelte)[-:]\w/,
  /^(?:eslint [\w@/-]+:|globals? [\w$]+(?:$|[,:])|jshint |(?:istanbul|c8|v8|node:coverage) (?:ignore|disable|enable))/,
  /^(?:@[\w-]|#?__(?:PURE|NO_SIDE_EFFECTS)__|webpack[A-Z]|<(?:reference|amd-module) |#? ?source(?:Mapping)?URL=|\$Flow)/,
  /^(?:type|pylint|pyright|mypy|ruff|flake8|isort|fmt|yapf|pragma|cython|ty|pytype|noinspection|doctest): ?\S/,
  /^(?:-\*-|(?:en)?coding[:=]|vim?:|pyre-|%%|noinspection |language=|(?:html|css|sql|GraphQL|glsl)$)/,
  /\b(?:noqa|nosec|nosemgrep|nolint|NOLINT\w{0,9}|NOSONAR|NOPMD|LCOV_EXCL_\w{1,9}|gitleaks:allow|codeql\[\w)\b/,
  /^(?:go:\w|\+\w|export \w+$|line \S+:\d|lint:|revive:|swagger:|want ["`]|sys\s+\w+\()/,
  /^(?:rubocop|standard|reek|steep|typed|frozen_string_literal|shareable_constant_value|warn_indent) ?:|^:no(?:doc|cov):/,
  /^(?:shellcheck |SBATCH |phpcs:|swiftlint:|swift-format-|swiftformat:|swift-tools-version|sourcery:|ktlint-|MARK:)/,
  /^(?:clang-format |IWYU |cppcheck-|CHECKSTYLE|spotless:|ReSharper |ignore(?:_for_file)?:|coverage:ignore|c[sS]pell:)/,
  /^(?:luacheck:|stylua:|selene:|sqlfluff:|migrate:|name: \w+ :\w|liquibase |changeset |> statement-breakpoint)/,
  /^(?:#?(?:end)?region\b|falls? ?through\.?$|FALLTHR|no default$|namespace(?: [\w:]+)?$|autoprefixer|rtl:|purgecss )/,
];

/** These run on over the lines below them. */
const BLOCK_DIRECTIVE = /^(?:(?:Unordered o|O)utput:|SAFETY:|Deprecated:|\/\/\/ script$|#(?:include|cgo) )/;
const LICENCE =
  /\bcopyright (?:\(c\)|©|\d{4})|^copyright\b|©|SPDX-|@license|\blicensed (?:under|to)\b|\ball rights reserved\b|\b(?:MIT|Apache|BSD|Public) licen[cs]e\b/i;

export function isDirective(line: string): boolean {
  return DIRECTIVES.some((pattern) => pattern.test(line));
}

export function exemptsWholeComment(line: string): boolean {
  return BLOCK_DIRECTIVE.test(line) || LICENCE.test(line);
}
