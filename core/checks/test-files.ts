// Which paths hold tests. Each is relative to the project, whose own folder may be called anything.

export function isFixture(path: string): boolean {
  return /(^|\/)(_{0,2}(fixtures?|mocks|snapshots)_{0,2}|test[-_]?data|cassettes|node_modules|vendor)\//i.test(path);
}

/** A test, or a helper in a folder of tests. */
export function isAmongTests(path: string): boolean {
  return /(^|\/)(_{0,2}tests?_{0,2}|specs?|e2e|cypress)\/|(^|\/)test_|(^|[/._-])(tests?|spec|cy)\.\w+$/i.test(path) ||
    /[a-z](Tests?|IT|Spec)\.\w+$/.test(path);
}
