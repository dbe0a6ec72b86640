package bot

import (
	"context"
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// tapBoard is the page on which cells are tapped, which another front end serves.
// A game of zero stands for the player's latest.
type tapBoard interface {
	// Link gives an address that signs the player in and opens the game. It is a secret, so it is never logged.
	Link(player play.Request, game uint64) (string, error)
	// LinkLife is how long a link works.
	LinkLife() time.Duration
	// HasActivity reports whether the page can sign players in from inside Discord.
	HasActivity() bool
	// Expect notes the game that the player's next Activity should open. It reports
	// false, and notes nothing, if the Activity that they last asked for never opened.
	Expect(player play.Request, game uint64) bool
}

var tapBoardFeature = feature{
	onControl: map[screen.Verb]handler{screen.TapBoard: (*Bot).openTapBoard, screen.RenewLink: (*Bot).renewLink},
	run:       (*Bot).takeOverEntryPoint,
}

func (b *Bot) hasActivity() bool {
	return b.config.TapBoard != nil && b.config.TapBoard.HasActivity() && b.app.Activities
}

// takeOverEntryPoint has the app launcher ask the bot, which can then offer a link beside the Activity.
func (b *Bot) takeOverEntryPoint(ctx context.Context) {
	if !b.hasActivity() {
		return
	}
	if err := b.client.SetLaunchHandler(ctx, b.app, discord.BotLaunches); err != nil && ctx.Err() == nil {
		b.log.Warn("until the next start, the app launcher opens the tap board with no link beside it", "error", err)
	}
}

// launch answers the app launcher, which can reach the bot even after the host has switched the page off.
func (b *Bot) launch(r *request) (reply, error) {
	if b.config.TapBoard == nil {
		return post(screen.NoTapBoard(r.words))
	}
	return b.openTapBoard(r)
}

// openTapBoard gives a link even after a launch, since Discord does not tell
// the bot when it keeps a player out of an unverified Activity. A refused launch
// can take that link with it, so the press after one gives the link alone.
func (b *Bot) openTapBoard(r *request) (reply, error) {
	if err := b.checkTapBoard(r); err != nil {
		return reply{}, err
	}
	launched := false
	if b.hasActivity() && r.interaction.MayLaunch() && b.config.TapBoard.Expect(r.who, r.path.Game) {
		launched = r.answer.Launch(r.replyCtx)
	}
	return b.giveLink(r, launched)
}

func (b *Bot) renewLink(r *request) (reply, error) {
	if err := b.checkTapBoard(r); err != nil {
		return reply{}, err
	}
	out, err := b.giveLink(r, false)
	out.inPlace = r.pressedPrivately()
	return out, err
}

// checkTapBoard refuses if the page is off, or the asker may neither play nor review the game that
// the control names. If the page has restarted that game, it points the request at the new one.
func (b *Bot) checkTapBoard(r *request) error {
	if b.config.TapBoard == nil {
		return refusal{key: "tapboard.switched-off"}
	}
	if r.path.Game == 0 {
		return nil
	}
	r.path.Game = b.games.Successor(r.player(), r.path.Game)
	game, err := b.games.Game(r.path.Game)
	if err == nil && !game.Admits(r.player()) && !b.games.MayReview(r.who, game.ID) {
		return &play.Refusal{Cause: match.ErrNotYours, Game: game}
	}
	return err
}

func (b *Bot) giveLink(r *request, launched bool) (reply, error) {
	address, err := b.config.TapBoard.Link(r.who, r.path.Game)
	if err != nil {
		return reply{}, fmt.Errorf("make a link to the tap board: %w", err)
	}
	return post(screen.TapLink{Address: address, Life: b.config.TapBoard.LinkLife(), Game: r.path.Game, Launched: launched}.Message(r.words))
}
