package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"
)

// spoiler posts a board that everyone plays in their own client. Nothing is stored.
func (b *Bot) spoiler(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	spec, custom, err := specFromOptions(r, engine.Beginner.Spec())
	if err != nil {
		return reply{}, err
	}
	if !render.FitsSpoiler(spec.Size) {
		return reply{}, refusal{key: "refuse.spoiler-size"}
	}
	settings := match.Settings{Mode: match.Solo, Level: engine.Beginner, Spec: spec, Board: match.NoGuess}
	if custom {
		settings.Level = engine.Custom
	}
	// An opening can clear a sparse board by itself, and leave nothing to play.
	const tries = 20
	for try := 1; ; try++ {
		opening := b.dealer.anyCell(spec.Size)
		layout, kind := b.dealer.forMatch(r.ctx)(settings, opening)
		opened, cleared, err := openingOf(layout, opening)
		if err != nil {
			return reply{}, err
		}
		if !cleared || kind != match.NoGuess || try == tries {
			return post(screen.Spoiler(r.words, layout, opened, kind))
		}
	}
}

func openingOf(layout engine.Layout, first engine.Cell) (opened engine.View, cleared bool, err error) {
	game, err := engine.NewGame(layout.Spec(), engine.Standard)
	if err == nil {
		err = game.Lay(layout)
	}
	if err == nil {
		_, err = game.Play(engine.Move{Action: engine.Open, Cell: first})
	}
	if err != nil {
		return engine.View{}, false, err
	}
	return game.View(), game.Status() == engine.Won, nil
}
