// The top of the page: what needs the user, and the sessions, each of which opens into its turns.
import { counted, shortHash } from "../../../lib/text.ts";
import type { Digest, SessionStory } from "../digest.ts";
import { headline, nameParts, type Need, type NeedKind } from "../needs.ts";
import { minute, span } from "../period.ts";
import type { SessionName } from "../project-view.ts";
import { tokensIn } from "../spend.ts";
import { settlementText, type TurnStory, type Undo } from "../turn-story.ts";
import { price } from "../units.ts";
import { type Content, type Markup, markup, note } from "./markup.ts";

const TINTS = new Map<string, string>([
  ["passed", "passed"],
  ...["failed", "blocked", "checks-changed", "secret"].map((name): [string, string] => [name, "denied"]),
  ...["unchecked", "no-gates", "unfinished", "known-failures", "task", "refusal", "checks-restored", "fault"]
    .map((name): [string, string] => [name, "asked"]),
]);

function tintOf(name: NeedKind | string): string {
  return TINTS.get(name) ?? "plain";
}

function anchorOf({ project, host, session }: SessionName): string {
  return `s-${shortHash(`${project} ${host} ${session}`)}`;
}

function badge(outcome: string, text = outcome): Markup {
  return markup`<span class="verdict ${tintOf(outcome)}">${text}</span>`;
}

function fact(label: string, content: Content): Markup {
  return markup`<dt>${label}</dt><dd>${content}</dd>`;
}

function command(text: string): Markup {
  return markup`<code class="command">${text}</code>`;
}

function remark(text: string | null): Content {
  return text && markup` <small class="remark">${text}</small>`;
}

function undoFact({ command: text, note }: Undo): Markup {
  return fact("Undo", [text && command(text), remark(note)]);
}

function need(item: Need, listed: ReadonlySet<string>): Markup {
  const { kind, title, detail, call, time, turn, times, next, undo, projectName, hostTitle, session } = item;
  const where = [...nameParts(item, minute(time)), ...turn ? [`turn ${turn}`] : []].join(" · ");
  return markup`<li class="need ${tintOf(kind)}" data-project="${projectName}" data-host="${hostTitle}"
    data-id="${session}" data-has="needs ${kind}"><h3>${title}${
    times > 1 && markup` <small>${times} times</small>`
  }</h3>
    <p>${detail}</p><dl class="facts">${[
    call && fact("Call", markup`<code>${call}</code>`),
    fact("Where", listed.has(anchorOf(item)) ? markup`<a href="#${anchorOf(item)}">${where}</a>` : where),
    undo?.command && next.startsWith(undo.command)
      ? fact("Next", [command(next), remark(undo.note)])
      : [fact("Next", command(next)), undo?.command && undoFact(undo)],
  ]}</dl></li>`;
}

function turnItem(turn: TurnStory): Markup {
  const { number, from, outcome, summary, changedChecks, fileCount, files, refusals, refusalCount, cost, undo } = turn;
  const names = files.map(({ path, status }) =>
    markup`<span class="file"><code>${path}</code>${status !== "modified" && markup` <small>${status}</small>`}</span> `
  );
  const more = (fileCount ?? 0) - files.length;
  return markup`<li class="turn"><div><b>Turn ${number}</b> <time>${minute(from).slice(5)}</time></div>
    <div><p>${badge(outcome)} ${summary}</p><dl class="facts">${[
    fileCount !== 0 && fact("Files", fileCount ? [names, more > 0 && `and ${more} more`] : "Not known"),
    outcome !== "checks-changed" && changedChecks && fact("Checks", `Changed during the turn: ${changedChecks}`),
    refusals.map((refusal) =>
      fact(
        refusal.verdict === "ask" ? "Asked" : "Refused",
        markup`<code>${refusal.call}</code> <small class="remark">${refusal.rule} · ${settlementText(refusal)}</small>`,
      )
    ),
    refusalCount > refusals.length && fact("Refused", `${refusalCount - refusals.length} earlier calls too`),
    tokensIn(cost) > 0 && fact("Cost", price(cost)),
    undo && undoFact(undo),
  ]}</dl></div></li>`;
}

function sessionItem(story: SessionStory, isOpen: boolean): Markup {
  const { projectName, branch, hostTitle, session, task, taskTitle, from, to } = story;
  const { needs, refusals, cost, outcomes, turnCount, turns, open } = story;
  const has = [needs > 0 && "needs", refusals > 0 && "refusal", ...Object.keys(outcomes)].filter(Boolean).join(" ");
  const facts = [
    hostTitle,
    span(from, to),
    counted(turnCount, "turn"),
    refusals > 0 && counted(refusals, "refusal"),
    cost.known_cost_usd > 0 && price(cost),
  ];
  return markup`<li data-project="${projectName}" data-host="${hostTitle}" data-id="${session}" data-has="${has}">
    <details id="${anchorOf(story)}" ${isOpen && "open"}><summary><span class="name"><b>${projectName}</b>
    ${branch && markup`<code>${branch}</code>`} ${task && markup`<span>${taskTitle ?? task}</span>`}
    <small>${facts.filter(Boolean).join(" · ")}</small></span> <span class="badges">${[
    needs > 0 && markup`<span class="flag">${needs} for you</span> `,
    Object.entries(outcomes).map(([outcome, count]) => [badge(outcome, `${count} ${outcome}`), " "]),
  ]}</span></summary><ol>${turns.map(turnItem)}</ol>
    ${note([turns.length < turnCount && `Showing its last ${turns.length} turns. `, "In a terminal: ", command(open)])}
    </details></li>`;
}

function choice(name: string, label: string, any: string, options: readonly (readonly string[])[]): Content {
  return markup`<label>${label}<select name="${name}"><option value="">${any}</option>${
    options.map(([value, text]) => markup`<option value="${value}">${text ?? value}</option>`)
  }</select></label>`;
}

/** Hidden until the page's script has run, as nothing else would make it work. */
export function filters({ sessionLog, needsYou }: Digest): Content {
  const distinct = (values: string[]): string[][] => [...new Set(values)].sort().map((value) => [value]);
  const named = [...sessionLog, ...needsYou];
  const [projects, hosts] = [named.map((each) => each.projectName), named.map((each) => each.hostTitle)].map(distinct);
  const outcomes = distinct(sessionLog.flatMap((story) => Object.keys(story.outcomes)));
  return sessionLog.length > 1 && markup`<form role="search" hidden>
    <label class="grow">Search<input type="search" name="text" aria-keyshortcuts="/" autocomplete="off"
      placeholder="File, test, branch or command. Press /"></label>${[
    projects!.length > 1 && choice("project", "Project", "All projects", projects!),
    hosts!.length > 1 && choice("host", "Host", "All hosts", hosts!),
    choice("has", "Show", "Everything", [["needs", "What needs you"], ["refusal", "Refusals"], ...outcomes]),
  ]}<button type="reset">Clear</button></form>`;
}

/** The script shows a long list's first few, and this button shows the rest. */
function list(noun: string, first: number, items: readonly Markup[]): Markup {
  return markup`<ol class="list" data-first="${first}" data-noun="${noun}">${items}</ol>
    <p class="more"><button type="button" hidden>Show all</button> <span role="status"></span></p>`;
}

export function needsSection({ needsYou, needsYouCount, sessionLog }: Digest): Markup {
  const listed = new Set(sessionLog.map(anchorOf));
  return markup`<section id="needs" class="wide"><h2 class="headline">${headline(needsYouCount)}</h2>${[
    needsYouCount > 0
      ? list("things that need you", 6, needsYou.map((each) => need(each, listed)))
      : note("No failing or unchecked turn, changed check, leaked secret, open refusal or waiting task is recorded."),
    needsYouCount > needsYou.length &&
    note(`This page holds the ${needsYou.length} most pressing. Narrow the report with --since.`),
  ]}</section>`;
}

export function sessionsSection({ sessionLog }: Digest, total: number): Markup {
  const items = sessionLog.map((story) => sessionItem(story, sessionLog.length === 1));
  return markup`<section id="sessions" class="wide"><h2>Sessions</h2>${[
    items.length > 0 ? list("sessions", 20, items) : note("No session has been recorded."),
    total > items.length && note(`This page holds the latest ${items.length} of ${total}.`),
    items.length > 0 &&
    note(
      markup`<code>tlc undo</code> only shows what it would change, your own edits too, until you add <code>--yes</code>.`,
    ),
  ]}</section>`;
}
