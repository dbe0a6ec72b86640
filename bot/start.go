package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func (b *Bot) start(r *request, o play.Order) (reply, error) {
	if o.Settings.Mode.Rules().Shared() {
		if o.Private != nil && *o.Private {
			return reply{}, refusal{key: "refuse.private-coop"}
		}
		if err := r.needOthers(); err != nil {
			return reply{}, err
		}
	}
	r.answer.ExpectPublic(!b.games.StartsInPrivate(r.who, o))
	turn, err := b.games.Start(r.who, o)
	if err != nil {
		return reply{}, err
	}
	var notes []string
	if turn.Private && o.Private != nil && !*o.Private {
		notes = append(notes, r.words.Say("setup.kept-private"))
	}
	return b.show(r, turn, showing{notes: notes})
}

func (b *Bot) startFromOptions(r *request) (reply, error) {
	p, err := b.games.Preferences(r.player())
	if err != nil {
		return reply{}, err
	}
	o := play.Order{
		Settings: match.Settings{
			Level: cmp.Or(option[engine.Level](r, "level"), p.Level), Board: option[match.Board](r, "board"),
			Narrow: option[string](r, "cascade") == "narrow",
		},
		Display: option[storage.Display](r, "display"), Controls: option[storage.Controls](r, "controls"),
	}
	if !slices.Contains(engine.Levels(), o.Settings.Level) {
		return reply{}, errUnknownControl
	}
	if option[bool](r, "coop") {
		o.Settings.Mode = match.Coop
	}
	spec, custom, err := specFromOptions(r, o.Settings.Level.Spec())
	if err != nil {
		return reply{}, err
	}
	if custom {
		o.Settings.Level, o.Settings.Spec = engine.Custom, spec
	}
	if private, given := discord.Option[bool](r.interaction.Data, "private"); given {
		o.Private = &private
	}
	return b.start(r, o)
}

// specFromOptions takes what the options leave out from base, and mines at its density.
func specFromOptions(r *request, base engine.Spec) (spec engine.Spec, custom bool, err error) {
	read := func(name string, value *int) {
		if given, ok := discord.Option[int](r.interaction.Data, name); ok {
			*value, custom = given, true
		}
	}
	size := base.Size
	read("columns", &size.Columns)
	read("rows", &size.Rows)
	if (engine.Spec{Size: size, Mines: 1}).Validate() != nil {
		return spec, custom, refusal{"refuse.size", locale.Args{
			"Least": strconv.Itoa(engine.MinSide), "MostColumns": strconv.Itoa(engine.MaxColumns), "MostRows": strconv.Itoa(engine.MaxRows),
		}}
	}
	spec = base.Resized(size)
	if read("mines", &spec.Mines); spec.Validate() != nil {
		return spec, custom, refusal{"refuse.mines", locale.Args{
			"Asked": strconv.Itoa(spec.Mines), "Size": fmt.Sprintf("%d×%d", size.Columns, size.Rows), "Most": strconv.Itoa(size.Cells() - 1),
		}}
	}
	return spec, custom, nil
}

func (b *Bot) startLevel(r *request) (reply, error) {
	o := play.Order{After: r.pressedGame()}
	switch pick := r.pick(); {
	case pick == string(match.Puzzle), pick == string(match.DailyPuzzle):
		return b.puzzle(r)
	case pick == string(match.Think):
		o.Settings.Board = match.Think
	case slices.Contains(engine.Levels(), engine.Level(pick)):
		o.Settings.Level = engine.Level(pick)
	default:
		return reply{}, errUnknownControl
	}
	return b.start(r, o)
}

// pressedGame is the game that the pressed message shows, or zero.
func (r *request) pressedGame() uint64 {
	controls, _ := r.pressed().Controls() // a message that cannot be read has no controls
	for _, control := range controls {
		if path, _ := screen.ParsePath(control.CustomID); path.Game != 0 {
			return path.Game
		}
	}
	return 0
}

// needOthersForNext is needOthers for a game that follows the pressed one, if that had other players.
func (b *Bot) needOthersForNext(r *request) error {
	// Only Rematch follows a duel with another. The start itself reports a game that cannot be read.
	if earlier, err := b.games.Game(r.path.Game); err == nil && earlier.HasOthers() && (earlier.Rules.ToOrder || r.path.Verb == screen.Rematch) {
		return r.needOthers()
	}
	return nil
}

func (b *Bot) again(r *request) (reply, error) {
	if err := b.needOthersForNext(r); err != nil {
		return reply{}, err
	}
	return b.showResult(r, showing{anew: true})(b.games.Again(r.who, r.path.Game))
}

// harder also greys out the button that was pressed.
func (b *Bot) harder(r *request) (reply, error) {
	if err := b.needOthersForNext(r); err != nil {
		return reply{}, err
	}
	turn, err := b.games.Harder(r.who, r.path.Game)
	if err != nil {
		return b.showRefusal(r, err)
	}
	out, err := b.show(r, turn, showing{})
	if won, gone := b.games.Game(r.path.Game); err == nil && gone == nil {
		if spent, err := b.show(r, play.Turn{Snapshot: won}, showing{}); err == nil && spent.inPlace {
			out.before = new(spent.forDelivery())
		}
	}
	return out, err
}
