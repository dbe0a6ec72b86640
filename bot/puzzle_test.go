package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/storage"
)

// proved gives the covered cells that the position proves safe, and those that it proves to be mines.
func (w *world) proved(m message) (safe, mines []string) {
	w.t.Helper()
	view := w.view(m)
	analysis, err := solver.Analyze(view)
	if err != nil {
		w.t.Fatal(err)
	}
	for _, c := range analysis.Safe {
		safe = append(safe, c.String())
	}
	for _, c := range analysis.Mines {
		if view.At(c) == engine.Covered {
			mines = append(mines, c.String())
		}
	}
	return safe, mines
}

func (w *world) unproved(m message) string {
	safe, _ := w.proved(m)
	trulySafe, mines := w.covered(m)
	for _, name := range slices.Concat(trulySafe, mines) {
		if !slices.Contains(safe, name) && w.tile(m, name) == engine.Covered {
			return name
		}
	}
	return ""
}

func (p player) solve(m message) message {
	p.w.t.Helper()
	for p.w.running(m) {
		safe, _ := p.w.proved(m)
		m = p.click(m, safe[0])
	}
	return m
}

func TestAPuzzleIsPlayedAnywhereAndLeadsToTheNext(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		puzzle := alice.slash("/puzzle")
		w.shows(puzzle, "Puzzle", "mines left", "**sure**")
		w.shows(alice.click(puzzle, w.unproved(puzzle)), "❌", "a mine", "Your rating: **")
		w.shows(alice.click(w.now(puzzle), "Show the proof"), "💡", "safe")
		w.life.Restart()
		again := alice.slash("/puzzle")
		solved := alice.solve(again)
		w.shows(solved, "Solved", "🟨", "2 misses")
		next := alice.click(solved, "Next puzzle")
		if gameOf(again) != gameOf(puzzle) || gameOf(next) == gameOf(puzzle) || solved.Private != (next.ID == solved.ID) {
			t.Errorf("the puzzle came back as\n%s\nand was followed by\n%s", again, next)
		}
		w.shows(alice.click(alice.solve(next), "Ranking"), "Puzzle ratings", "🥇 Alice")
		w.shows(alice.slash("/stats"), "Puzzle rating **", "1 of 2 solved")
	})
}

func TestAPuzzlesControlsTellNothingOfItsAnswer(t *testing.T) {
	w := newWorld(t)
	puzzle := w.join("Alice").slash("/puzzle")
	view := w.view(puzzle)
	for i, button := range puzzle.Buttons()[1:][:view.Cells()] {
		name := view.CellAt(i).String()
		plain := button.CustomID == pathOn(puzzle, screen.Dig, name) && button.Label == name && button.Style == 1 && !button.Disabled
		if view.Tiles[i] == engine.Covered && !plain || !puzzle.Private {
			t.Errorf("%s stands out: %+v", name, button)
		}
	}
}

func TestTheDailyPuzzleIsSharedAndPosted(t *testing.T) {
	w := newWorld(t)
	alice, manager := w.join("Alice"), w.manager()
	puzzle := alice.click(alice.slash("/help"), "Daily puzzle")
	solved := alice.solve(alice.click(puzzle, w.unproved(puzzle)))
	w.shows(solved, "**+10 points**")
	w.lacks(solved, "more if this place holds")
	shared := alice.click(solved, "Share")
	w.shows(shared, "Daily puzzle", "\n🟥🟩", "· 1 miss\n", "Alice solved it in")
	if shared.Private || regexp.MustCompile(`\b[A-E][1-5]\b`).MatchString(shared.Content) {
		t.Errorf("the share is\n%s", shared)
	}
	manager.turnOnPost(w.server, 0)
	w.Until("the post is there", func() bool {
		return strings.Contains(fmt.Sprint(alice.Messages()), "Today **Alice** solved it.")
	})
}

func TestAThinkBoardsMenuLeadsWithAnAreaThatHoldsAProvableCell(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for range 3 {
		board := alice.pick(alice.click(alice.slash("/help"), "All commands"), "New game", "think")
		w.shows(board, "Think", "plays every obvious move")
		board = alice.opened("level:expert board:think")
		for w.running(board) {
			safe, _ := w.proved(board)
			offered := listed(openMenu(board))
			lead := w.game(board).Match.Lead()
			w.shows(board, "proved within "+lead.Origin.String())
			inside := slices.DeleteFunc(slices.Clone(offered), func(name string) bool { return !lead.Contains(cellNamed(name)) })
			if len(among(safe, inside)) == 0 || !slices.Equal(inside, offered[:len(inside)]) || !slices.IsSortedFunc(inside, func(a, b string) int {
				return w.view(board).Index(cellNamed(a)) - w.view(board).Index(cellNamed(b))
			}) {
				t.Fatalf("%v are provable, and the menu has %v", safe, offered)
			}
			if title := openMenu(board).Placeholder; len(inside) < len(offered) && !strings.HasSuffix(title, "🔎 "+offered[0]+" …") {
				t.Fatalf("%v are listed under %q", offered, title)
			}
			board = alice.pick(board, openMenu(board).CustomID, among(safe, offered)[0])
		}
		w.shows(board, "Cleared", "decisions")
	}
}

func (p player) finishLesson(m message) message {
	p.w.t.Helper()
	for _, goal := range p.w.game(m).Match.Record().Setup.Goal {
		if menus := m.Menus(); len(menus) > 0 {
			m = p.pick(m, menus[0].CustomID, goal.String())
		} else {
			m = p.click(m, goal.String())
		}
		if strings.Contains(m.String(), "🎉") {
			break
		}
	}
	return m
}

func TestTheLessonsFollowEachOtherAndEndWithAPuzzle(t *testing.T) {
	w := newWorld(t)
	for _, language := range []string{"en-US", "zh-CN"} {
		alice := w.join("Alice")
		alice.Locale = language
		say := alice.words().Say
		m := alice.slash("/learn")
		w.shows(alice.click(m, w.unproved(m)), w.unproved(m))
		m = alice.click(w.now(m), say("learn.again"))
		for _, topic := range match.Topics() {
			m = alice.finishLesson(m)
			w.shows(m, say("learn.solved"))
			if topic == match.Chords {
				m = alice.slash("/learn")
			} else if topic.Next() != "" {
				m = alice.click(m, say("learn.next"))
			}
		}
		w.shows(alice.click(m, say("puzzle.title")), say("puzzle.task"))
		w.shows(alice.slash("/learn"), say("learn.all-finished"))
		w.shows(alice.slash("/stats"), say("stats.no-games"))
	}
}

func TestProgressFromAnEarlierReleaseIsKept(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	_, err := w.store.Load().ChangeProfile(storage.Actor{Player: match.Player(alice.ID)}, func(p *storage.Profile) {
		p.Lessons = `{"finished":["numbers","flags"],"round":7,"topic":"chords","position":"5x5/4"}`
	})
	if err != nil {
		t.Fatal(err)
	}
	w.shows(alice.raw(alice.slash("/help"), "/lesson-tap/0/7-C4"), "Lesson 3 of 9", "an old one")
}

func (w *world) offerPuzzleControls(note func(player, message) message) {
	erin := w.join("Erin")
	note(erin, erin.click(note(erin, erin.slash("/help")), "All commands"))
	note(erin, erin.click(note(erin, erin.finishLesson(erin.slash("/learn"))), "Lessons"))
	note(erin, erin.slash("/learn"))
	note(erin, erin.solve(erin.slash("/puzzle daily:true")))
	note(erin, erin.click(note(erin, erin.solve(erin.slash("/puzzle pattern:hole"))), "Patterns"))
	solved := note(erin, erin.solve(erin.slash("/puzzle")))
	rival := w.join("Rival")
	note(rival, rival.click(note(rival, erin.click(solved, "Challenge")), "Play"))
	puzzle := erin.click(solved, "Next puzzle")
	note(erin, erin.click(puzzle, w.unproved(puzzle)))
	note(erin, erin.opened("board:think level:intermediate"))
}
