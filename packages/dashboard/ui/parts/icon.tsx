const PATHS = {
  activity: "M1.5 8h3l2-5 3 10 2-5h3",
  sessions: "M2 3h12v10H2zM4.5 6.5l2 1.75-2 1.75M8.5 10h3",
  alerts: "M8 2.2 14.3 13H1.7zM8 6.5v3M8 11.2v.1",
  rules: "M6 4h8M6 8h8M6 12h8M2.3 4h.4M2.3 8h.4M2.3 12h.4",
  chat: "M2 3h12v8H7l-3 2.5V11H2z",
  team: "M6 3a2.2 2.2 0 1 0 0 4.4A2.2 2.2 0 0 0 6 3M1.5 13c0-4.5 9-4.5 9 0M11 3.3a2.2 2.2 0 0 1 0 3.9M12.2 9.9c1.4.5 2.3 1.5 2.3 3.1",
  grants: "M8 1.8 13.5 4v4c0 3-2.2 5.2-5.5 6.2C4.7 13.2 2.5 11 2.5 8V4zM5.6 8l1.7 1.7L10.5 6.3",
  clip: "M12.5 7.5 8 12a3 3 0 0 1-4.2-4.2L8.6 3a2 2 0 0 1 2.8 2.8L6.7 10.5a1 1 0 0 1-1.4-1.4L9.5 5",
  bell: "M4 11V7a4 4 0 0 1 8 0v4l1 1H3zM6.5 14h3",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5.5h3M8 8h4M8 10.5h3",
  keys: "M1.5 4h13v8h-13zM4 6.7h.1M6.7 6.7h.1M9.3 6.7h.1M12 6.7h.1M5 9.5h6",
  exit: "M6 2.5H3v11h3M10.5 5l3 3-3 3M13.5 8h-7",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3v10l8-5z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
