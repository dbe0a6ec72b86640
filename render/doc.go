// Package render draws what a player can see of a board: as a PNG, an animated
// GIF or emoji. It also draws a player's statistics as a card.
//
// Images carry only digits, cell names and icons, so they serve every language.
// Every function is safe for concurrent use, and the package's caches are bounded.
package render
