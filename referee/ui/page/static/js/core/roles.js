// What this screen may do, and what this referee has. The server enforces roles: the page only leaves out
// what would be refused.

import { state } from "./state.js";

const ROLES = ["stranger", "pupil", "family", "owner"];

/** @param {Referee.State["role"]} needed */
export const may = (needed) => ROLES.indexOf(state.role) >= ROLES.indexOf(needed);

/**
 * "program" is all that needs one installed: quitting it, its webcams and streams, and its commands.
 * @typedef {"hearing" | "lessons" | "class" | "sharing" | "program"} Feature
 */

/** @type {Set<Feature>} A referee that runs in the tab itself fills this in, before the page is drawn. */
export const absent = new Set();

/** @param {Feature} feature */
export const has = (feature) => !absent.has(feature);

/** @type {{ label: string, symbol: string, offered: () => boolean, action: () => unknown }[]} And its own tools. */
export const extras = [];
