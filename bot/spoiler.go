package bot

import (
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
)

// spoiler posts a board that everyone plays in their own client. Nothing is stored.
func (b *Bot) spoiler(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	spec, custom, err := specFromOptions(r, engine.Beginner.Spec())
	if err != nil {
		return reply{}, err
	}
	if widest := widestSpoiler(); spec.Columns > widest {
		return reply{}, refusal{"refuse.spoiler-width", locale.Args{"Most": strconv.Itoa(widest)}}
	} else if !render.FitsSpoiler(spec.Size) {
		return reply{}, refusal{key: "refuse.spoiler-size"}
	}
	level := engine.Beginner
	if custom {
		level = engine.Custom
	}
	board, err := b.games.SpoilerBoard(r.ctx, level, spec)
	if err != nil {
		return reply{}, err
	}
	return post(screen.Spoiler(r.words, board))
}

func widestSpoiler() (columns int) {
	for columns = engine.MaxColumns; !render.FitsSpoiler(engine.Size{Columns: columns, Rows: engine.MinSide}); {
		columns--
	}
	return columns
}
