package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

const (
	linkLife = 10 * time.Minute
	passLife = 24 * time.Hour
)

type ticketKind uint8

const (
	// linkTicket travels through Discord, and is traded for a pass.
	linkTicket ticketKind = iota + 1
	// passTicket stays in the browser.
	passTicket
)

// ticket says who plays which game, and where their new games belong. It is
// signed with the player's own key, so it outlasts a restart and ends with
// /forget. The page can name no game or channel but by a ticket.
type ticket struct {
	Kind    ticketKind
	Player  match.Player
	Expires int64 // in Unix seconds
	// Game is zero for none.
	Game, Guild, Channel uint64
}

var ticketEncoding = base64.RawURLEncoding.Strict()

func (t ticket) sign(key []byte) string {
	body, _ := binary.Append(nil, binary.BigEndian, t) // every field has a fixed size
	signer := hmac.New(sha256.New, key)
	signer.Write(body)
	return ticketEncoding.EncodeToString(signer.Sum(body))
}

func (t ticket) expired(now time.Time) bool { return now.Unix() >= t.Expires }

// verify gives a ticket with the key that signed it. For text that is no good ticket of the kind, the key is nil.
func (s *Server) verify(text string, kind ticketKind) (t ticket, key []byte, err error) {
	raw, _ := ticketEncoding.DecodeString(text) // whatever it makes of bad text fails the comparison below
	if read, _ := binary.Decode(raw, binary.BigEndian, &t); read == 0 || t.Kind != kind || t.expired(s.games.Now()) {
		return ticket{}, nil, nil
	}
	if key, err = s.games.StoredSignInKey(t.Player); key == nil || !hmac.Equal([]byte(t.sign(key)), []byte(text)) {
		return ticket{}, nil, err
	}
	return t, key, nil
}

// Link gives the address that signs a player in and shows them a game. For game
// zero it shows their latest one, or the choice of a level. Someone who may
// neither play nor review the game gets a *play.Refusal.
func (s *Server) Link(player play.Request, game uint64) (string, error) {
	if game != 0 {
		snap, err := s.games.Game(game)
		if err != nil {
			return "", err
		}
		if !snap.Admits(player.Player) && !s.games.MayReview(player, game) {
			return "", &play.Refusal{Cause: match.ErrNotYours, Game: snap}
		}
	}
	key, err := s.keyFor(player)
	if err != nil {
		return "", err
	}
	t := ticket{linkTicket, player.Player, player.At.Add(linkLife).Unix(), game, player.Guild, player.Channel}
	return s.url.String() + "/#" + t.sign(key), nil
}

// LinkLife is how long a link works.
func (s *Server) LinkLife() time.Duration { return linkLife }

// keyFor also keeps the player's language, which the page then speaks.
func (s *Server) keyFor(player play.Request) ([]byte, error) {
	key, err := s.games.SignInKey(player)
	if err == nil {
		err = s.games.RememberLocale(player, locale.SameLanguage)
	}
	if err != nil {
		return nil, fmt.Errorf("sign a player in: %w", err)
	}
	return key, nil
}
