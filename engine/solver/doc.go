// Package solver reasons about Minesweeper positions: exact odds, the best
// guess, hints with their reasons and patterns, and boards that need no guess.
//
// It sees only an [engine.View]. Flags are not trusted, so a flagged cell is
// just a covered one; a mine or a wrong flag that the view discloses is a fact.
// Work is bounded, and a position beyond the bound gives [ErrTooHard], never
// an estimate.
//
// The package does no I/O and reads no clock or global randomness. Every
// function is safe for concurrent use. docs/solver.md explains the algorithms.
package solver
