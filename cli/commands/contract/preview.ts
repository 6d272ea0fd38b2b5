import { byteLength, type Offer } from "../../../core/context/compose.ts";
import { fit, type Occasion } from "../../../core/context/deliver.ts";
import { gather } from "../../../core/context/gather.ts";
import { goesInFile, rulesFileOf } from "../../../core/context/rules-file.ts";
import { printable } from "../../../core/lib/text.ts";
import { previewRequest } from "../../../platform/events/preview.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { providerNamed, PROVIDERS } from "../../../providers/registry.ts";
import { currentProject, type Invocation, UsageError } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";

interface Surface {
  surface: string;
  text: string;
  bytes: number;
  /** Null for a rules file, which has none. */
  budget: number | null;
  blocks: { name: string; bytes: number }[];
  dropped: string[];
}

function sizes(offers: readonly Offer[]): Surface["blocks"] {
  return offers.map(({ name, text }) => ({ name, bytes: byteLength(text) }));
}

export async function preview(invocation: Invocation): Promise<void> {
  const { flags, machine } = invocation;
  const provider = flags.host === undefined ? PROVIDERS[0] : providerNamed(String(flags.host));
  if (!provider) throw new UsageError(`no host "${flags.host}". Use ${PROVIDERS.map(({ name }) => name).join(", ")}.`);
  const project = currentProject(invocation);
  const request = await previewRequest(provider, project, machine);
  const { session, policy } = request;
  const inReply = (surface: string, occasion: Occasion, offers: readonly Offer[]): Surface => {
    const { text, kept, dropped, budget } = fit(
      session,
      occasion,
      offers.filter(({ file }) => !goesInFile(provider, file)),
    );
    return {
      surface,
      text,
      bytes: byteLength(text),
      budget,
      blocks: sizes(kept),
      dropped: dropped.map(({ name }) => name),
    };
  };
  const start = await gather(request);
  const surfaces = [
    ...start.filter(({ file, text }) => text && goesInFile(provider, file)).map((offer): Surface => ({
      surface: rulesFileOf(provider, project.root, offer.name)!,
      text: offer.text,
      bytes: byteLength(offer.text),
      budget: null,
      blocks: sizes([offer]),
      dropped: [],
    })),
    inReply("session start", "session", start),
  ];
  // The prompt comes to a session that has had its start.
  for (const offer of start) if (offer.text) offer.delivered?.();
  surfaces.push(
    inReply("prompt", "prompt", await gather({ ...request, kind: "prompt", prompt: String(flags.prompt ?? "") })),
  );
  if (provider.capabilities.contextOn.includes("subagent-start")) {
    surfaces.push(inReply("subagent", "subagent", await gather({ ...request, kind: "subagent" })));
  }
  for (const warning of [...policy.problems, ...session.takeWarnings(false)]) warn(warning);
  if (flags.json) return printJson({ host: provider.name, surfaces });
  for (const { surface, text, bytes, budget, blocks } of surfaces) {
    const parts = blocks.length > 1 ? ` (${blocks.map(({ name, bytes }) => `${name} ${bytes}`).join(", ")})` : "";
    print(
      paint("bold", `== ${printable(surface)}: ${bytes}${budget ? ` of ${budget}` : ""} bytes${parts}`),
      ...text ? text.split("\n").map(printable) : [],
      "",
    );
  }
}
