const PATHS = {
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  link: "M6.5 9.5l3-3M7.5 4.5l.8-.8a2.8 2.8 0 0 1 4 4l-.8.8M8.5 11.5l-.8.8a2.8 2.8 0 0 1-4-4l.8-.8",
  open: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M3 13.5h10",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5-8 5z",
  plus: "M8 3v10M3 8h10",
  rewind: "M4 3.5v9M12.5 3.5L6.5 8l6 4.5z",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
