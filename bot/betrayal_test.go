package bot

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// These tests are of the rule that no control loses a game which its player did not misplay.

// tapTwice taps a button, and 200 ms later whichever button is then in its place.
func (p player) tapTwice(m message, button discordsim.Component) answered {
	p.w.t.Helper()
	rows := buttonRows(m)
	row := slices.IndexFunc(rows, func(row []discordsim.Component) bool { return slices.ContainsFunc(row, sameID(button)) })
	column := slices.IndexFunc(rows[row], sameID(button))
	first := p.do(discordsim.Click(m, button.CustomID))

	// A channel is anchored at its bottom, where the newest message is.
	under := p.Last()
	now := buttonRows(under)
	if row += len(now) - len(rows); row >= 0 && column < len(now[row]) && !now[row][column].Disabled && now[row][column].URL == "" {
		p.w.Advance(200 * time.Millisecond)
		p.Start(discordsim.Click(under, now[row][column].CustomID))
		p.w.turnEnds()
	}
	return first
}

func sameID(button discordsim.Component) func(discordsim.Component) bool {
	return func(c discordsim.Component) bool { return c.CustomID == button.CustomID }
}

// buttonRows has an empty row for a menu.
func buttonRows(m message) (rows [][]discordsim.Component) {
	for _, part := range m.Components {
		if part.Type == discordsim.ActionRow {
			rows = append(rows, slices.DeleteFunc(slices.Clone(part.Components), func(c discordsim.Component) bool { return c.Type != discordsim.Button }))
		}
	}
	return rows
}

var gameInPath = regexp.MustCompile(`/\d{6,}/`)

// tapAround taps buttons at random, and gives the position and the controls after each tap.
func tapAround(t *testing.T, seed uint64, options string, twice bool) (trail []string) {
	w, random := prepareWorld(t, discordsim.Options{StillAt: noon}).start(), rand.New(rand.NewPCG(seed, 0))
	alice := w.join("Alice")
	board := alice.slash("/minesweeper " + options)
	for range 30 {
		buttons := slices.DeleteFunc(board.Buttons(), func(c discordsim.Component) bool {
			path, _ := screen.ParsePath(c.CustomID)
			return c.Disabled || slices.Contains([]screen.Verb{screen.Type, screen.Replay, screen.Learn, screen.Why}, path.Verb)
		})
		button := oneOf(random, oneOf(random, buttons...), oneOf(random, buttons[max(0, len(buttons)-6):]...))
		if twice {
			alice.tapTwice(board, button)
		} else {
			alice.click(board, button.CustomID)
		}
		for _, m := range alice.Messages() {
			if gameOf(m) != 0 {
				board = m
			}
		}
		state := button.Face() + " gives " + w.position(gameOf(board)) + string(w.game(board).Match.Aid())
		for _, control := range controlsOf(board) {
			state += " " + gameInPath.ReplaceAllString(control.CustomID, "/")
		}
		trail = append(trail, state)
	}
	return trail
}

func TestDoubleTapsEndWhereSingleTapsDo(t *testing.T) {
	t.Parallel()
	for seed, options := range []string{"level:mini", "controls:buttons", "level:expert controls:buttons", "level:expert"} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			once, twice := tapAround(t, uint64(seed), options, false), tapAround(t, uint64(seed), options, true)
			for i := range once {
				if once[i] != twice[i] {
					t.Fatalf("tap %d once:\n%s\ntwice:\n%s", i+1, once[i], twice[i])
				}
			}
		})
	}
}

func TestQuickTapsOnUnchangedButtonsAllCount(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.click(alice.opened("level:mini"), "Switch to flag")
	mines := w.mines(board)
	board = alice.click(board, mines[0])
	w.Advance(100 * time.Millisecond)
	alice.Start(discordsim.Click(board, mines[1]))
	if w.turnEnds(); w.view(board).Flags() != 2 {
		t.Errorf("a quick tap was dropped:\n%s", w.now(board))
	}
}

func TestHintedMinesStayRedUntilTheyAreFlagged(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for range 40 {
		board := alice.click(alice.click(alice.opened("controls:buttons mines:20"), "Hint"), "Show the hint")
		red := slices.DeleteFunc(board.Buttons(), func(c discordsim.Component) bool { return c.Style != discordsim.Danger })
		if len(red) < 2 {
			continue
		}
		w.life.Restart()
		for _, mine := range red {
			if board = alice.click(board, mine.Label); w.tile(board, mine.Label) != engine.Flagged {
				t.Fatalf("%s was not flagged:\n%s", mine.Label, board)
			}
		}
		return
	}
	t.Fatal("no hint showed two mines")
}

// loseByAWrongFlag gives the lost board and the flag.
func (p player) loseByAWrongFlag(options string) (lost message, flag string) {
	p.w.t.Helper()
	number, safe, _ := p.w.trap(p.opened(options))
	p.slash("/flag " + safe)
	return p.slash("/chord " + number), safe
}

func TestAfterAnUndoTheWrongFlagCannotLoseAgain(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	lost, flag := alice.loseByAWrongFlag("level:intermediate")
	board := alice.click(lost, "Undo")
	w.shows(board, "The flag on **"+flag+"** is wrong")
	w.lacks(board, "[Sweep]", "then sweep")
	w.tells(alice.slash("/open sweep"), "known to be wrong")
	w.shows(alice.click(board, "Unflag "+flag), "🚩 0", "[Sweep]")
}

func TestWhyExplainsALossAndKeepsScoresForWins(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	analysis, err := solver.Analyze(w.view(alice.opened("level:intermediate")))
	if err != nil {
		t.Fatal(err)
	}
	mine := analysis.Mines[0].String()
	lost := alice.slash("/open " + mine)
	w.lacks(lost, "3BV", "efficiency")
	why := alice.click(lost, "Why?")
	if w.tells(why, mine+" was provably a mine", "board.png"); !strings.Contains(strings.Join(conclusion.FindAllString(why.Text(), -1), " "), mine) {
		t.Errorf("the reasoning does not reach %s:\n%s", mine, why)
	}
}

func TestPanesOnASharedBoardArePrivate(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := alice.opened("coop:true level:intermediate")
	w.tells(bob.click(board, "More…"), "Resign")
	own := bob.click(board, "My controls")
	w.tells(own, "Your own controls", "Flag, then sweep")
	if w.now(board).Edits > 0 {
		t.Fatalf("Bob's panes changed the shared board:\n%s", w.now(board))
	}
	safe := among(w.safe(board), listed(openMenu(board)))
	alice.pick(board, "Open", safe[0])
	if edits := w.now(own).Edits; edits > own.Edits {
		t.Error("Alice's move reset Bob's picks")
	}
	w.tells(bob.pick(own, "Flag", among(w.mines(board), listed(flagMenus(own)[0]))[0]), "🚩 1")
	w.comesToShow(board, "Last move, by Bob")
}

func TestLastCellsWalledInByFlagsAreListed(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	board = alice.slash("/flag " + strings.Join(besideANumber(w.view(board)), " "))
	if safe, mines := w.covered(board); len(listed(openMenu(board))) != min(25, len(safe)+len(mines)) {
		t.Errorf("the menus are dead:\n%s", board)
	}
}

func TestASmallBoardHasNoIdleControls(t *testing.T) {
	w := newWorld(t)
	board := w.join("Alice").opened("")
	for _, control := range controlsOf(board) {
		if control.Disabled || strings.HasPrefix(control.Label, "Page") || len(board.Menus()) != 2 {
			t.Fatalf("%s can do nothing on\n%s", control.CustomID, board)
		}
	}
}

func TestAFirstBoardTeachesAndALaterOneDoesNot(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	first := alice.opened("")
	w.shows(first, "A number counts the mines", "[Learn]")
	alice.finish(first)
	w.lacks(alice.opened(""), "A number counts", "[Learn]")
}

func TestAMiniReturnsToItsGrid(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:mini")
	picture := alice.click(alice.click(board, "More…"), "Show as image")
	grid := alice.click(alice.click(picture, "More…"), "Show as grid")
	if len(grid.Files) > 0 || len(grid.Buttons()) != len(board.Buttons()) || len(grid.Components) != len(board.Components) {
		t.Errorf("the grid is now\n%s", grid)
	}
}
