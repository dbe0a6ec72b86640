package play

import (
	"cmp"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Order is what a player asks of a new game. Their preferences fill in what is zero.
type Order struct {
	Settings match.Settings
	Display  storage.Display
	Controls storage.Controls
	// Private, if set, comes before what the player has saved.
	Private *bool
	// After is the game from whose board this one is asked for, or zero. A private one passes that on.
	After uint64
}

// Start makes a game of a repeatable mode, which is solo unless the order says otherwise.
func (s *Service) Start(r Request, o Order) (Turn, error) {
	game, err := s.ordered(r, o)
	if err != nil {
		return Turn{}, err
	}
	return s.begin(r, game)
}

func (s *Service) ordered(r Request, o Order) (*storage.Game, error) {
	p, err := s.Preferences(r.Player)
	if err != nil {
		return nil, err
	}
	settings := o.Settings
	settings.Mode, settings.Level, settings.Board = cmp.Or(settings.Mode, match.Solo), cmp.Or(settings.Level, p.Level), cmp.Or(settings.Board, p.Board)
	settings.Spec, settings.SpareLives = cmp.Or(settings.Spec, settings.Level.Spec()), settings.Mode.Rules().SpareLives
	m, err := match.New(settings, r.Player, r.At)
	if err != nil {
		return nil, errors.Join(ErrInvalid, err)
	}
	return s.newGame(r, m, o)
}

// newGame wraps a match for storage, in the place where it was asked for. It
// takes only the look and the privacy from the order.
func (s *Service) newGame(r Request, m *match.Match, o Order) (*storage.Game, error) {
	p, err := s.Preferences(r.Player)
	if err != nil {
		return nil, err
	}
	seenBy, err := s.audienceOf(r, m.Rules(), o)
	if err != nil {
		return nil, err
	}
	career, err := s.store.Career(r.Player)
	rules, size := m.Rules(), m.Settings().Spec.Size
	game := &storage.Game{
		ID: r.ID, Match: m, Guild: r.Guild, Channel: r.Channel, Recent: []uint64{r.ID},
		Private: seenBy.private, Announced: seenBy.announced,
		Defaults:    storage.Preferences{Level: p.Level, Board: p.Board, Display: p.Display, Controls: p.Controls},
		ForNewcomer: err == nil && !hasFinishedABoard(career) && !rules.Shared() && !rules.Judged(),
		Look:        storage.Look{Display: o.Display, Controls: o.Controls, Zoom: !p.Whole},
	}
	if !rules.NoFlags && !rules.Judged() { // a player's usual look is chosen for ordinary games
		game.Look.Display, game.Look.Controls = cmp.Or(o.Display, p.Display), cmp.Or(o.Controls, p.Controls)
	}
	// The view starts on the middle of the board, or on an opening that is already made.
	focus := engine.Cell{Column: (size.Columns - 1) / 2, Row: (size.Rows - 1) / 2}
	if rules.Preset {
		focus = m.Record().Opening
	}
	const halfWindow = 2
	game.Look.Zoomed = focus
	lookAtLead(game)
	focus = game.Look.Zoomed
	game.Look.Window = engine.Cell{Column: focus.Column - halfWindow, Row: focus.Row - halfWindow}
	return game, nil
}

// hasFinishedABoard leaves out puzzles, which teach neither flags nor the controls.
func hasFinishedABoard(career match.Career) bool {
	return slices.ContainsFunc(career.Tallies, func(t match.Tally) bool { return !t.Mode.Rules().Judged() })
}

func (s *Service) beginMatch(r Request, m *match.Match, o Order) (Turn, error) {
	game, err := s.newGame(r, m, o)
	if err != nil {
		return Turn{}, err
	}
	return s.begin(r, game)
}

// begin saves a new game.
func (s *Service) begin(r Request, game *storage.Game) (Turn, error) {
	turn := Turn{Started: true, StartedClock: game.Match.Rules().Preset}
	err := s.save(r, &turn, game)
	if errors.Is(err, storage.ErrConflict) {
		return Turn{}, ErrRepeated
	} else if err != nil {
		return Turn{}, err
	}
	return turn, nil
}

// Again starts a game like another, for whoever asks, and leaves that one as it
// is. A shared game is followed by one game at a time, however many ask. If the
// game is gone, or of a mode that does not repeat, the player gets their usual one.
func (s *Service) Again(r Request, id uint64) (Turn, error) {
	earlier, err := s.load(id)
	switch {
	case errors.Is(err, ErrGone), errors.Is(err, ErrDamaged), err == nil && !earlier.Match.Rules().ToOrder:
		return s.Start(r, Order{After: id})
	case err != nil:
		return Turn{}, err
	}
	o, err := s.orderLike(r, earlier, earlier.Match.Again())
	if err != nil {
		return Turn{}, err
	}
	if !earlier.Match.Rules().Shared() {
		return s.Start(r, o)
	}
	return s.followUp(r, id, func(g *storage.Game) *uint64 { return &g.Rerun }, s.ShowAnew, func(*edit) (*storage.Game, error) {
		return s.ordered(r, o)
	})
}

// orderLike keeps the look of the player's earlier game, except where they have
// changed a preference since. A game that they leave unfinished follows a
// changed level too.
func (s *Service) orderLike(r Request, earlier *storage.Game, settings match.Settings) (Order, error) {
	o := Order{Settings: settings, After: earlier.ID}
	if earlier.Match.Players()[0] != r.Player {
		return o, nil
	}
	now, err := s.Preferences(r.Player)
	then := cmp.Or(earlier.Defaults, now) // format 1 did not keep them
	if now.Display == then.Display {
		o.Display = earlier.Look.Display
	}
	if now.Controls == then.Controls {
		o.Controls = earlier.Look.Controls
	}
	if now.Board != then.Board && settings.Rung == 0 {
		o.Settings.Board = now.Board
	}
	if now.Level != then.Level && !earlier.Match.Over() {
		o.Settings.Level, o.Settings.Spec = now.Level, now.Level.Spec()
	}
	return o, err
}

// followUp makes the game that follows a shared one, and notes it in link. While
// an earlier follower is not over, the player joins that instead.
func (s *Service) followUp(r Request, id uint64, link func(*storage.Game) *uint64,
	join func(Request, uint64) (Turn, error), create func(*edit) (*storage.Game, error),
) (Turn, error) {
	var standing uint64
	turn, err := s.changeOwn(r, id, func(e *edit) (err error) {
		if follower := *link(e.game); s.unfinishedState(follower) != "" {
			standing, e.readOnly = follower, true
			return nil
		}
		*link(e.game) = r.ID
		e.sequel, err = create(e)
		return err
	})
	if err == nil && standing != 0 {
		return join(r, standing)
	}
	return turn, err
}

// Harder starts the one attempt at a larger board that a win grants. A
// teammate who asks while that is running joins it.
func (s *Service) Harder(r Request, id uint64) (Turn, error) {
	var running uint64
	turn, err := s.changeOwn(r, id, func(e *edit) error {
		settings, err := e.match.Harder()
		switch {
		case err != nil:
			return err
		case e.match.Rules().Shared() && s.unfinishedState(e.game.Sequel) != "":
			running, e.readOnly = e.game.Sequel, true
			return nil
		case e.game.Sequel != 0:
			return ErrHarderUsed
		}
		o, err := s.orderLike(r, e.game, settings)
		if err != nil {
			return err
		}
		e.game.Sequel = r.ID
		e.sequel, err = s.ordered(r, o)
		return err
	})
	if err == nil && running != 0 {
		return s.ShowAnew(r, running)
	}
	return turn, err
}
