import "./offline-fetch";
import { entryPoints } from "spv2sl";
import { translateProject } from "./translate-project";

const services = { entryPoints, translateProject };
export type Services = typeof services;
export type Reply = { result: unknown } | { error: string } | "ready";

const reply = (message: Reply): void => postMessage(message);

addEventListener("message", async ({ data: [name, argument] }: MessageEvent<[keyof Services, never]>) => {
  try {
    reply({ result: await services[name](argument) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
reply("ready");
