// Keeps a page in touch: connects, notices silence, and reconnects when the phone wakes.
import type { Broker } from "./broker";
import { call } from "./http";
import { type Feed, type FeedUpdate, openFeed } from "./feed";
import type { SeatChannel } from "./channel";
import type { ServerInfo } from "./views";

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 4000;
const RETRY_MS = [200, 500, 1000, 1500];

type Timer = ReturnType<typeof setTimeout>;

export interface ConnectionListener {
  /** Whether the feed is wanted even when the page holds keys. */
  feed: boolean;
  /** The channels that this page can open with that daemon. */
  openChannels(server: ServerInfo): Promise<SeatChannel[]>;
  onFeed(update: FeedUpdate): void;
  /** Returns whether the payload came from the table. */
  onMessage(channel: SeatChannel, payload: Uint8Array): boolean;
  onLost(): void;
}

export class Connection {
  private attempt = 0;
  private failures = 0;
  private channels: SeatChannel[] = [];
  private broker?: Broker;
  private feed?: Feed;
  private retry?: Timer;
  private readonly timeouts = new Map<"broker" | "feed", Timer>();

  constructor(private readonly listener: ConnectionListener) {
    // A locked iPhone leaves a socket that is dead but looks open, so none is trusted on waking.
    document.addEventListener("visibilitychange", () => {
      if (document.visibilityState === "visible") this.connect();
      else for (const channel of this.channels) channel.hello();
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

  /** Ask for a sign of life, and reconnect if none comes. */
  probe(): void {
    if (this.feed) this.expect("feed");
    if (this.broker) this.expect("broker");
    this.feed?.ping();
    for (const channel of this.channels) channel.hello();
  }

  /** Longer after each failure, so that a slow network is not taken for a dead one for ever. */
  private get timeoutMs(): number {
    return SILENCE_MS * Math.min(1 + this.failures, 3);
  }

  private async open(current: () => boolean): Promise<void> {
    const server = await call<ServerInfo>("GET", "house", { timeoutMs: this.timeoutMs });
    if (!current()) return;
    const channels = await this.listener.openChannels(server);
    const mqtt = channels.length ? await loadBroker() : null;
    if (!current()) return;
    const lost = () => current() && this.fail();
    this.channels = channels;
    if (this.listener.feed || !mqtt) {
      this.expect("feed");
      this.feed = openFeed((update) => {
        if (!current()) return;
        this.heard("feed");
        this.listener.onFeed(update);
      }, lost);
    }
    if (!mqtt) return;
    this.expect("broker");
    const topics = channels.map((channel) => channel.topic);
    this.broker = mqtt.openBroker(topics, {
      ready: () => channels.forEach((channel) => channel.hello(true)),
      message: (topic, payload) => {
        const channel = channels.find((each) => each.topic === topic);
        if (current() && channel && this.listener.onMessage(channel, payload)) this.heard("broker");
      },
      lost,
    });
  }

  private expect(source: "broker" | "feed"): void {
    if (this.timeouts.has(source)) return;
    this.timeouts.set(
      source,
      setTimeout(() => this.fail(), this.timeoutMs),
    );
  }

  private heard(source: "broker" | "feed"): void {
    clearTimeout(this.timeouts.get(source));
    this.timeouts.delete(source);
    if (!this.timeouts.size) this.failures = 0;
  }

  private fail(): void {
    this.close();
    this.listener.onLost();
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.retry = setTimeout(() => this.connect(), wait);
  }

  private close(): number {
    this.attempt += 1;
    for (const timer of [this.retry, ...this.timeouts.values()]) clearTimeout(timer);
    this.timeouts.clear();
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
