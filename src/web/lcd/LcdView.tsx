import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { GameLayout } from "../game/GameLayout.tsx";
import { Prompt } from "../game/Prompt.tsx";
import { runnerOf, useRunner } from "../game/runner.ts";
import { t } from "../i18n/index.ts";
import { isExplaining } from "../ui/route.ts";
import { BitsSheet } from "./BitsSheet.tsx";
import { LcdDisplay } from "./display.ts";
import { ExplorerBoard } from "./ExplorerBoard.tsx";
import { Remote, RemotePad } from "./Remote.tsx";
import "./lcd.css";

export function LcdView(): JSX.Element {
  const runner = runnerOf("lcd");
  const display = useMemo(() => new LcdDisplay(), []);
  useRunner(runner, display);

  const usesRemote = useSignal(false);
  const swapPad = (): void => {
    usesRemote.value = !usesRemote.value;
  };
  const prompt = (
    <Prompt runner={runner}>
      <button type="button" class="button swap-pad" onClick={swapPad}>
        {usesRemote.value ? t.value.board.useButtons : t.value.board.useRemote}
      </button>
    </Prompt>
  );
  return (
    <GameLayout
      runner={runner}
      hasKeys
      prompt={prompt}
      panel={isExplaining.value && <BitsSheet runner={runner} display={display} />}
      beside={<Remote display={display} />}
      pad={usesRemote.value && <RemotePad display={display} />}
    >
      {(room) => <ExplorerBoard runner={runner} display={display} room={room} />}
    </GameLayout>
  );
}
