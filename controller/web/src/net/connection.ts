// Keeps a page in touch: connects, notices silence, and starts afresh when the phone wakes.
import type { Broker } from "./broker";
import { call } from "./http";
import { type Feed, type News, openFeed } from "./feed";
import type { SeatChannel } from "./channel";
import type { ServerInfo } from "./views";

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 4000;
const RETRY_MS = [200, 500, 1000, 1500];

type Timer = ReturnType<typeof setTimeout>;

export interface Page {
  /** Whether the feed is wanted even when the page holds keys. */
  feed: boolean;
  /** The lines that this page can open at that house. */
  arrive(house: ServerInfo): Promise<SeatChannel[]>;
  news(news: News): void;
  /** Returns whether the payload came from the table. */
  sealed(line: SeatChannel, payload: Uint8Array): boolean;
  lost(): void;
}

export class Connection {
  private attempt = 0;
  private failures = 0;
  private lines: SeatChannel[] = [];
  private broker?: Broker;
  private feed?: Feed;
  private retry?: Timer;
  private readonly watches = new Map<"broker" | "feed", Timer>();

  constructor(private readonly page: Page) {
    // A locked iPhone leaves a socket that is dead but looks open, so none is trusted on waking.
    document.addEventListener("visibilitychange", () => {
      if (document.visibilityState === "visible") this.connect();
      else for (const line of this.lines) line.hello();
    });
    addEventListener("pageshow", (event) => event.persisted && this.connect());
    addEventListener("online", () => this.connect());
    setInterval(() => document.visibilityState === "visible" && this.probe(), HEARTBEAT_MS);
  }

  connect(): void {
    const attempt = this.close();
    const current = () => attempt === this.attempt;
    this.open(current).catch(() => current() && this.fail());
  }

  publish(topic: string, payload: Uint8Array): void {
    this.broker?.publish(topic, payload);
  }

  /** Ask for a sign of life, and start afresh if none comes. */
  probe(): void {
    if (this.feed) this.expect("feed");
    if (this.broker) this.expect("broker");
    this.feed?.ping();
    for (const line of this.lines) line.hello();
  }

  /** Longer after each failure, so that a slow network is not taken for a dead one for ever. */
  private get patience(): number {
    return SILENCE_MS * Math.min(1 + this.failures, 3);
  }

  private async open(current: () => boolean): Promise<void> {
    const house = await call<ServerInfo>("GET", "house", { patience: this.patience });
    if (!current()) return;
    const lines = await this.page.arrive(house);
    const mqtt = lines.length ? await loadBroker() : null;
    if (!current()) return;
    const lost = () => current() && this.fail();
    this.lines = lines;
    if (this.page.feed || !mqtt) {
      this.expect("feed");
      this.feed = openFeed((news) => {
        if (!current()) return;
        this.heard("feed");
        this.page.news(news);
      }, lost);
    }
    if (!mqtt) return;
    this.expect("broker");
    const topics = lines.map((line) => line.topic);
    this.broker = mqtt.openBroker(topics, {
      ready: () => lines.forEach((line) => line.hello(true)),
      message: (topic, payload) => {
        const line = lines.find((each) => each.topic === topic);
        if (current() && line && this.page.sealed(line, payload)) this.heard("broker");
      },
      lost,
    });
  }

  private expect(source: "broker" | "feed"): void {
    if (this.watches.has(source)) return;
    this.watches.set(
      source,
      setTimeout(() => this.fail(), this.patience),
    );
  }

  private heard(source: "broker" | "feed"): void {
    clearTimeout(this.watches.get(source));
    this.watches.delete(source);
    if (!this.watches.size) this.failures = 0;
  }

  private fail(): void {
    this.close();
    this.page.lost();
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.retry = setTimeout(() => this.connect(), wait);
  }

  private close(): number {
    this.attempt += 1;
    for (const timer of [this.retry, ...this.watches.values()]) clearTimeout(timer);
    this.watches.clear();
    this.feed?.close();
    this.broker?.close();
    this.feed = this.broker = undefined;
    return this.attempt;
  }
}

/** A browser never tries a failed import again, and after an upgrade the old part is gone. */
function loadBroker(): Promise<typeof import("./broker")> {
  return import("./broker").catch(async (error) => {
    await call("GET", "house");
    location.reload();
    throw error;
  });
}
