package screen

import (
	"errors"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// SolveSamples draws the answer about a made-up position, its nudge, and a refusal.
func SolveSamples(words locale.Words) ([]discord.Message, error) {
	position, err := read.Text("11./...")
	if err != nil {
		return nil, err
	}
	position.Cut = solver.Bottom
	proof, err := position.ProveSafe()
	if err != nil {
		return nil, err
	}
	solved := Solved{Solution: play.Solution{Position: position, Proof: &proof}, Words: words}
	answer, answerErr := solved.Answer(0)
	nudge, nudgeErr := solved.Nudge()
	return []discord.Message{answer, nudge, NoHelp(words, play.Contest{Own: true, HintFor: 1})}, errors.Join(answerErr, nudgeErr)
}
