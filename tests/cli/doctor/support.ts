/** Runs the installed doctor, or the checkout's. `said(id)` is every warning and problem of that check. */
export async function doctor(box, { flags = [], installed = true, ...options } = {}) {
  const args = ["doctor", "--json", ...flags];
  const { code, stdout, stderr } = await (installed ? box.installed(args, options) : box.tlc(args, options));
  if (stdout === "") throw new Error(stderr);
  const report = JSON.parse(stdout);
  const troubled = report.checks.filter(({ status }) => status !== "ok");
  return {
    code,
    ...report,
    troubled: [...new Set(troubled.map(({ id, status }) => `${status} ${id}`))],
    said: (id) =>
      troubled.filter((check) => check.id === id).flatMap(({ warnings, problems }) => [...warnings, ...problems])
        .join("\n"),
  };
}
