// The parts of the server's answers that the page reads.

export type Shown = import("preact").ComponentChildren;
export type Values = Record<string, string>;
export type Input = string | { name: string; text: string };
export type Query = { game?: Input; position?: Input; family?: string; options?: Record<string, unknown> } & Record<string, unknown>;
export type Game = {
  name: string; played_on: string; heaps: number | null; splits: boolean; colours: boolean; summary: string; example: string;
  rules: string | null; parameters: Values;
};
export type Valuation = { winner?: number; value?: number; wins?: boolean; probabilities?: string[] };
export type Move = Valuation & { player: number; move: string; position: string; eliminated: number[] };
export type Solution = Valuation & {
  position: string; best_moves: Move[]; best_moves_complete: boolean; moves?: Move[]; verdict: string; text: string; warnings?: string[];
};
export type Vertex = { name: string; players: number[]; present: boolean; at: number[]; moves: string[] };
export type SpotKind = "vertex" | "stalk" | "left" | "right" | "step";
export type Drawing = { svg: string; frame: number[]; spots: { at: number[]; kind: SpotKind }[] };
export type View = {
  mover: number | null; winner: number | null; loser: number | null; left: number[]; moves: string[]; nodes: Vertex[];
  links: number[][]; colours: string[]; random?: number[]; warnings?: string[]; picture: Drawing;
};
export type Style = { colour: string; text: string; differs: boolean };
export type Painted = {
  title: string; heaps: string[]; to: number[]; styles: Style[]; cells: number[][]; legend: [Style, string][];
  differences: number | null; wrap: number | null; players: number; first: number; random?: number[]; parameters?: Values;
  passes?: number; warnings?: string[];
};

export type Cases = { sorted: boolean; lines: { when: string; value: string }[]; otherwise: string | null };
/** Some lines of a theorem with one value. `when` is in LaTeX, and `lines` are indices, with "otherwise" last.
 * With random players, `chances` has an equation in LaTeX for each. */
export type Row = { meaning: string; value: string; word: string; when: string[]; lines: number[]; chances?: string[] };
export type Block = { kind: "cases" | "exactly" | "whenever"; guide: string; meaning: string | null; rows: Row[] };
export type Proof = {
  status: "proved" | "refuted" | "observed" | "unknown"; text: string; reason?: string; variables: string[]; movers: number[];
  cases: Cases | null; simple_cases?: Cases; conditions?: Values; formula: string | null; proof?: string[]; automaton?: { reads_value?: boolean };
  strategy: { when: string; to: string[] }[] | null; period: number | null; preperiod: number | null; warnings?: string[];
  exhibits: {
    assumptions: string; statement: string; blocks: Block[] | null; glossary: string[] | null; premises: string[];
    tex: string | null; svg: string | null; lacks_memory: boolean;
  };
};

/** `answer` is for the present request, and `last` is the latest answer to any. */
export type Asked<T = any> = {
  answer?: T; last?: T; error?: string; field?: string; isBusy: boolean; isWorthRetrying: boolean; retry: () => void;
};

/**
 * A view's inputs. A `change` is a step in the browser's history, and changes with one `burst` are one step. What is
 * `amend`ed becomes part of the present step. `latest` has the changes that are not yet shown, too.
 */
export type Form = {
  values: Values; latest: () => Values; change: (changes: Values, burst?: string) => void; amend: (changes: Values) => void; games: Game[];
};
