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
  faults: string[];
  news: string | null;
  question: OwnerQuestion | null;
  time: string;
};

type SettingField = {
  key: string;
  label: string;
  description: string;
  takes: string;
  control: "switch" | "choice" | "text" | "lines" | "secret" | "file";
  choices: [string, string][];
  value: string | boolean | string[] | null;
  origin: "default" | "config" | "card" | "settings";
};

type SettingsGroup = { title: string; sections: { title: string; settings: SettingField[] }[] };
