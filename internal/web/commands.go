package web

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/internal/play"
)

type commandFunc func(s *session, ctx context.Context, a arrival) (*update, error)

// commandsByName is all that a sign-in allows besides taps.
var commandsByName = map[string]commandFunc{
	"start": (*session).start, "daily": (*session).daily,
	"again": onGame((*session).again), "harder": onGame((*session).harder), "rematch": onGame((*session).rematch),
	"hint": onGame((*session).hint), "odds": onGame((*session).odds), "undo": onGame((*session).undo), "why": onGame((*session).why),
	"resign": onGame((*session).resign), "accept": onGame((*session).accept), "claim": onGame((*session).claim),
}

// onGame drops a command that was meant for a game which the page has since left.
func onGame(do func(*session, arrival) (*update, error)) commandFunc {
	return func(s *session, _ context.Context, a arrival) (*update, error) {
		if a.Game == 0 || a.Game != s.game.ID {
			return &update{}, nil
		}
		return do(s, a)
	}
}

func (s *session) command(ctx context.Context, a arrival) *update {
	if !s.players.allow(s.pass.Player, commands, s.limits.commands, s.limits.now()) {
		return &update{Done: true, Note: passing(s.words.Say("web.slow-down"))}
	}
	u, err := commandsByName[a.Do](s, ctx, a)
	if errors.Is(err, play.ErrConfirm) {
		return &update{Done: true, Question: s.question(a.message)}
	}
	if err != nil {
		why, refused := s.refusal(err, a.at)
		if !refused {
			s.log.Error("a tap board's command failed", "command", a.Do, "game", s.game.ID, "error", err)
		}
		u = &update{Note: why}
	}
	u.Done = true
	return u
}

func (s *session) question(m message) *question {
	w := s.words
	q := &question{Command: message{Do: m.Do, Game: m.Game, Confirmed: true}}
	switch m.Do {
	case "hint":
		q.Text, q.Yes = w.Say("pane.hint"), w.Say("button.hint-yes")
	case "odds":
		q.Text, q.Yes = w.Say("pane.odds"), w.Say("button.odds-yes")
	case "undo":
		q.Text, q.Yes = w.Say("pane.undo"), w.Say("button.undo-yes")
	case "daily":
		q.Text, q.Yes = w.Say("web.earlier-daily"), w.Say("button.daily")
	default:
		q.Text, q.Yes = s.narrator().ResignQuestion(), w.Say("button.resign-yes")
	}
	return q
}

// shown is the answer to a command that only changes the game.
func (s *session) shown(turn play.Turn, err error) (*update, error) {
	if err != nil {
		return nil, err
	}
	u := s.show(turn.Snapshot)
	u.Note = s.remarks(turn)
	return u, nil
}

// private carries a player's choice of privacy on to their next game.
func (s *session) private() bool { return s.game.Private && s.game.Rules.Watchable }

// sequel is a request for the game that follows this one. A shared game's stays in its channel.
func (s *session) sequel(at time.Time) play.Request {
	r := s.placed(at)
	if s.game.Rules.Shared {
		r.Guild, r.Channel = s.game.Guild, s.game.Channel
	}
	return r
}

func (s *session) start(_ context.Context, a arrival) (*update, error) {
	if !slices.Contains(engine.Levels(), a.Level) {
		return nil, play.ErrInvalid
	}
	order := play.Order{Private: s.private(), Announced: s.games.AnnouncesAfter(s.placed(a.at), s.game)}
	order.Settings.Level = a.Level
	return s.shown(s.games.Start(s.placed(a.at), order))
}

func (s *session) daily(ctx context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Daily(ctx, s.placed(a.at), a.Confirmed))
}

func (s *session) again(a arrival) (*update, error) {
	return s.shown(s.games.Again(s.sequel(a.at), a.Game, s.private()))
}

func (s *session) harder(a arrival) (*update, error) {
	return s.shown(s.games.Harder(s.sequel(a.at), a.Game, s.private()))
}

func (s *session) rematch(a arrival) (*update, error) {
	return s.shown(s.games.Rematch(s.sequel(a.at), a.Game))
}

func (s *session) accept(a arrival) (*update, error) {
	return s.shown(s.games.Accept(s.request(a.at), a.Game))
}

func (s *session) claim(a arrival) (*update, error) {
	return s.shown(s.games.Claim(s.request(a.at), a.Game))
}

func (s *session) undo(a arrival) (*update, error) {
	return s.shown(s.games.Undo(s.request(a.at), a.Game, a.Confirmed))
}

// resign always asks first, as the button in chat does.
func (s *session) resign(a arrival) (*update, error) {
	if !a.Confirmed {
		return nil, play.ErrConfirm
	}
	return s.shown(s.games.Resign(s.request(a.at), a.Game, true))
}

func (s *session) hint(a arrival) (*update, error) {
	turn, err := s.games.Hint(s.request(a.at), a.Game, a.Confirmed)
	if err != nil {
		return nil, err
	}
	u := s.show(turn.Snapshot)
	u.Note = stepNote(narrate.Hint(s.words, turn.View, *turn.Hint), turn.View, *turn.Hint)
	return u, nil
}

func (s *session) odds(a arrival) (*update, error) {
	turn, err := s.games.Odds(s.request(a.at), a.Game, a.Confirmed)
	if err != nil {
		return nil, err
	}
	u := s.show(turn.Snapshot)
	u.Note = &note{Lines: []string{s.words.Say("hint.odds")}, Odds: thousandths(turn.Odds)}
	return u, nil
}

func (s *session) why(a arrival) (*update, error) {
	why, err := s.games.Why(s.request(a.at), a.Game)
	if err != nil {
		return nil, err
	}
	return &update{Note: stepNote(narrate.Why(s.words, why), why.Before, why.Proof)}, nil
}
