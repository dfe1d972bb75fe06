import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { currentRunner } from "../game/runner.ts";
import { t } from "../i18n/index.ts";
import { IconButton } from "../ui/Icon.tsx";
import { type DialogName, dialog, type ViewName, view } from "../ui/route.ts";
import { Notices } from "./Notices.tsx";
import { Menu, TopBar } from "./TopBar.tsx";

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
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  const loaded = signal<FunctionComponent | undefined>(undefined);
  const fetchCode = async (): Promise<void> => {
    loaded.value = await load().catch(() => LoadFailed);
  };
  return () => {
    if (!loaded.peek()) void fetchCode();
    const Component = loaded.value;
    return Component ? <Component /> : null;
  };
}

interface Props {
  readonly name: DialogName;
  readonly title: string;
  readonly children: ComponentChildren;
}

/** The browser's own modal dialog, which traps the focus, closes on Esc and gives the focus back. */
export function Dialog({ name, title, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const onClose = (): void => {
    if (dialog.value === name) dialog.value = undefined;
  };
  const close = (): void => element.current?.close();
  return (
    <dialog
      ref={element}
      class={`dialog-${name}`}
      aria-labelledby="dialog-title"
      onClose={onClose}
      onPointerDown={(event) => event.target === element.current && close()}
    >
      <div class="dialog-body">
        <header>
          <h2 id="dialog-title">{title}</h2>
          <IconButton icon="close" label={t.value.close} onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

const VIEWS: Readonly<Record<ViewName, FunctionComponent>> = {
  lcd: lazy(async () => (await import("../lcd/LcdView.tsx")).LcdView),
  matrix: lazy(async () => (await import("../matrix/MatrixView.tsx")).MatrixView),
  modern: lazy(async () => (await import("../modern/ModernView.tsx")).ModernView),
  workbench: lazy(async () => (await import("../workbench/WorkbenchView.tsx")).WorkbenchView),
};

const DIALOGS: Readonly<Record<DialogName, FunctionComponent>> = {
  firmware: lazy(async () => (await import("../dialogs/Firmware.tsx")).Firmware),
  menu: Menu,
  records: lazy(async () => (await import("../dialogs/Records.tsx")).Records),
  settings: lazy(async () => (await import("../dialogs/Settings.tsx")).Settings),
};

function Overlays(): JSX.Element {
  const name = dialog.value;
  if (!name) return <Notices isRunning={currentRunner().isRunning.value} />;
  const Content = DIALOGS[name];
  // A modal dialog puts the rest of the page out of reach, so the notices move into it.
  return (
    <Dialog key={name} name={name} title={name === "menu" ? t.value.menu : t.value[name].title}>
      <Notices isRunning={false} />
      <Content />
    </Dialog>
  );
}

export function App(): JSX.Element {
  const View = VIEWS[view.value];
  return (
    <>
      <TopBar />
      <main data-view={view.value}>
        <View />
      </main>
      <Overlays />
    </>
  );
}
