// The server enforces roles. The page only leaves out what it would refuse.

import { state } from "./state.js";

const ROLES = ["stranger", "pupil", "family", "owner"];

/** @param {Referee.State["role"]} needed */
export const may = (needed) => ROLES.indexOf(state.role) >= ROLES.indexOf(needed);
