package bot

import (
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

// solveByProofs takes the easiest proof in each position.
func (p player) solveByProofs(m message) message {
	p.w.t.Helper()
	for p.w.running(m) {
		proof, err := solver.ProveSafe(p.w.view(m))
		if err != nil {
			p.w.t.Fatal(err)
		}
		m = p.click(m, proof.Safe[0].String())
	}
	return m
}

func TestDrillsFillACollection(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world, alice player) {
		drill := alice.slash("/puzzle pattern:corner")
		w.shows(drill, "Practice: corner", "three numbers that turn a corner")
		solved := alice.solveByProofs(drill)
		w.shows(solved, "Patterns: corner · ", "●○○○○ 1 in a row")
		for range 4 {
			drill = alice.click(solved, "Next puzzle")
			if text := drill.Text(); !strings.Contains(text, "Practice: corner") || strings.Contains(text, "Look for") {
				t.Fatalf("the next drill is\n%s", drill)
			}
			solved = alice.solveByProofs(drill)
		}
		w.shows(solved, "Pattern mastered: **corner**")
		w.life.Restart()
		w.shows(alice.click(solved, "Patterns"), "●●●●● **corner** 🏅 · solved 5 of 5", "○○○○○ **chain**")
		w.shows(alice.pick(alice.Last(), "Practise another", "count"), "Practice: count")
	})
}

func TestStatsLeadEachPresserToTheirOwnWeakestPattern(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	alice.click(alice.slash("/puzzle pattern:split"), "Show the proof")
	stats := alice.slash("/stats")
	if his := bob.click(stats, "Patterns"); !his.Private || !strings.Contains(his.String(), "Practise 1-1]") {
		t.Errorf("Bob's collection is\n%s", his)
	}
	w.shows(alice.click(alice.click(stats, "Patterns"), "Practise split"), "Practice: split")
	w.tells(alice.slash("/puzzle daily:true pattern:hole"), "its pattern cannot be chosen")
}

func TestATapOnAPencilMarkCostsNoMiss(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	puzzle := alice.slash("/puzzle")
	cell := w.unproved(puzzle)
	puzzle = alice.click(alice.click(alice.click(puzzle, "Mark mines"), cell), "Stop marking")
	w.shows(alice.click(puzzle, pathOn(puzzle, screen.Open, cell)), "You have marked "+cell)
	w.shows(alice.raw(puzzle, pathOn(puzzle, screen.Dig, cell)), "You have marked "+cell)
	if erased := alice.slash("/flag " + cell); !erased.Offers(pathOn(erased, screen.Dig, cell)) {
		t.Errorf("%s is still marked in\n%s", cell, erased)
	}
	w.shows(alice.solve(alice.Last()), "no miss")
}

func TestAReviewOffersThePatternThatCostTheGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for range 10 {
		board := alice.opened("level:intermediate board:think")
		if _, mines := w.proved(board); len(mines) > 0 {
			proof, err := solver.Prove(w.view(board), cellNamed(mines[0]))
			if err != nil {
				t.Fatal(err)
			}
			review := alice.click(alice.slash("/open "+mines[0]), "Review")
			w.shows(alice.click(review, "Practise "+string(proof.Pattern)), "Practice: "+string(proof.Pattern))
			return
		}
	}
	t.Fatal("no board had a provable mine")
}

func TestAWindowOfButtonsHoldsAllOfAThinkAreaThatFitsIt(t *testing.T) {
	w, fitted := newWorld(t), 0
	alice := w.join("Alice")
	for range 3 {
		for board := alice.opened("level:beginner controls:buttons board:think"); w.running(board); {
			lead, view := w.game(board).Match.Lead(), w.view(board)
			w.shows(board, "proved within "+lead.Origin.String())
			if max(lead.Columns, lead.Rows) <= 5 {
				fitted++
				for c := range lead.All() {
					if view.At(c) == engine.Covered && !board.Offers(pathOn(board, screen.Dig, c.String())) {
						t.Fatalf("%v has no button in\n%s", c, board)
					}
				}
			}
			board = alice.slash("/open " + w.safe(board)[0])
		}
	}
	if fitted == 0 {
		t.Error("no area fitted the window")
	}
}
