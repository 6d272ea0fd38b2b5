import { type Ecosystem, usual } from "../candidate.ts";

/** Each plugin, and its goal or task that only checks. */
const MAVEN_LINTERS: [RegExp, string][] = [
  [/spotless-maven-plugin/, "spotless:check"],
  [/maven-checkstyle-plugin/, "checkstyle:check"],
];

const GRADLE_LINTERS: [RegExp, string][] = [
  [/^(?!.*apply[ (]false).*com\.diffplug\.spotless/m, "spotlessCheck"],
  [/^(?!.*apply[ (]false).*org\.jlleitschuh\.gradle\.ktlint/m, "ktlintCheck"],
  [/^(?!.*apply[ (]false).*arturbosch\.detekt/m, "detekt"],
];

export const maven: Ecosystem = {
  marker: /^pom\.xml$/,
  includes: (folder, path) => folder.text("pom.xml").includes(`<module>${path.split("/")[0]}`),
  candidates(folder) {
    if (!folder.has("pom.xml")) return [];
    const mvn = [folder.nearest(folder.windows ? "mvnw.cmd" : "mvnw") ?? "mvn", "-B"];
    return [
      ...usual("test", [...mvn, "test"], "pom.xml"),
      ...MAVEN_LINTERS.flatMap(([plugin, goal]) => usual("lint", [...mvn, goal], folder.mentioning(plugin, "pom.xml"))),
    ];
  },
};

export const gradle: Ecosystem = {
  marker: /^(build|settings)\.gradle(\.kts)?$/,
  includes: (folder) => folder.mentioning(/\binclude/, "settings.gradle", "settings.gradle.kts") !== undefined,
  candidates(folder) {
    const build = folder.first("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle");
    if (!build) return [];
    const program = folder.nearest(folder.windows ? "gradlew.bat" : "gradlew") ?? "gradle";
    return [
      ...usual("test", [program, "test"], build),
      ...GRADLE_LINTERS.flatMap(([plugin, task]) => usual("lint", [program, task], folder.mentioning(plugin, build))),
    ];
  },
};
