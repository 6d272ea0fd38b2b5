import { type Ecosystem, usual } from "../candidate.ts";

const RAKE_TEST = /\bTestTask\.(new|create)(?![ (]*[:"'](?!test\b))|\btask[ (]+(:test\b|test:|["']test["'])/;

export const ruby: Ecosystem = {
  marker: /^Gemfile$/,
  candidates(folder) {
    if (!folder.first("Gemfile", "Rakefile", ".rspec", ".rubocop.yml")) return [];
    const bundled = folder.has("Gemfile") ? ["bundle", "exec"] : [];
    const gems = ["Gemfile", ...folder.names.filter((name) => name.endsWith(".gemspec"))];
    const rspec = folder.has("spec") ? folder.first(".rspec") ?? folder.mentioning(/\brspec\b/, ...gems) : undefined;
    const rails = folder.has("test") ? folder.first("bin/rails") : undefined;
    const rubocop = folder.first(".rubocop.yml") ?? folder.mentioning(/\brubocop\b/, ...gems);
    return [
      ...usual("test", [...bundled, "rspec"], rspec),
      ...usual("test", [...bundled, "rails", "test"], rails),
      ...usual("test", [...bundled, "rake", "test"], folder.mentioning(RAKE_TEST, "Rakefile")),
      ...usual("lint", [...bundled, "rubocop"], rubocop),
    ];
  },
};
