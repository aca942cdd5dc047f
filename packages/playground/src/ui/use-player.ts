import { useEffect, useRef, useState } from "preact/hooks";
import { Player, reflectionsOf, type Scene } from "../preview/player";
import { fieldsOf } from "../preview/uniforms";

/** A shader this slow would make typing a chore, so its clock stops. */
const SLOW_FRAME_MS = 400;
const MOST_SLOW_FRAMES = 3;

/** Draws `scene` whenever it, the clock or the pointer changes. */
export function usePlayer(scene: Scene | undefined) {
  const holder = useRef<HTMLDivElement>(null);
  const [isPlaying, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [problem, setProblem] = useState<string>();
  const [drawn, setDrawn] = useState<Scene>();
  const live = useRef({ scene, isPlaying, seconds: 0, pointer: [0.5, 0.5], isDirty: true }).current;
  const sources = scene ? fieldsOf(reflectionsOf(scene.drawable)).map((field) => field.source) : [];
  const hasClock = sources.includes("clock");
  live.isDirty ||= live.scene !== scene;
  live.scene = scene;
  live.isPlaying = isPlaying && hasClock && !problem;

  useEffect(() => {
    const onLost = () => setProblem("The browser reset its graphics, perhaps because the shader took too long");
    const player = new Player(holder.current as HTMLElement, onLost);
    let last = 0;
    let slowFrames = 0;
    const frame = async (now: number) => {
      const { scene, isPlaying, isDirty } = live;
      if (scene && (isPlaying || isDirty)) {
        // The gap is long after the page was hidden.
        if (isPlaying) live.seconds += Math.min(now - last, SLOW_FRAME_MS) / 1000;
        slowFrames = isPlaying && !isDirty && now - last > SLOW_FRAME_MS ? slowFrames + 1 : 0;
        if (slowFrames === MOST_SLOW_FRAMES) setPlaying(false);
        live.isDirty = false;
        try {
          await player.draw(scene, live);
          if (isDirty) setProblem(undefined);
        } catch (error) {
          setProblem((error as Error).message);
        }
        setDrawn(scene);
      }
      last = now;
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }, [live]);

  const redraw = (change: Partial<typeof live> = {}) => void Object.assign(live, change, { isDirty: true });
  return {
    holder,
    problem,
    hasClock,
    isPlaying,
    setPlaying,
    isBehind: scene !== undefined && drawn !== scene,
    retry: () => redraw(),
    rewind: () => redraw({ seconds: 0 }),
    point(pointer: number[]) {
      if (sources.includes("pointer")) redraw({ pointer });
    },
  };
}
