// What the settings page's routes answer. docs/makers/settings.md describes them.

type OwnerQuestion = {
  number: number;
  title: string;
  text: string;
  options: string[];
  verb: string | null;
  listens: boolean;
  atTheTable: boolean;
  mayLeave: boolean;
};

type OwnerState = {
  run: string;
  version: string;
  installed: boolean;
  busy: boolean;
  health: Record<string, string>;
  parts: Record<string, string>;
  faults: string[];
  news: string | null;
  question: OwnerQuestion | null;
  time: string;
  closed: boolean;
  opens: string | null;
  hoursIgnored: boolean;
};

type LogoPreview = { png: string; background: string; dots: string[] };

type SettingField = {
  key: string;
  label: string;
  description: string;
  example: string;
  editor: string;
  choices: [string, string][];
  most: number | null;
  shown: string | boolean | string[] | null;
  previews: Record<string, LogoPreview | string | null>;
  origin: "default" | "config" | "card" | "settings";
  picked: boolean;
  needs: { key: string; values: unknown[]; why: string }[];
};

type SettingsGroup = { title: string; sections: { name: string; title: string; settings: SettingField[] }[] };
