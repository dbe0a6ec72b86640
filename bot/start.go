package bot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// order is what a player asks of a new game. Their preferences fill in the rest.
type order struct {
	settings match.Settings
	look     storage.Look
	private  bool
}

// newGame wraps a match for storage, in the place where it was asked for.
func newGame(r *request, m *match.Match, look storage.Look, private bool) *storage.Game {
	return &storage.Game{
		ID: uint64(r.id), Match: m, Guild: r.guild, Channel: r.actor.Channel, Private: private, Look: screen.Fit(look, m.Settings()),
	}
}

// begin saves a new game and shows it. asked is the look that the player spelt out.
func (b *Bot) begin(r *request, game *storage.Game, asked storage.Look) (reply, error) {
	t, err := b.seat(r, game)
	if err != nil {
		return reply{}, err
	}
	t.noteOverruled(asked)
	if err := b.save(r, t, game); errors.Is(err, storage.ErrConflict) {
		return reply{}, errRepeated
	} else if err != nil {
		return reply{}, err
	}
	return b.draw(r, t, reply{})
}

func (b *Bot) preferences(r *request) (storage.Preferences, error) {
	profile, err := b.store.Profile(r.player())
	if err != nil {
		return storage.Preferences{}, fmt.Errorf("load a profile: %w", err)
	}
	p := profile.Preferences
	p.Level, p.Board = cmp.Or(p.Level, engine.Beginner), cmp.Or(p.Board, match.NoGuess)
	return p, nil
}

func preferredLook(asked storage.Look, p storage.Preferences) storage.Look {
	return storage.Look{Display: cmp.Or(asked.Display, p.Display), Controls: cmp.Or(asked.Controls, p.Controls), Zoom: asked.Zoom || p.Zoom}
}

func (b *Bot) start(r *request, o order) (reply, error) {
	p, err := b.preferences(r)
	if err != nil {
		return reply{}, err
	}
	s := o.settings
	s.Mode, s.Level, s.Board = cmp.Or(s.Mode, match.Solo), cmp.Or(s.Level, p.Level), cmp.Or(s.Board, p.Board)
	s.Spec = cmp.Or(s.Spec, s.Level.Spec())
	if s.Mode == match.Coop {
		if err := r.needOthers(); err != nil {
			return reply{}, err
		}
	}
	m, err := match.New(s, r.player(), r.at())
	if err != nil {
		return reply{}, errors.Join(errUnknownControl, err)
	}
	return b.begin(r, newGame(r, m, preferredLook(o.look, p), o.private), o.look)
}

func (b *Bot) startFromOptions(r *request) (reply, error) {
	p, err := b.preferences(r)
	if err != nil {
		return reply{}, err
	}
	o := order{
		settings: match.Settings{
			Level: cmp.Or(option[engine.Level](r, "level"), p.Level), Board: option[match.Board](r, "board"),
			Narrow: option[string](r, "cascade") == "narrow",
		},
		look:    storage.Look{Display: option[storage.Display](r, "display"), Controls: option[storage.Controls](r, "controls")},
		private: option[bool](r, "private"),
	}
	if !slices.Contains(engine.Levels(), o.settings.Level) {
		return reply{}, errUnknownControl
	}
	if option[bool](r, "coop") {
		if o.settings.Mode = match.Coop; o.private {
			return reply{}, refusal{key: "refuse.private-coop"}
		}
	}
	spec, custom, err := specFromOptions(r, o.settings.Level.Spec())
	if err != nil {
		return reply{}, err
	}
	if custom {
		o.settings.Level, o.settings.Spec = engine.Custom, spec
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
	level := engine.Level(r.pick())
	if !slices.Contains(engine.Levels(), level) {
		return reply{}, errUnknownControl
	}
	return b.start(r, order{settings: match.Settings{Level: level}, private: r.pressedPrivately()})
}

// again starts a game like the pressed one, for whoever pressed. It leaves that game as it is.
func (b *Bot) again(r *request) (reply, error) {
	o := order{private: r.pressedPrivately()}
	game, err := b.store.Game(r.path.Game)
	switch {
	case errors.Is(err, storage.ErrNotFound), errors.Is(err, storage.ErrDamaged):
	case err != nil:
		return reply{}, fmt.Errorf("load game %d: %w", r.path.Game, err)
	case game.Match.HasAids():
		o.settings = game.Match.Again()
		if game.Match.Admits(r.player()) {
			o.look = game.Look
		}
		if o.settings.Mode == match.Coop {
			o.private = false
		}
	}
	return b.start(r, o)
}

func (b *Bot) harder(r *request) (reply, error) {
	return b.onOwnGame(r, func(t *table) error {
		settings, err := t.match.Harder()
		if err != nil {
			return err
		}
		if t.Game.Sequel != 0 {
			return refusal{key: "refuse.harder-used"}
		}
		m, err := match.New(settings, r.player(), r.at())
		if err != nil {
			return err
		}
		look := t.Game.Look
		if screen.Fit(look, settings).Display == storage.Image && look.Display != storage.Image {
			look.Controls = t.Preferences.Controls // the board has outgrown emoji
		}
		t.sequel = newGame(r, m, look, isPrivate(r, t.Game))
		return nil
	})
}
