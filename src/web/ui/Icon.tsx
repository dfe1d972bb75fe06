import type { JSX } from "preact";

/** Strokes in a box of 24 × 24. */
const PATHS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  drop: "M12 3v13M6 10l6 6 6-6M5 21h14",
  cw: "M19 13a7 7 0 1 1-3-5.7l3 2.2M19.5 4v5.5H14",
  ccw: "M5 13a7 7 0 1 0 3-5.7L5 9.5M4.5 4v5.5H10",
  half: "M5 18v-6a6 6 0 0 1 12 0v6M13 14.5l4 4 4-4",
  hold: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 5v14l12-7z",
  restart: "M3.5 6v12M13 7v10l-6-5zM21 7v10l-6-5z",
  back: "M6 6v12M18 6v12l-8-6z",
  forward: "M18 6v12M6 6v12l8-6z",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  save: "M12 4v11M7 10l5 5 5-5M5 16v4h14v-4",
  delete: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  power: "M12 4v8M7.5 7a7 7 0 1 0 9 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly class?: string;
  readonly isPressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, isPressed, onClick, class: extra = "" }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      aria-pressed={isPressed}
      title={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
