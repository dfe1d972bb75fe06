import { signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import { t } from "../i18n/index.ts";
import { notify } from "./message.ts";

function LoadFailed(): JSX.Element {
  return (
    <p class="load-failed" role="alert">
      {t.value.loadFailed}{" "}
      <button type="button" class="link" onClick={() => location.reload()}>
        {t.value.reload}
      </button>
    </p>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  const fetchCode = async (): Promise<void> => {
    loaded.value = await load().catch(() => LoadFailed);
  };
  return (props) => {
    if (!loaded.peek()) void fetchCode();
    const Component = loaded.value;
    return Component ? <Component {...props} /> : null;
  };
}

/** Uses code that is fetched on demand, or says that it did not come. */
export function whenLoaded<Module>(loading: Promise<Module>, use: (module: Module) => unknown): void {
  loading.then(use, () => notify((text) => text.loadFailed));
}
