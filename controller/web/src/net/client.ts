// What the pages see of the table, and all that they can say to it.
import { call, Refusal, request } from "./http";
import type { News } from "./feed";
import { SeatChannel } from "./channel";
import { Connection } from "./connection";
import { offline, Outbox } from "./outbox";
import { forget, keep, STORE, type Ticket, validTickets } from "./tickets";
import type { Edition, HostView, ServerInfo, PublicView, Reply, SeatView } from "./views";
import { HOST } from "./views";

export interface State {
  online: boolean;
  house: ServerInfo | null;
  view: PublicView | null;
  /** Always the one that `view` belongs to. */
  edition: Edition | null;
  seats: Record<string, SeatView>;
  host: HostView | null;
  present: string[];
  alerts: Record<string, string>;
  panels: Record<string, unknown>;
  hostAsked: boolean;
  /** `performance.now()` when `view` came. */
  receivedAt: number;
}

const EMPTY: State = {
  online: false,
  house: null,
  view: null,
  edition: null,
  seats: {},
  host: null,
  present: [],
  alerts: {},
  panels: {},
  hostAsked: false,
  receivedAt: 0,
};

/** How long a new key may take to bring its first view before the page goes on without it. */
const ARRIVAL_MS = 5000;

export class Client {
  state = EMPTY;
  /** The next state, held back while its edition is fetched. */
  private next = EMPTY;
  private shown: Promise<void> = Promise.resolve();
  private held = new Map<string, { line: SeatChannel; outbox: Outbox }>();
  private printedPassword = takePassword();
  private readonly listeners = new Set<(state: State) => void>();
  private readonly link: Connection;
  private readonly feed: boolean;

  /** With `feed` the page is the shared one: it gets the panels, and opens no seat's secrets. */
  constructor({ feed = false } = {}) {
    this.feed = feed;
    this.link = new Connection({
      feed,
      arrive: (house) => this.arrive(house),
      news: (news) => this.news(news),
      sealed: (line, payload) => this.sealed(line, payload),
      lost: () => this.update({ online: false }),
    });
    addEventListener("storage", (event) => event.key === STORE && this.link.connect());
    addEventListener("hashchange", () => {
      this.printedPassword ??= takePassword();
      if (this.printedPassword) this.link.connect();
    });
    this.link.connect();
  }

  subscribe(listener: (state: State) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async join(seat: string, name: string, shared = false): Promise<void> {
    await this.enter(await call<Ticket>("POST", "join", { body: { seat, name, shared } }));
  }

  async becomeHost(proof: { pin: string } | { press: true }): Promise<void> {
    await this.enter(await call<Ticket>("POST", "host", { body: proof }));
  }

  stopHosting(): void {
    forget(HOST);
    this.link.connect();
  }

  async send(sender: string, verb: string, ...args: string[]): Promise<Reply> {
    const reply = await (this.held.get(sender)?.outbox.send(verb, args) ?? offline(""));
    await this.shown;
    return reply;
  }

  alert(seat: string, label: string | null, language: string): Promise<Reply> {
    return this.send(seat, "alert", ...(label === null ? [] : [label, language]));
  }

  async hostCall<T>(method: string, name: string, body?: object | Blob): Promise<T> {
    return (await this.hostFetch(method, name, body)).json();
  }

  hostFetch(method: string, name: string, body?: object | Blob): Promise<Response> {
    const password = this.held.get(HOST)?.line.ticket.password;
    return request(method, `host/${name}`, { body, password });
  }

  private enter(ticket: Ticket): Promise<void> {
    keep(ticket);
    this.link.connect();
    return new Promise((resolve) => {
      const done = () => (stop(), resolve());
      const stop = this.subscribe(({ host, seats }) => {
        if (ticket.seat === HOST ? host : seats[ticket.seat]) done();
      });
      setTimeout(done, ARRIVAL_MS);
    });
  }

  private async arrive(house: ServerInfo): Promise<SeatChannel[]> {
    await this.redeemPassword();
    const tickets = validTickets(house).filter(({ seat }) => seat === HOST || !this.feed);
    this.held = new Map(tickets.map((ticket) => [ticket.seat, this.hold(ticket, house)]));
    this.update({ house, ...this.privateViews() });
    return [...this.held.values()].map(({ line }) => line);
  }

  private async redeemPassword(): Promise<void> {
    const password = this.printedPassword;
    if (!password) return;
    try {
      keep(await call<Ticket>("POST", "host", { body: { password } }));
    } catch (error) {
      // An old link opens the page as it does for any guest.
      if (!(error instanceof Refusal) || error.reason === "offline") throw error;
    }
    this.printedPassword = null;
  }

  private hold(ticket: Ticket, house: ServerInfo): { line: SeatChannel; outbox: Outbox } {
    const held = this.held.get(ticket.seat);
    const same = this.next.house?.table === house.table;
    if (same && held?.line.ticket.view_key === ticket.view_key) return held;
    const line = new SeatChannel(ticket, house.table, (...message) =>
      this.link.publish(...message),
    );
    return { line, outbox: new Outbox(line, () => this.link.probe()) };
  }

  private news({ view, present, host_asked, panels }: News): void {
    this.update({
      online: true,
      ...(view && { view, receivedAt: performance.now() }),
      ...(present && { present }),
      ...(host_asked !== undefined && { hostAsked: host_asked }),
      ...(panels && { panels: { ...this.next.panels, ...panels } }),
    });
  }

  private sealed(line: SeatChannel, payload: Uint8Array): boolean {
    const heard = line.hear(payload);
    if (!heard) return false;
    if (heard.type === "view") {
      const shared = { view: heard.public, present: heard.present, receivedAt: line.receivedAt };
      this.update({ online: true, ...(!this.feed && shared), ...this.privateViews() });
    }
    this.held.get(line.ticket.seat)?.outbox.settle(heard.replies);
    if (heard.type === "gone") this.link.connect();
    return true;
  }

  private privateViews(): Pick<State, "seats" | "host" | "alerts"> {
    const seats: State["seats"] = {};
    const alerts: State["alerts"] = {};
    for (const [seat, { line }] of this.held) {
      if (line.letter?.seat) seats[seat] = line.letter.seat;
      if (line.letter?.alert) alerts[seat] = line.letter.alert;
    }
    return { seats, alerts, host: this.held.get(HOST)?.line.letter?.host ?? null };
  }

  private update(change: Partial<State>): void {
    this.next = { ...this.next, ...change };
    if (this.hasEdition()) this.show();
    else this.shown = this.shown.then(() => this.fetchEdition());
  }

  private hasEdition(): boolean {
    return this.next.view?.edition === this.next.edition?.edition;
  }

  private async fetchEdition(): Promise<void> {
    if (this.hasEdition()) return;
    try {
      const edition = await call<Edition>("GET", "edition", { patience: ARRIVAL_MS });
      this.next = { ...this.next, edition };
      if (this.hasEdition()) this.show();
    } catch {
      setTimeout(() => this.update({}), 1000);
    }
  }

  private show(): void {
    this.state = this.next;
    for (const listener of [...this.listeners]) listener(this.state);
  }
}

/** The host's password from the printed link, taken out of the address so that nobody shares it. */
function takePassword(): string | null {
  const password = new URLSearchParams(location.hash.slice(1)).get("host");
  if (password) history.replaceState(null, "", location.pathname + location.search);
  return password;
}
