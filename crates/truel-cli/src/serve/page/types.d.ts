// The parts of the server's answers that the page reads.

export type Values = Record<string, string>;
export type Input = string | { name: string; text: string };
export type Query = { game?: Input; position?: Input; options?: Record<string, unknown> } & Record<string, unknown>;
export type Game = { name: string; played_on: string; summary: string; example: string; rules: string | null; parameters: Values };
export type Valuation = { winner?: number; value?: number; wins?: boolean; probabilities?: string[] };
export type Move = Valuation & { player: number; move: string; position: string; eliminated: number[] };
export type Vertex = { name: string; players: number[]; present: boolean; at: number[]; moves: string[] };
export type Drawing = { svg: string; frame: number[]; vertices: number[][]; moves: number[][] };
export type View = {
  mover: number | null; winner: number | null; loser: number | null; left: number[]; moves: string[]; nodes: Vertex[];
  links: number[][]; colours: string[]; random?: number[]; warnings?: string[]; picture: Drawing;
};
export type Style = { colour: string; text: string; differs: boolean };
export type Painted = {
  title: string; heaps: string[]; to: number[]; styles: Style[]; cells: number[][]; legend: [Style, string][];
  differences: number | null; wrap: number | null; first: number; warnings?: string[];
};

/** `answer` is for the present request, and `last` is the latest answer to any. */
export type Asked = { answer?: any; last?: any; error?: string; field?: string; isBusy: boolean; retry: () => void };

/** A view's inputs. A change is a step in the browser's history; changes with one `burst` are one step. */
export type Form = { values: Values; change: (changes: Values, burst?: string) => void; games: Game[] };
