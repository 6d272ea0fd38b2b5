// What the masker hides in public repositories, where every mask is taken to be wrong.
import { mask } from "../../core/secrets/mask.ts";
import { printTable } from "./report.ts";

const MOST_PER_100_000 = 1;
const TEXT = ["--", ..."gif png jpg ai psd zip".split(" ").map((extension) => `:!*.${extension}`)];

async function git(repository, ...args) {
  const { stdout, success } = await new Deno.Command("git", { args: ["-C", repository, ...args], stderr: "inherit" })
    .output();
  if (!success) throw new Error(`${repository} cannot be read by git.`);
  return new TextDecoder().decode(stdout);
}

export async function masks({ misses, repository: repositories }) {
  if (repositories.length === 0) {
    console.log("Name each git repository with --repository.");
    return [];
  }
  const rows = [];
  for (const repository of repositories) {
    const texts = [
      await git(repository, "grep", "-hI", "", "HEAD", ...TEXT),
      await git(repository, "log", "--patch", "HEAD", ...TEXT),
    ];
    const lines = texts.flatMap((text) => mask(text, []).text.split("\n"));
    const masked = lines.filter((line) => line.includes("[tlc hid "));
    if (misses) new Set(masked.map((line) => line.trim().slice(0, 200))).forEach((line) => console.log(line));
    rows.push([repository, lines.length, masked.length]);
  }
  printTable(["Repository", "Lines", "Masked"], rows.map((row) => row.map(String)));
  const [lines, masked] = [1, 2].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
  const rate = 100_000 * masked / lines;
  return [{
    goal: `At most ${MOST_PER_100_000} wrong mask in 100,000 lines`,
    actual: `${rate.toFixed(2)} (${masked} in ${lines})`,
    met: rate <= MOST_PER_100_000,
  }];
}
