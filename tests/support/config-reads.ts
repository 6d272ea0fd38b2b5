// Which members of which sections the source reads, found in its syntax tree.

/** The last name in `config.grind`, `grind`, `Config["grind"]` or `GrindSettings`. */
function lastName(node) {
  if (node?.type === "MemberExpression") return node.computed ? node.property.value : node.property.name;
  if (node?.type === "TSIndexedAccessType") return node.indexType.literal?.value;
  if (node?.type === "TSTypeReference") return node.typeName.name;
  if (node?.type === "TSTypeAnnotation") return lastName(node.typeAnnotation);
  // `await`, `!` and `?.` pass their operand on.
  return node?.name ?? (node && lastName(node.expression ?? node.argument));
}

/** The names of what a variable or a pattern is given: its type, its initial value, or the member that it takes. */
function sourcesOf(target) {
  const { parent } = target;
  if (parent.type === "AssignmentPattern" && parent.left === target) {
    return [lastName(target.typeAnnotation), ...sourcesOf(parent)];
  }
  const given = parent.type === "Property" && parent.parent.type === "ObjectPattern" ? parent.key : parent.init;
  return [lastName(target.typeAnnotation), lastName(given)];
}

/**
 * Each read as `owner.member`, such as `grind.enabled`. A variable stands for what it was given anywhere in its file,
 * and a type for what it is an alias of. Setting a member in an object, as a rail's example does, is no read.
 */
export function readsIn(files) {
  const types = new Map();
  const parsed = [...files].map(([file, code]) => {
    const [reads, variables] = [[], new Map()];
    const add = (name, sources) => variables.set(name, [...variables.get(name) ?? [], ...sources]);
    const bind = (target) => add(target.name, sourcesOf(target));
    const visitor = {
      MemberExpression: (node) => reads.push([lastName(node.object), lastName(node)]),
      "ObjectPattern > Property"(node) {
        for (const owner of sourcesOf(node.parent)) reads.push([owner, node.key.name]);
        if (node.value.type === "Identifier") bind(node.value);
      },
      VariableDeclarator: ({ id }) => id.type === "Identifier" && bind(id),
      ":is(FunctionDeclaration, FunctionExpression, ArrowFunctionExpression)": ({ params }) =>
        params.filter(({ type }) => type === "Identifier").forEach(bind),
      TSPropertySignature: ({ key, typeAnnotation }) => add(key.name, [lastName(typeAnnotation)]),
      TSTypeAliasDeclaration: ({ id, typeAnnotation }) => types.set(id.name, lastName(typeAnnotation)),
    };
    Deno.lint.runPlugin({ name: "config", rules: { reads: { create: () => visitor } } }, file, code);
    return { reads, variables };
  });
  return new Set(
    parsed.flatMap(({ reads, variables }) =>
      reads.flatMap(([owner, member]) =>
        [owner, ...variables.get(owner) ?? []].map((name) => `${types.get(name) ?? name}.${member}`)
      )
    ),
  );
}
