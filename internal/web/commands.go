package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

type commandFunc func(s *session, ctx context.Context, a arrival) (*update, error)

// commandsByName is all that a sign-in allows besides taps.
var commandsByName = map[string]commandFunc{
	"start": (*session).start, "daily": (*session).daily, "puzzle": (*session).puzzle, "daily-puzzle": (*session).dailyPuzzle,
	"proof": onGame((*session).hint), "patterns": (*session).collection, "drill": (*session).drill,
	"again": onGame((*session).again), "restart": onGame((*session).restart), "harder": onGame((*session).harder), "rematch": onGame((*session).rematch),
	"hint": onGame((*session).hint), "odds": onGame((*session).odds), "undo": onGame((*session).undo), "why": onGame((*session).review), "review": onGame((*session).review), "past-odds": onGame((*session).pastOdds),
	"try": onGame((*session).retry), "back": onGame((*session).back), "practise": onGame((*session).practise),
	"resign": onGame((*session).resign), "accept": onGame((*session).accept), "claim": onGame((*session).claim),
}

func (s *session) command(ctx context.Context, a arrival) *update {
	if !s.players.allow(s.pass.Player, commands, s.limits.commands, s.limits.now()) {
		return &update{Done: true, Note: passing(s.words.Say("web.slow-down"))}
	}
	u, err := commandsByName[a.Do](s, ctx, a)
	if errors.Is(err, play.ErrConfirm) {
		return &update{Done: true, Question: s.question(a.message)}
	}
	if full, isFull := errors.AsType[*play.TooManyGames](err); isFull {
		return &update{Done: true, Question: s.whichToGiveUp(a.message, full.Choices)}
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
	var text, yes string
	switch m.Do {
	case "hint":
		text, yes = w.Say("pane.hint"), w.Say("button.hint-yes")
	case "odds":
		text, yes = w.Say("pane.odds"), w.Say("button.odds-yes")
	case "undo":
		text, yes = w.Say("pane.undo"), w.Say("button.undo-yes")
	case "restart":
		text, yes = w.Say("web.restart-question"), w.Say("web.restart")
	case "daily":
		text, yes = w.Say("web.earlier-daily"), w.Say("button.daily")
	default:
		text, yes = s.narrator().ResignQuestion(), w.Say("button.resign-yes")
	}
	m.Confirmed = true
	return &question{text, []answer{{yes, m}}}
}

func (s *session) whichToGiveUp(m message, games []play.Snapshot) *question {
	q := &question{Text: narrate.WhichToGiveUp(s.words)}
	for _, game := range games {
		m.GiveUp = game.ID
		q.Answers = append(q.Answers, answer{narrate.Phrases(narrate.Narrator{Words: s.words, Game: game}.Label()), m})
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

// sequel is a request for the game that follows this one. A shared game's stays in its channel.
func (s *session) sequel(a arrival) play.Request {
	r := s.request(a.at)
	r.GiveUp = a.GiveUp
	if s.game.Rules.Shared() {
		r.Guild, r.Channel = s.game.Guild, s.game.Channel
	}
	return r
}

func (s *session) start(_ context.Context, a arrival) (*update, error) {
	if !slices.Contains(engine.Levels(), a.Level) {
		return nil, play.ErrInvalid
	}
	order := play.Order{After: s.game.ID}
	order.Settings.Level, order.Settings.Board = a.Level, a.Board
	r := s.request(a.at)
	r.GiveUp = a.GiveUp
	return s.shown(s.games.Start(r, order))
}

func (s *session) daily(ctx context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Daily(ctx, s.request(a.at), a.Confirmed))
}

// puzzle follows a drill with another, unless it was picked from the menu, which names no game.
func (s *session) puzzle(ctx context.Context, a arrival) (*update, error) {
	if a.Pattern = s.game.Solving.Pattern; a.Pattern != "" && a.Game == s.game.ID {
		return s.drill(ctx, a)
	}
	return s.shown(s.games.Puzzle(ctx, s.request(a.at)))
}

func (s *session) drill(ctx context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Drill(ctx, s.request(a.at), a.Pattern))
}

func (s *session) drillOffer(pattern solver.Pattern) answer {
	return answer{narrate.Practise(s.words, pattern), message{Do: "drill", Pattern: pattern}}
}

func (s *session) collection(context.Context, arrival) (*update, error) {
	career, err := s.games.Career(s.pass.Player)
	text := strings.Join(texts(narrate.Collection(s.words, career.Patterns)), "\n")
	return &update{Question: &question{text, []answer{s.drillOffer(career.Patterns.Weakest())}}}, err
}

func (s *session) dailyPuzzle(ctx context.Context, a arrival) (*update, error) {
	return s.shown(s.games.DailyPuzzle(ctx, s.request(a.at)))
}

func (s *session) again(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Again(s.sequel(a), a.Game))
}

func (s *session) restart(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Restart(s.sequel(a), a.Game, a.Confirmed))
}

func (s *session) harder(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Harder(s.sequel(a), a.Game))
}

func (s *session) rematch(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Rematch(s.sequel(a), a.Game))
}

func (s *session) accept(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Accept(s.request(a.at), a.Game))
}

func (s *session) claim(_ context.Context, a arrival) (*update, error) {
	return s.shown(s.games.Claim(s.request(a.at), a.Game))
}

func (s *session) undo(_ context.Context, a arrival) (*update, error) {
	r := s.request(a.at)
	r.GiveUp = a.GiveUp
	return s.shown(s.games.Undo(r, a.Game, a.Confirmed))
}

// resign always asks first, as the button in chat does.
func (s *session) resign(_ context.Context, a arrival) (*update, error) {
	if !a.Confirmed {
		return nil, play.ErrConfirm
	}
	return s.shown(s.games.Resign(s.request(a.at), a.Game, true))
}

func (s *session) hint(_ context.Context, a arrival) (*update, error) {
	turn, err := s.games.Hint(s.request(a.at), a.Game, a.Confirmed)
	if err != nil {
		return nil, err
	}
	u := s.show(turn.Snapshot)
	u.Note = stepNote(narrate.Hint(s.words, turn.View, *turn.Hint), turn.View, *turn.Hint, narrate.HintArea(turn.View.Size, *turn.Hint))
	return u, nil
}

func (s *session) odds(_ context.Context, a arrival) (*update, error) {
	turn, err := s.games.Odds(s.request(a.at), a.Game, a.Confirmed)
	if err != nil {
		return nil, err
	}
	u := s.show(turn.Snapshot)
	u.Note = &note{Lines: []string{s.words.Say("hint.odds")}, Odds: thousandths(turn.Odds)}
	return u, nil
}

// onGame drops a command that was meant for a game which the page has since left.
func onGame(do commandFunc) commandFunc {
	return func(s *session, ctx context.Context, a arrival) (*update, error) {
		if a.Game == 0 || a.Game != s.game.ID {
			return &update{}, nil
		}
		return do(s, ctx, a)
	}
}
