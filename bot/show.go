package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/render"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// showing is how one answer shows a game.
type showing struct {
	// anew posts the board even in answer to a press.
	anew bool
	// instead puts the board in place of a pressed message that showed something else.
	instead bool
	// ownCopy keeps the answer off a board that others are using.
	ownCopy   bool
	pane      screen.Pane
	skip, row int
	// zoomOn, if set, is where a panel looks.
	zoomOn *engine.Cell
	notes  []string
	// rearranges marks a change of controls that the turn does not tell of.
	rearranges bool
}

// showResult gives a function that takes the game service's answer, and shows the game or the refusal.
func (b *Bot) showResult(r *request, how showing) func(play.Turn, error) (reply, error) {
	return func(turn play.Turn, err error) (reply, error) {
		if err != nil {
			return b.showRefusal(r, err)
		}
		return b.show(r, turn, how)
	}
}

// showRefusal draws the pressed board again if an up-to-date one would not have
// led to the refusal, since the reply that should have updated it may be lost.
func (b *Bot) showRefusal(r *request, err error) (reply, error) {
	refusal, ofGame := errors.AsType[*play.Refusal](err)
	isCause := func(cause error) bool { return errors.Is(err, cause) }
	isSlip := slices.ContainsFunc(slips, isCause)
	if !ofGame || !r.pressedOn(refusal.Game.ID) || !isSlip && !slices.ContainsFunc(outOfDate, isCause) || !refusal.Game.VisibleTo(r.player()) {
		return reply{}, err
	}
	text, _ := explain(r, err)
	if isSlip && !refusal.Game.HasOthers() {
		out, err := b.show(r, play.Turn{Snapshot: refusal.Game}, showing{notes: []string{text}})
		out.refused = true
		return out, err
	}
	out, err := b.show(r, play.Turn{Snapshot: refusal.Game}, showing{})
	out.aside, out.refused = new(screen.Notice(text)), true
	return out, err
}

var outOfDate = []error{
	match.ErrNotRunning, match.ErrNotYourTurn, match.ErrOneCell, match.ErrNothingToUndo, match.ErrAnswered,
	play.ErrClaimOnTurn, play.ErrHarderUsed, play.ErrNoLoss,
}

// slips are answered on the board itself, since a new message would scroll another cell under the finger.
var slips = []error{play.ErrMeantToFlag, play.ErrWrongFlag, play.ErrKnownMine}

// show answers with a game's board.
func (b *Bot) show(r *request, turn play.Turn, how showing) (reply, error) {
	game := turn.Snapshot
	out := reply{game: game.ID, revision: game.Revision, inPlace: how.instead || !how.anew && r.pressedOn(game.ID)}
	out.panel = game.HasOthers() && (how.ownCopy || out.inPlace && r.pressedPrivately())
	if out.panel && game.Over() && r.path.Verb == screen.Resign {
		// The pressed message is the private question, and the end is for everyone to see.
		out.before = &delivery.Reply{Message: screen.Notice(narrate.NotRunning(r.words, game)), InPlace: true}
		out.panel, out.inPlace = false, false
	}
	opensPane := how.pane != screen.MainPane || out.panel && !r.pressedPrivately()
	out.rearranges = how.rearranges || how.instead || opensPane || turn.Accepted || turn.Undone != nil || game.Over()
	board := b.boardOf(turn, r.who.At)
	if out.panel {
		b.makePanel(&board, r.player())
		board.Look.Zoomed = *cmp.Or(how.zoomOn, &game.Look.Zoomed)
	}
	board.Pane, board.Skip, board.Row, board.Notes = how.pane, how.skip, how.row, how.notes
	if turn.Started && !game.Rules.Judged() {
		board.Notes = append(screen.Overruled(r.words, game), how.notes...)
	}
	// A public board keeps its starter's language, so that it does not change with each press.
	if starter := game.Seats[0].Player; out.panel || starter == r.player() || starter == 0 {
		board.Words = r.words
	}
	var err error
	if out.message, err = board.Message(); err != nil {
		return reply{}, err
	}
	out.message.Private = b.games.ShownPrivately(r.who, game)
	if turn.Started && game.State == match.Invited {
		out.message.Ping = discord.ID(game.Seats[1].Player)
	}
	if turn.Odds != nil && out.message.V2 {
		odds, err := board.OddsMessage()
		if out.aside = &odds; err != nil {
			return reply{}, err
		}
	}
	if out.aside == nil {
		out.aside = b.strikeNotice(r, game)
	}
	out.after = func(ctx context.Context, outcome delivery.Outcome) {
		// Even a move that ends the game brings it here, since an undo would wake its other boards.
		cameHere := !out.inPlace && !turn.Started && (!game.Over() || len(turn.Played) > 0)
		if outcome == delivery.Delivered && (cameHere || turn.Undone != nil) && game.Rules.Travels {
			b.courier.RemoveElsewhere(ctx, game.ID, discord.ID(r.who.Channel))
		}
		if outcome == delivery.Refused && turn.StartedClock {
			if err := b.games.NotShown(r.who, game.ID); err != nil {
				b.log.Error("stop the clock of a board that was not shown", "game", game.ID, "error", err)
			}
		} else if !turn.Started {
			b.follow(game, b.followEvery, r.pressedPrivately())
		}
	}
	return out, nil
}

// boardOf prepares a board in its starter's language.
func (b *Bot) boardOf(turn play.Turn, now time.Time) screen.Game {
	return screen.Game{Turn: turn, Words: locale.For(turn.Locale), Now: now, Art: b.emoji(), HasTapBoard: b.config.TapBoard != nil}
}

// makePanel turns a shared board into one player's private copy, in their language and zoom.
func (b *Bot) makePanel(board *screen.Game, viewer match.Player) {
	profile, _ := b.games.Profile(viewer) // without it the defaults serve
	board.Panel, board.Words, board.Look.Zoom = true, locale.For(profile.Locale), !profile.Preferences.Whole
}

// emoji gives our own art, or until that is uploaded Unicode's.
func (b *Bot) emoji() render.EmojiSet {
	if art := b.art.Load(); art != nil {
		return *art
	}
	return render.EmojiSet{}
}

// pressedOn reports whether the request came from a control on the game's own board.
func (r *request) pressedOn(game uint64) bool {
	return r.pressed() != nil && r.path.Game == game &&
		r.path.Verb != screen.Choose && r.path.Verb != screen.Show && r.path.Arg != screen.Retry
}
