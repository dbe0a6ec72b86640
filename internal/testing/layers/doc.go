// Package layers has only tests. They keep the imports pointing one way, and
// hidden mines out of the code that draws.
package layers
