import { useSession } from "./session";

export type Simulate = (what: string, body?: object) => Promise<boolean>;

/** How to work the simulated table, or null if it is a real one or this page is not the host's. */
export function useSimulator(): Simulate | null {
  const { client, state, attempt } = useSession();
  if (!state.server?.simulated || !state.host) return null;
  return (what, body) => attempt(client.hostFetch("POST", `sim/${what}`, body));
}
