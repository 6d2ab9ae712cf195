// The sealed conversation of one seat, or of the host. It outlasts any one connection.
import { randomId, seal, unseal } from "./seal";
import type { Ticket } from "./tickets";
import type { HostView, PublicView, Reply, SeatView } from "./views";

interface Heading {
  run: string;
  number: number;
  stamp: number;
  hello: string;
  replies: Reply[];
}

export interface ViewMessage extends Heading {
  type: "view";
  public: PublicView;
  present: string[];
  seat: SeatView | null;
  host: HostView | null;
  alert: string | null;
}

interface Beat extends Heading {
  type: "beat";
}

interface Gone {
  type: "gone";
  replies: Reply[];
}

export interface CommandMessage {
  id: string;
  verb: string;
  args: string[];
  prompt: string;
}

export class SeatChannel {
  readonly topic: string;
  letter: ViewMessage | null = null;
  receivedAt = 0;
  private readonly commandTopic: string;
  private stamp = 0;
  private challenge: string | null = null;

  constructor(
    readonly ticket: Ticket,
    table: string,
    private readonly publish: (topic: string, payload: Uint8Array) => void,
  ) {
    this.topic = `hauntable/${table}/seat/${ticket.seat}/view`;
    this.commandTopic = `hauntable/${table}/seat/${ticket.seat}/command`;
  }

  get prompt(): string {
    return (this.letter?.seat ?? this.letter?.host)?.prompt ?? "";
  }

  /** The heartbeat. The table answers with the view if this page has missed one. */
  hello(afresh = false): void {
    this.challenge ??= randomId();
    const held = afresh ? null : this.letter;
    const awake = document.visibilityState === "visible";
    this.post({
      type: "hello",
      hello: this.challenge,
      run: held?.run,
      number: held?.number,
      awake,
    });
  }

  order(order: CommandMessage): void {
    if (this.letter)
      this.post({ type: "order", ...order, run: this.letter.run, stamp: this.stamp });
  }

  /** The message, if it is from the table and no old copy. */
  hear(payload: Uint8Array): ViewMessage | Beat | Gone | null {
    const message = unseal<ViewMessage | Beat | Gone>(this.ticket.view_key, this.topic, payload);
    if (message?.type === "gone") return message;
    if (!message || !this.isNew(message)) return null;
    if (message.hello === this.challenge) this.challenge = null;
    this.stamp = message.stamp;
    if (message.type === "view") {
      this.letter = message;
      this.receivedAt = performance.now();
    } else if (message.run !== this.letter?.run || message.number !== this.letter.number) {
      this.hello(true);
    }
    return message;
  }

  /** Anyone on the broker can repeat an old message, but cannot make one echo a new challenge. */
  private isNew(message: ViewMessage | Beat): boolean {
    const answers = message.hello === this.challenge;
    if (message.run !== this.letter?.run) return answers;
    if (message.number < this.letter.number) return false;
    return answers || message.number > this.letter.number || message.stamp > this.stamp;
  }

  private post(message: object): void {
    this.publish(this.commandTopic, seal(this.ticket.command_key, this.commandTopic, message));
  }
}
