/** Whether a message in a transcript is one of our send-backs, which hosts file as the user's. */
export function isFollowUp(text: string): boolean {
  return text.split("\n", 1)[0]!.includes("(tlc rule=");
}
