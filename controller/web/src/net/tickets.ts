// The keys that this browser holds, kept so that a reloaded page finds its seats again.
import type { ServerInfo } from "./views";

/** The keys of one seat, or of the host, who alone has a `password` for the host's routes. */
export interface Ticket {
  seat: string;
  token: string;
  keyring: string;
  view_key: string;
  command_key: string;
  password: string;
}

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

/** The others are not thrown away: the daemon may only be running on other data for a while. */
export function validTickets(house: ServerInfo): Ticket[] {
  return Object.values(load()).filter(
    (ticket) => ticket.keyring === house.keyring && ticket.token === house.tokens[ticket.seat],
  );
}
