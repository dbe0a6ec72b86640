package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// session is one page that has signed in. Only its own goroutine touches more than its channels.
type session struct {
	*Server
	sock socket
	signIn
	words locale.Words

	// game is the one on the page, as last sent. Its ID is zero for none.
	game         play.Snapshot
	changes      <-chan play.Snapshot
	stopWatching func()

	// standings is what the page last heard of its race, and raceDue is nil unless it will hear more.
	standings string
	raceDue   <-chan time.Time

	// instance is empty, and summons nil, outside an Activity.
	instance  string
	summons   chan expectation
	displaced chan struct{}
}

func newSession(server *Server, sock socket, in signIn, inActivity bool, instance string) *session {
	s := &session{Server: server, sock: sock, signIn: in, stopWatching: func() {}, displaced: make(chan struct{})}
	if inActivity {
		s.instance, s.summons = instance, make(chan expectation, 1)
	}
	return s
}

// run serves the page, and gives the reason to stop.
func (s *session) run(ctx context.Context) error {
	leave, err := s.sessions.join(s, s.limits)
	if err != nil {
		return err
	}
	defer leave()
	defer func() { s.stopWatching() }()
	u, err := s.welcome(ctx)
	for err == nil {
		if u != nil {
			if err := s.sock.send(*u); err != nil {
				return err
			}
		}
		u, err = s.next(ctx)
	}
	return err
}

// next waits for something to happen, and gives what to tell the page, if anything.
func (s *session) next(ctx context.Context) (*update, error) {
	select {
	case a, open := <-s.sock.arrivals:
		if !open {
			return nil, away
		}
		return s.answer(ctx, a)
	case changed := <-s.changes:
		return s.follow(changed)
	case <-s.raceDue:
		return s.followRace(), nil
	case e := <-s.summons:
		s.pass.Game, s.pass.Guild, s.pass.Channel = e.game, e.press.Guild, e.press.Channel
		s.invited = true
		return s.openPassOrReview(ctx)
	case <-s.displaced:
		return nil, tooManyPages
	case <-ctx.Done():
		return nil, away
	}
}

var kindDetails = map[match.Board]string{
	match.NoGuess: "web.about-no-guess", match.Hard: "web.about-hard", match.Think: "think.about", match.Classic: "web.about-classic",
}

func (s *session) welcome(ctx context.Context) (*update, error) {
	profile, err := s.games.Profile(s.pass.Player)
	if err != nil {
		return nil, err
	}
	s.words = locale.For(profile.Locale)
	w := &welcome{Language: s.words.Code, Theme: profile.Preferences.Theme, AccessToken: s.accessToken}
	s.accessToken = ""
	w.Name = cmp.Or(locale.Line(profile.Name, longestName), s.words.Say("player.anonymous"))
	for _, level := range engine.Levels() {
		w.Levels = append(w.Levels, levelChoice{level, narrate.Level(s.words, level), narrate.Spec(s.words, level.Spec())})
	}
	for _, kind := range match.Boards() {
		chosen := kind == cmp.Or(profile.Preferences.Board, match.NoGuess)
		w.Kinds = append(w.Kinds, kindChoice{kind, narrate.Kind(s.words, kind), s.words.Say(kindDetails[kind]), chosen})
	}
	u, err := s.openPassOrReview(ctx)
	if err != nil {
		return nil, err
	}
	u.Welcome = w
	return u, s.games.TellDamage(s.pass.Player, func(lost storage.Damage) error {
		u.Note = &note{Lines: strings.Split(narrate.Damage(s.words, lost), "\n")}
		return nil
	})
}

// openPass shows the game that the pass names, or else the player's latest.
func (s *session) openPass() (*update, error) {
	id, now := s.pass.Game, s.games.Now()
	if id == 0 {
		running, err := s.games.Games(s.request(now))
		if err != nil {
			return nil, err
		}
		// A lesson's words are about the controls in chat.
		running = slices.DeleteFunc(running, func(game play.Snapshot) bool { return game.Rules.Family == match.LessonFamily })
		if len(running) == 0 {
			return s.turnTo(play.Snapshot{}), nil
		}
		id = running[0].ID
	}
	turn, err := s.games.ShowInPlace(s.request(now), id)
	if errors.Is(err, play.ErrGone) || errors.Is(err, play.ErrDamaged) || errors.Is(err, match.ErrNotYours) {
		u := s.turnTo(play.Snapshot{})
		u.Note, _ = s.refusal(err, now)
		return u, nil
	} else if err != nil {
		return nil, err
	}
	return s.turnTo(turn.Snapshot), nil
}

// turnTo puts another game on the page, or for the zero Snapshot none, with the pass that leads back to it.
func (s *session) turnTo(game play.Snapshot) *update {
	s.stopWatching()
	s.game, s.pass.Game, s.changes, s.stopWatching = game, game.ID, nil, func() {}
	s.standings, s.raceDue = "", nil
	if game.Rules.Raced {
		s.raceDue = time.After(0)
	}
	if s.instance != "" && game.Rules.Shared() {
		s.instances.Update(s.instance, func(shared *uint64) { *shared = game.ID })
	}
	if game.ID == 0 {
		return &update{Pass: s.pass.sign(s.key), NoGame: true}
	}
	s.changes, s.stopWatching = s.games.Watch(game.ID)
	// Someone may have moved before the watch began. If this fails, so will the next request, which reports it.
	if latest, err := s.games.Game(game.ID); err == nil {
		s.game = latest
	}
	return &update{Pass: s.pass.sign(s.key), Board: s.board()}
}

// show gives the update for a game that a request has returned.
func (s *session) show(game play.Snapshot) *update {
	if game.ID != s.game.ID {
		return s.turnTo(game)
	}
	s.game = game
	return &update{Board: s.board()}
}

func (s *session) follow(changed play.Snapshot) (*update, error) {
	if changed.ID != 0 && changed.Revision <= s.game.Revision {
		return nil, nil
	}
	if err := s.checkSignIn(s.games.Now()); err != nil {
		return nil, err
	}
	if changed.ID == 0 || changed.Discarded {
		s.pass.Game = 0
		return s.openPass()
	}
	return s.show(changed), nil
}

// checkSignIn ends a page whose day is over, or whose player has asked to be forgotten.
func (s *session) checkSignIn(now time.Time) error {
	key, err := s.games.StoredSignInKey(s.pass.Player)
	if err == nil && (s.pass.expired(now) || !bytes.Equal(key, s.key)) {
		return signedOut
	}
	return err
}

func (s *session) answer(ctx context.Context, a arrival) (*update, error) {
	if a.err != nil || a.Do == "hello" {
		return nil, unreadable
	}
	if !s.players.allow(s.pass.Player, messages, s.limits.messages, s.limits.now()) {
		return nil, tooFast
	}
	if err := s.checkSignIn(a.at); err != nil {
		return nil, err
	}
	if action, isTap := tapActions[a.Do]; isTap {
		return s.tap(ctx, a, action)
	}
	if a.Do != "ping" {
		return s.command(ctx, a), nil
	}
	if slices.Contains(s.game.Actions(s.pass.Player, a.at), play.Claim) { // nothing but time brings this about
		return s.show(s.game), nil
	}
	return &update{}, nil
}

// request is made in the channel of the press that led to the page.
func (s *session) request(at time.Time) play.Request {
	return play.Request{Player: s.pass.Player, ID: play.NewID(at), At: at, Guild: s.pass.Guild, Channel: s.pass.Channel, Input: match.Tap}
}
