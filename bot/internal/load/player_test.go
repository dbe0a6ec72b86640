//go:build unix

package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/render"
)

// The commands that start a player's games.
const (
	buttonGame = "/minesweeper level:mini"
	expertGame = "/minesweeper level:expert"
	// fixedAnswer is for the fixed roles, whose message is no game.
	fixedAnswer = "/fixed"
)

// mostPicks is how many cells a player picks from a menu at once.
const mostPicks = 4

// player plays game after game with no pause, knowing only what its message shows.
type player struct {
	sim     *discordsim.Sim
	user    discordsim.User
	place   *discordsim.Place
	command string

	board discordsim.Message
	view  engine.View
	// game is the ID of the running game, or zero.
	game uint64
	// unanswered is a turn that was sent and not yet seen through.
	unanswered *discordsim.Exchange
	// repeating excuses a press that changes nothing, since its first try may have been saved.
	repeating bool

	// took holds the wait for each move's first answer.
	took []time.Duration
	// shown, if set, is told of each board that the player sees.
	shown func(game uint64, view engine.View, over bool)
}

// newPlayers gives each player a server, and the commands in turn.
func newPlayers(sim *discordsim.Sim, n int, commands ...string) []*player {
	players := make([]*player, n)
	for i := range players {
		user := sim.NewUser(fmt.Sprint("Player ", i+1))
		players[i] = &player{sim: sim, user: user, place: sim.NewServer(), command: commands[i%len(commands)]}
	}
	return players
}

// playTogether shares a number of turns among the players. A turn is a move or
// the start of a game. They all act at once, and between their turns the
// stand-in's clock jumps, or the bot would take each press for a double tap.
func playTogether(ctx context.Context, players []*player, turns int) error {
	const thinking = 500 * time.Millisecond
	for ; turns > 0; turns -= len(players) {
		players[0].sim.Advance(thinking)
		var round errgroup.Group
		for _, p := range players {
			round.Go(func() error { return p.takeTurn(ctx) })
		}
		if err := round.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) takeTurn(ctx context.Context) error {
	action, err := p.choose()
	if err != nil {
		return err
	}
	if p.unanswered, err = p.sim.Do(p.user, p.place, action); err != nil {
		return err
	}
	if _, err := p.unanswered.First(ctx); err != nil {
		return err
	}
	if p.see() {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, 30*time.Second, errors.New("the board never moved on"))
	defer cancel()
	if err := p.sim.Until(ctx, p.see); err != nil {
		return fmt.Errorf("%s: %w:\n%s", p.user.Name, err, p.unanswered.Reply().Last())
	}
	return nil
}

// see takes in the answer to the unanswered turn, if the board has moved on. It
// may not have yet: the bot defers when the disk stalls, and when presses overlap
// Discord may show an older board until the bot has sent the newest again.
func (p *player) see() bool {
	reply, starting := p.unanswered.Reply(), p.game == 0
	view, err := readBoard(reply.Message)
	if p.command != fixedAnswer {
		left, before := view.Count(engine.Covered), p.view.Count(engine.Covered)
		repeated := p.repeating && left == before && reply.Message.Edits > p.board.Edits
		if err != nil || !starting && left >= before && !repeated {
			return false
		}
	}
	if starting {
		p.game = uint64(p.unanswered.ID)
	} else {
		p.took = append(p.took, reply.Took)
	}
	p.board, p.view, p.unanswered, p.repeating = reply.Message, view, nil, false
	over := menuFor(p.board, screen.NewGame) != ""
	if p.shown != nil {
		p.shown(p.game, view, over)
	}
	if over {
		p.game = 0
	}
	return true
}

// choose plays without fault, and guesses only where it must. On a menu it flags
// and sweeps where it can. Its picks skip the paging, so that every press is a move.
func (p *player) choose() (discordsim.Action, error) {
	if p.game == 0 {
		return discordsim.Slash(p.command), nil
	}
	if p.command == fixedAnswer {
		buttons := p.board.Buttons()
		return discordsim.Click(p.board, buttons[len(buttons)-1].CustomID), nil
	}
	mines, safe, err := deduce(p.view)
	switch {
	case err != nil:
		return discordsim.Action{}, err
	case len(p.board.Files) == 0:
		return discordsim.Click(p.board, screen.Path{Verb: screen.Dig, Game: p.game, Arg: safe[0]}.String()), nil
	case len(mines) > 0:
		return discordsim.Raw(p.board, screen.Path{Verb: screen.FlagSweep, Game: p.game, Arg: "1"}.String(), mines...), nil
	}
	return discordsim.Raw(p.board, screen.Path{Verb: screen.Open, Game: p.game, Arg: "1"}.String(), safe...), nil
}

// deduce names a few unflagged mines, and at least one cell to open.
func deduce(view engine.View) (mines, safe []string, err error) {
	if view.Opened() == 0 {
		return nil, []string{engine.Cell{Column: view.Columns / 2, Row: view.Rows / 2}.String()}, nil
	}
	analysis, err := solver.Analyze(view)
	if err != nil && !errors.Is(err, solver.ErrTooHard) {
		return nil, nil, fmt.Errorf("%w:\n%s", err, view.Text(""))
	}
	covered := func(cells []engine.Cell) (names []string) {
		for _, c := range cells {
			if view.At(c) == engine.Covered && len(names) < mostPicks {
				names = append(names, c.String())
			}
		}
		return names
	}
	if mines, safe = covered(analysis.Mines), covered(analysis.Safe); len(safe) > 0 {
		return mines, safe, nil
	}
	guess := slices.Index(view.Tiles, engine.Covered)
	for i, risk := range analysis.Probability {
		if view.Tiles[i] == engine.Covered && risk < analysis.Probability[guess] {
			guess = i
		}
	}
	return mines, []string{view.CellAt(guess).String()}, nil
}

// menuFor gives the custom ID of the first menu with a verb, or "".
func menuFor(board discordsim.Message, verb screen.Verb) string {
	for _, menu := range board.Menus() {
		if strings.HasPrefix(menu.CustomID, "/"+string(verb)+"/") {
			return menu.CustomID
		}
	}
	return ""
}

var tilesByEmoji = func() map[string]engine.Tile {
	tiles, ids := map[string]engine.Tile{}, map[string]string{}
	for _, art := range render.Artworks() {
		ids[art.Name] = "1"
	}
	for _, set := range []render.EmojiSet{{}, render.NewEmojiSet(ids)} {
		for tile := range engine.WrongFlag + 1 {
			tiles[set.Tile(tile).Name] = tile
		}
	}
	return tiles
}()

// readBoard reads an image's alt text, or else a Mini game's buttons.
func readBoard(board discordsim.Message) (engine.View, error) {
	if len(board.Files) > 0 {
		return engine.ParsePosition(board.AltText())
	}
	view, buttons := engine.View{Spec: engine.Mini.Spec()}, board.Buttons()
	if len(buttons) < view.Cells() {
		return view, errors.New("the answer is no board")
	}
	for _, button := range buttons[:view.Cells()] {
		tile := engine.Covered
		if button.Emoji != nil {
			tile = tilesByEmoji[button.Emoji.Name]
		}
		view.Tiles = append(view.Tiles, tile)
	}
	return view, nil
}
