// Package engine holds the rules of Minesweeper, the names of cells, and the
// text forms of moves and positions.
//
// It does no I/O and reads no clock or global randomness. A [Game] knows where
// the mines are; a [View] holds only what a player can see, and is all that
// drawing and solving ever get.
package engine
