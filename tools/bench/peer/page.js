// The peer's own component, with the same things on show as our modern view.
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import Tetris from "react-tetris";

const view = ({ HeldPiece, Gameboard, PieceQueue, points, linesCleared, state, controller }) => {
  if (state === "LOST") setTimeout(controller.restart);
  return h("div", null, h("p", null, `${points} ${linesCleared}`), h(HeldPiece), h(Gameboard), h(PieceQueue));
};

createRoot(document.body.appendChild(document.createElement("div"))).render(h(Tetris, null, view));
