// The JSON that the table sends, for `tsc` to check the scripts against. No browser loads this file.

/** English text and its values: see `phrase_json` in board.py. */
type Phrase = { text: string; plural?: string; values: Record<string, Phrase | string | number> };
/** What a view notes to look the same when it is built again: see router.js. */
// biome-ignore lint/suspicious/noExplicitAny: each view has its own
type Place = Record<string, any>;
type View = (detail: string, place: Place) => Promise<HTMLElement>;
/** The gate's reason against something, or null if it is allowed. */
type Refusal = Phrase | null;
type Attributes = Record<string, unknown>;
type Child = Node | string | number | false | null | undefined | Child[];

// board.py

interface Game {
  name: string;
  title: string;
  sides: number;
  first: number;
  last: number;
  shift: number;
  turned: boolean;
  finish: number | null;
  aim: Phrase | null;
  howToPlay: Phrase[];
  warning: Phrase | null;
}

interface Piece {
  figure: "pawn" | "disc" | "star";
  space: number;
  seat?: number;
  ringed?: boolean;
  covered?: boolean;
}

interface Position {
  turn: number | null;
  die: number | null;
  winners: number[];
  homes: (number | null)[];
  spaces: (number | null)[];
  pieces: Piece[];
  marks: Record<number, Phrase>;
  open: [number, number];
  summary: Phrase | null;
  threatened: number[];
  outlook: Phrase | null;
  focus: number[];
  left: number | null;
}

/** By seat: "" has no name, and null is a computer. */
type Names = (string | null)[];

interface Standing extends Position {
  game: string;
  names: Names;
  selected?: number | null;
}

/** A seat, and how far its piece goes. */
type Steps = [number, number][];

interface Statement {
  kind: "roll" | "move" | "stop" | "setup";
  face?: number;
  steps?: Steps;
}

interface Deed {
  by: number;
  names: Names;
  did: Statement | null;
  news: Phrase[];
}

interface Step extends Position, Deed {
  index: number;
}

// offers.py

/** Something legal to do. A `line` is all that the table needs to be told. */
interface Offer {
  kind:
    | "roll"
    | "face"
    | "stop"
    | "move"
    | "select"
    | "place"
    | "reset"
    | "commit"
    | "accept"
    | "undo"
    | "hint"
    | "go_on";
  command: string;
  line: string;
  seat: number;
  space: number;
  face: number;
}

interface Turn {
  id: string;
  offers: Offer[];
  last: Deed;
  hint: Statement | null;
  lesson: Phrase | null;
  /** Where each seat would be after the move that quick play proposes. */
  usual: (number | null)[] | null;
  chance: { share: number; exact: boolean } | null;
}

// evening.py

interface SetupField {
  label: Phrase;
  seat: number | null;
  options: [line: string, words: Phrase][];
  chosen: string;
}

interface Evening {
  id: string;
  offers: string[];
  cannotStart: Refusal;
  scores: [heading: Phrase, wins: number[]][];
  fields: SetupField[];
}

// frames.py

interface Config {
  spiral: { spots: number; perLap: number; radius: number; gap: number };
  panelSize: [number, number];
  colours: string[];
  games: Game[];
  languages: [string, string][];
  kiosk: boolean;
  idleSeconds: number;
  warningLed: boolean;
  look?: {
    title: string;
    invitations: Record<string, string>;
    stories: Record<string, string[]>;
    logo: boolean;
    colours: Record<string, string>;
  };
}

interface Scene {
  mode: string;
  dark: boolean;
  closed: boolean;
  opens: string | null;
  warned: boolean;
  recorded: boolean;
  over: boolean;
  offered: string[];
  invites: boolean;
  joinable: boolean;
}

interface Frame {
  config: Config;
  language: string;
  tumbling: boolean;
  panel: string;
  contrast: number;
  lights: string;
  leds: { seats: boolean[]; warning: boolean };
  lamps: Record<string, boolean>;
  volume: number;
  tones: [number, number][];
  board: Standing;
  scene: Scene;
  caption: string;
  speech: [number: number, text: string, lang: string, interrupts: boolean][];
  turn: Turn | null;
  evening: Evening | null;
  palette: number[];
  regulars: string[];
  held: number[];
  staff: boolean;
  plays: boolean;
  acts: string[];
  waiting: { headline: Phrase; request: Phrase | null; mine: boolean };
  past: string;
  seatRefusals: Refusal[];
  openSeats: number[];
  phone: { seat: number | null } | null;
  mayName: boolean;
  token?: string;
  key?: string;
  refusal?: [at: number, text: string, values: Phrase["values"]];
}

// history_api.py and review.py

interface PastGame {
  number: number;
  game: string;
  players: number;
  names: string[];
  winners: number[];
  computers: number[];
  state: string;
  started: number | null;
}

interface Replay {
  game: string;
  steps: Step[];
  text: string;
  over: boolean;
}

/** A decision, with each moved piece's seat and spaces, and what would come of it. */
interface Choice extends Statement {
  paths: [seat: number, from: number, to: number][];
  news: Phrase[];
  winners: number[];
}

type ShowSlip = (slip: Slip, chances: { played: string; better: string }, turn: (by: number) => void) => void;

interface Slip {
  index: number;
  seat: number;
  names: Names;
  played: Choice;
  better: Choice;
  stake: Phrase | null;
  loss: number;
}

interface GameReview {
  exact: boolean;
  chances: number[][];
  players: { seat: number; name: string | null; luck: number; skill: number }[];
  costliest: Slip[];
}

interface Results {
  game: string;
  players: number;
  games: number;
  finished: number;
  draws: number;
  wins: number[];
  busts: number[] | null;
}

interface DieCounts {
  sides: number;
  entered: boolean;
  rolls: number;
  faces: number[];
  chi_square: number | null;
  p_value: number;
  verdict: string;
}

// people_api.py, and the journal's league.py

interface Person {
  name: string;
  colour: number | null;
  language: string | null;
}

interface Roster {
  seats: [name: string, player: number][];
  next: boolean;
  people: Person[];
  colours: string[];
  refusals: Record<"name" | "player", Refusal[]> &
    Record<"describe" | "pause" | "resume" | "giveUp" | "remove", Refusal>;
  paused: (Standing & { number: number; palette: number[]; started: number | null })[];
}

interface Entry {
  name: string;
  games: number;
  wins: number;
  fair_share: number;
  rating: number;
  streak: number;
  best_streak: number;
  luck: number | null;
  skill: number | null;
  rivals: [name: string, games: number, wins: number, losses: number][];
  results: [
    game: number,
    started: number | null,
    won: boolean,
    rating: number,
    luck: number | null,
    skill: number | null,
  ][];
}
