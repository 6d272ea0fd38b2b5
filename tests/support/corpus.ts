/** A corpus case's value, with the sandbox's paths in the place of `{{project}}` and `{{home}}`. */
export function placedIn({ project, home }, value) {
  return JSON.parse(
    JSON.stringify(value),
    (_, each) => typeof each === "string" ? each.replaceAll("{{project}}", project).replaceAll("{{home}}", home) : each,
  );
}
