// What the host sends. Places on the board are in squares.

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{text: string, tone: string}} Words */
/** @typedef {{text?: string, tone?: string, side?: string | null, face?: number, dropped?: boolean}} Span */
/** @typedef {{spans: Span[], verdict: Words | null}} Line */

/**
 * @typedef {object} Token
 * @property {string} name
 * @property {string | null} side
 * @property {Box} box
 * @property {string} art
 * @property {boolean} is_up
 * @property {boolean} is_machine
 * @property {boolean} is_on_board
 * @property {boolean} is_hidden
 * @property {{hp: number, most: number, temp: number} | null} health
 * @property {string | null} aboard
 * @property {string[]} states
 * @property {string} [place]
 * @property {number} [degrees]
 * @property {boolean} [has_nose]
 * @property {boolean} [is_overturned]
 */

/**
 * @typedef {object} Scene
 * @property {Token[]} tokens
 * @property {string | null} actor
 * @property {string[]} to_come
 * @property {{name: string | null, colour: string, shape: string}[]} sides
 * @property {[number, number, number, number, number][]} tracks
 * @property {Ground} ground
 */

/**
 * @typedef {object} Ground
 * @property {Land} land
 * @property {{start: Point, end: Point, closed: boolean}[]} doors
 * @property {{name: string, box: Box, goal_of: string | null}[]} zones
 * @property {{rig: string, target: string | null, anchor: Point | null}[]} tethers
 * @property {{side: string | null, box: Box}[]} ambushes
 * @property {{name: string, detail: string, areas: Box[], art: string, colour: string}[]} patches
 */

/**
 * @typedef {{name: string, width: number, height: number, apron: number, tile: number, cells: number[],
 *   backdrop: string, origin: Point}} Land
 */

/**
 * @typedef {{title: string, die: {face: number}, working: string, total: number, against: string,
 *   outcome: Words}} Throw
 */

/**
 * @typedef {object} Cue
 * @property {string} motion
 * @property {number} seconds
 * @property {string | null} unit
 * @property {string | null} target
 * @property {Point[]} path
 * @property {number} degrees
 * @property {Point[]} area
 * @property {Throw | null} throw
 * @property {{unit: string, text: string, tone: string}[]} callouts
 * @property {Token[]} changed
 * @property {string[]} gone
 * @property {Ground | null} ground
 */

/** @typedef {{offer?: string, step?: number, point?: Point | null, targets?: string[], [other: string]: unknown}} Picks */

/**
 * @typedef {{label: string, picks: Picks, is_on: boolean, icon: string, detail: string, unit: string,
 *   is_dim: boolean, slots: [number, number] | null}} Option
 */

/** @typedef {{name: string, icon: string, status: string, band: number | null, caption: string, picks: Picks | null}} Tile */
/** @typedef {{title: string, options: Option[], is_minor: boolean}} Row */

/**
 * @typedef {object} Lane
 * @property {number} span
 * @property {number} degrees
 * @property {{at: Point, feet: number, band: number, note: string}[]} stops
 * @property {{band: number, name: string, length: number}[]} stretches
 * @property {string} obstacle
 */

/** @typedef {{label: string, chance: number, percent: string, tone: string, hatch: number}} Slice */
/** @typedef {{heading: Span | null, is_own: boolean, rows: string[][], caption: string, bar: Slice[]}} Section */

/**
 * @typedef {object} Draft
 * @property {Picks} picks
 * @property {string} hint
 * @property {[string, string] | null} heading
 * @property {Option[]} offers
 * @property {Tile[]} tiles
 * @property {string} gauge
 * @property {Row[]} rows
 * @property {Lane | null} lane
 * @property {Lane | null} onward
 * @property {boolean} takes_point
 * @property {boolean} is_aimed
 * @property {{tone: string, squares: Point[]}[]} regions
 * @property {{unit: string, box: Box, degrees: number} | null} ghost
 * @property {Point[]} path
 * @property {string} sign
 * @property {number} feet
 * @property {string} cost
 * @property {string} odds
 * @property {{refusal: string, notes: Line[], sections: Section[]} | null} card
 * @property {{title: string, is_safe: boolean, text: string} | null} catch
 * @property {{is_ram: boolean, sign: string, tag: string, detail: string, warning: string, path: Point[]}[]} threats
 * @property {string[]} choice
 * @property {string} title
 */

/**
 * @typedef {{say: string, tiles: Tile[], goals: Box[], answers: string[], verdict: {headline: string, text: string} | null,
 *   has_passed: boolean, is_finished: boolean}} Lesson
 */
/** @typedef {{name: string, request: string, faces: string[], span: string, bonus: number, story: Line[]}} Roll */
/** @typedef {{question: string, options: {label: string, detail: string}[]}} Reaction */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} revision
 * @property {"turn" | "roll" | "reaction" | "waiting" | "watching" | "over"} mode
 * @property {string} title
 * @property {string} heading
 * @property {string} detail
 * @property {string[]} own
 * @property {string | null} me
 * @property {string} position
 * @property {boolean} has_real_dice
 * @property {Roll | null} roll
 * @property {Reaction | null} reaction
 * @property {{unit: string, text: Line}[]} recap
 * @property {{key: string, title: Line, lines: Line[]}[]} log
 * @property {Line[]} goals
 * @property {string[]} countdowns
 * @property {{headline: string, text: string} | null} outcome
 * @property {Line[]} account
 * @property {Scene} scene
 * @property {Lesson | null} lesson
 * @property {Draft | null} draft
 * @property {Cue[]} cues
 */

/**
 * @typedef {{type: "lobby", title: string, state: string, guest?: string,
 *   characters: {name: string, side: string | null, detail: string, is_taken: boolean}[]}} Lobby
 */
/**
 * @typedef {{type: "sheet", name: string, summary: string, figures: string[][],
 *   rows: {heading?: string, icon?: string, name?: string, text: string}[]}} Sheet
 */
/** @typedef {{start: Box, end: Box, feet: number, cover_text: string}} Ruler */

/**
 * @typedef {State | Lobby | Sheet | {type: "draft", revision: number, draft: Draft}
 *   | {type: "again", cues: Cue[]} | {type: "ruler", ruler: Ruler} | {type: "ping", square: Point, by: string}
 *   | {type: "notice" | "refused", text: string} | {type: "admitted", link: string}
 *   | {type: "stale" | "revoked" | "beat"}} Message
 */

export {};
