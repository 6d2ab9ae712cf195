// The keys that this browser holds, kept so that a reloaded page finds its seats again.
import type { ServerInfo, Ticket } from "./views";

export const STORE = "hauntable.tickets.1";

/** Stands in where the browser forbids storage; the seat then lasts as long as the page. */
let remembered: Record<string, Ticket> = {};

function load(): Record<string, Ticket> {
  try {
    return { ...remembered, ...JSON.parse(localStorage.getItem(STORE) ?? "{}") };
  } catch {
    return remembered;
  }
}

function save(tickets: Record<string, Ticket>): void {
  try {
    localStorage.setItem(STORE, JSON.stringify(tickets));
  } catch {
    remembered = tickets;
  }
}

export function keep(ticket: Ticket): void {
  save({ ...load(), [ticket.seat]: ticket });
}

export function forget(seat: string): void {
  const tickets = load();
  delete tickets[seat];
  save(tickets);
}

/** The tickets that this daemon accepts. The others are kept: the daemon may only be running on other data for a while. */
export function validTickets(server: ServerInfo): Ticket[] {
  return Object.values(load()).filter(
    (ticket) => ticket.keyring === server.keyring && ticket.token === server.tokens[ticket.seat],
  );
}
