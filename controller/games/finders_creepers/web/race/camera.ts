// The camera and the orientation sensor, which a browser offers only under HTTPS.
import { useEffect, useRef, useState } from "preact/hooks";

const SENSOR_WAIT_MS = 3000;

export function mayHaveCamera(): boolean {
  return isSecureContext && "mediaDevices" in navigator && "DeviceOrientationEvent" in window;
}

/** A laptop knows of orientation events but sends none, or only an empty one. */
async function sensorAnswers(): Promise<boolean> {
  const asker = DeviceOrientationEvent as { requestPermission?(): Promise<string> };
  if (asker.requestPermission && (await asker.requestPermission()) !== "granted") return false;
  return new Promise((resolve) => {
    const hear = (event: DeviceOrientationEvent) => event.alpha !== null && answer(true);
    const answer = (heard: boolean) => {
      removeEventListener("deviceorientation", hear);
      resolve(heard);
    };
    addEventListener("deviceorientation", hear);
    setTimeout(() => answer(false), SENSOR_WAIT_MS);
  });
}

async function film(): Promise<MediaStream | null> {
  try {
    if (!(await sensorAnswers())) return null;
    return await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  } catch {
    return null;
  }
}

function stop(stream: MediaStream | null): void {
  stream?.getTracks().forEach((track) => track.stop());
}

/** `open` must be called from a tap, or an iPhone will not ask. The picture never leaves the phone. */
export function useCamera() {
  const [stream, setStream] = useState<MediaStream | null>(null);
  const [failed, setFailed] = useState(false);
  const held = useRef({ stream, gone: false });
  useEffect(
    () => () => {
      held.current.gone = true;
      stop(held.current.stream);
    },
    [],
  );
  async function open(): Promise<void> {
    const opened = await film();
    stop(held.current.gone ? opened : held.current.stream);
    held.current.stream = opened;
    setStream(opened);
    setFailed(!opened);
  }
  return { stream, failed, open };
}
