import { useState } from "preact/hooks";
import { useSession } from "../ui/session";

export interface Holding {
  /** The seat whose player has the phone, and whose secrets it may show. */
  holder: string | undefined;
  /** The seat that it should be passed to. */
  next: string | undefined;
  handTo(seat: string): void;
}

/** Who has a phone that `seats` share. After a reload nobody has, until someone says so. */
export function useHolder(seats: readonly string[]): Holding {
  const { view, state } = useSession();
  const [taken, handTo] = useState<string>();
  if (seats.length < 2) return { holder: seats[0], next: undefined, handTo };

  const holder = seats.find((seat) => seat === taken);
  const inOrder = holder ? [holder, ...seats] : seats;
  const hasSecret = (seat: string) =>
    state.seats[seat]?.sees.some(({ kind, countdown }) => {
      if (kind === view.tour?.kind) return false;
      // A glimpse goes to whoever has the phone: it is over before the phone could be passed.
      return seat === holder || (!countdown && kind !== "glimpse");
    });
  const isAsked = (seat: string) => view.asked.some((asked) => asked.seat === seat);
  const wanted = inOrder.find(hasSecret) ?? inOrder.find(isAsked) ?? holder;
  return { holder, next: wanted === holder ? undefined : wanted, handTo };
}
