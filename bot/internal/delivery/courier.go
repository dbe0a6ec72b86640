// Package delivery gets messages to Discord. It defers slow answers, chooses
// each message's route, makes a board end on its game's newest position, and
// keeps one live board of a game in a channel.
//
// To this package a game is an ID, and a position is a revision that rises with
// each save. Its calls wait for Discord, so make none while a game is locked.
package delivery

import (
	"log/slog"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// BoardStore keeps each game's public board in each channel across restarts.
type BoardStore interface {
	// Boards gives the stored messages, by channel.
	Boards(game uint64) (map[uint64]uint64, error)
	// ReplaceBoard keeps the later of this message and the stored one, and gives the other.
	ReplaceBoard(game, channel, message uint64) (older uint64, err error)
	DropBoard(game, channel uint64) error
}

// Courier delivers one bot's messages. It is safe for concurrent use.
type Courier struct {
	// OnUnknownEmoji gives a message to send in place of one whose emoji Discord refused. Set it before use.
	OnUnknownEmoji func(discord.Message) discord.Message

	client *discord.Client
	store  BoardStore
	log    *slog.Logger
	games  recent.Map[uint64, gameCopies]

	mu sync.Mutex
	// following has an entry while a game's follower runs, which is nil if no round is due.
	following map[uint64]*Follow
	followers sync.WaitGroup
	closed    chan struct{}
	// drawing has room for the one follower that may draw.
	drawing chan struct{}
}

// New prepares a courier. It makes no request.
func New(client *discord.Client, store BoardStore, log *slog.Logger) *Courier {
	return &Courier{client: client, store: store, log: log, following: map[uint64]*Follow{}, closed: make(chan struct{}), drawing: make(chan struct{}, 1)}
}

func (c *Courier) withEmojiFallback(m discord.Message, send func(discord.Message) error) error {
	err := send(m)
	if discord.IsUnknownEmoji(err) && c.OnUnknownEmoji != nil {
		return send(c.OnUnknownEmoji(m))
	}
	return err
}

// discordNow is the clock that tokens age by.
func (c *Courier) discordNow() time.Time {
	now, _ := c.client.Now() // it is known before any token is
	return now
}

// LogFailure logs a failed call, and is quiet about what players cause by deleting a message.
func (c *Courier) LogFailure(what string, err error) {
	if discord.IsGone(err) {
		c.log.Debug(what, "error", err)
	} else if err != nil {
		c.log.Warn(what, "error", err)
	}
}
