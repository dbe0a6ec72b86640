package play

import (
	"cmp"
	"errors"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// This file alone decides who sees a game.

// audience is who sees a new game.
type audience struct {
	private bool
	// announced marks a game that only its server wants private, so that the channel is told its result.
	announced bool
}

// audienceOf makes a solo game private if its player or its server wants that.
func (s *Service) audienceOf(r Request, rules match.Rules, o Order) (audience, error) {
	if rules.Shared() || !rules.Watchable {
		return audience{private: !rules.Watchable}, nil
	}
	server, err := s.Server(r.Guild)
	if err != nil {
		return audience{}, err
	}
	saved, err := s.Preferences(r.Player)
	if err != nil {
		return audience{}, err
	}
	wasPrivate, wasChosen := s.privacyBefore(r, o.After)
	chosen := wasChosen || saved.Private && !r.OwnDM
	if o.Private != nil {
		chosen, wasPrivate = *o.Private, false
	}
	if server.PrivateSolo {
		return audience{private: true, announced: !chosen && !r.CannotPost}, nil
	}
	return audience{private: chosen || wasPrivate}, nil
}

// privacyBefore reports whether a game is asked for from something private,
// and whether its player had chosen that.
func (s *Service) privacyBefore(r Request, earlier uint64) (private, chosen bool) {
	if earlier == 0 {
		return r.FromPrivate, false
	}
	game, err := s.load(earlier)
	if err != nil {
		return r.FromPrivate, r.FromPrivate // nothing is left to tell, so the choice is taken to be theirs
	}
	private = r.FromPrivate || game.Private || r.isOutsideDM(game.Guild, game.Channel)
	return private, game.Private && game.Match.Rules().Watchable && !game.Announced
}

// isOutsideDM reports whether a game began in a DM, and the request comes from somewhere else that others can see.
func (r Request) isOutsideDM(gameGuild, gameChannel uint64) bool {
	return gameGuild == 0 && gameChannel != r.Channel && !r.OwnDM
}

// StartsInPrivate foretells whether Start would make a private game.
func (s *Service) StartsInPrivate(r Request, o Order) bool {
	seenBy, err := s.audienceOf(r, cmp.Or(o.Settings.Mode, match.Solo).Rules(), o)
	return !r.OwnDM && (seenBy.private || err != nil)
}

// ShownPrivately reports whether a game must be shown to the asker alone, where they ask.
// A game from a DM stays out of others' sight, and so does any solo game in a server that wants that.
func (s *Service) ShownPrivately(r Request, game Snapshot) bool {
	switch {
	case r.OwnDM:
		return false // nobody else is there, and a plain message can be removed when the next board is posted
	case game.Private, r.isOutsideDM(game.Guild, game.Channel):
		return true
	case game.Rules.Shared() || r.Guild == 0:
		return false
	}
	server, err := s.Server(r.Guild)
	return server.PrivateSolo || err != nil
}

// VisibleTo reports whether someone who has come upon the game may be shown it.
func (s Snapshot) VisibleTo(p match.Player) bool { return !s.Private || s.Admits(p) }

func owesResult(g *storage.Game) bool {
	state := g.Match.State()
	return g.Announced && !g.ResultPosted && (state == match.Won || state == match.Lost)
}

// ClaimResult is true once for an announced game, even if it is lost, undone and then
// won. In a server that wants only records, it is never true for any other result.
func (s *Service) ClaimResult(id uint64) (claimed bool, err error) {
	claimed, err = s.note(id, func(game *storage.Game) (bool, error) {
		if !game.Announced || game.ResultPosted {
			return false, nil
		}
		server, err := s.Server(game.Guild)
		game.ResultPosted = !server.RecordsOnly || game.Honours.ServerRank == 1
		return game.ResultPosted, err
	})
	if errors.Is(err, ErrGone) {
		return false, nil
	}
	return claimed, err
}
