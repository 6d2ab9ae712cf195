// One MQTT connection through the daemon's relay. Loaded only by a page that holds a key.
import mqtt from "mqtt";
import { socketUrl } from "./http";

export interface Broker {
  publish(topic: string, payload: Uint8Array): void;
  close(): void;
}

interface Listener {
  ready(): void;
  message(topic: string, payload: Uint8Array): void;
  lost(): void;
}

export function openBroker(topics: string[], listener: Listener): Broker {
  const client = mqtt.connect(socketUrl("/mqtt"), {
    protocolVersion: 4,
    keepalive: 120,
    // The page does the reconnecting itself, since its keys may have been revoked meanwhile.
    reconnectPeriod: 0,
    queueQoSZero: false,
    // The default runs timers in a worker made from a blob, which the pages' policy forbids.
    timerVariant: "native",
  });
  client.on("connect", () => client.subscribe(topics, (error) => error || listener.ready()));
  client.on("message", listener.message);
  client.on("close", listener.lost);
  client.on("error", listener.lost);
  return {
    // MQTT.js takes any byte array, though its types ask for Node's Buffer.
    publish: (topic, payload) => client.publish(topic, payload as never, () => {}),
    close: () => client.end(true),
  };
}
