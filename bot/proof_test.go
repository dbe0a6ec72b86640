package bot

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
)

var (
	proofHeading = regexp.MustCompile(`\*\*(1-1|1-2|1-2-1|1-2-2-1|Hole|Corner|Split|Chain|Count)(, reduced)?\.\*\*`)
	numberByName = regexp.MustCompile(`\d at [A-E][1-5]`)
)

func TestAProofOnButtonsPointsAtItsNumbers(t *testing.T) {
	const green = 3
	w := newWorld(t)
	for range 8 {
		alice := w.join("Alice")
		proof := alice.click(alice.slash("/puzzle"), "Show the proof")
		view, text, badged, answers := w.view(proof), proof.Text(), 0, 0
		for i, button := range proof.Buttons()[1:][:view.Cells()] {
			switch tile := view.Tiles[i]; {
			case tile.IsOpen() && button.Style == green:
				t.Errorf("%v has the colour of the answer, in\n%s", view.CellAt(i), proof)
			case tile.IsOpen() && button.Label != "" && strings.Contains(text, button.Label):
				badged++
			case button.Style == green && strings.Contains(text, button.Label):
				answers++
			}
		}
		if badged < 2 || answers == 0 || !proofHeading.MatchString(text) || numberByName.MatchString(text) || strings.Contains(text, "Suppose") {
			t.Errorf("the proof cannot be followed:\n%s", proof)
		}
	}
}

func TestAMissOnAProvableMineSaysWhy(t *testing.T) {
	w, tried := newWorld(t), 0
	for range 12 {
		alice := w.join("Alice")
		puzzle := alice.slash("/puzzle")
		_, mines := w.proved(puzzle)
		for _, name := range mines[:min(len(mines), 1)] {
			cell, _ := engine.ParseCell(name)
			proof, err := solver.Prove(w.view(puzzle), cell)
			missed := alice.click(puzzle, name)
			w.shows(missed, "**"+name+"** is a mine.")
			if text := missed.Text(); err != nil || !proofHeading.MatchString(text) || strings.Contains(text, "**Count.**") != (proof.Reason == solver.MineCount) {
				t.Errorf("the miss at %s is answered with\n%s", name, missed)
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("no puzzle had a provable mine")
	}
}

func TestTheProofAfterAMissIsAboutThatPartOfTheBoard(t *testing.T) {
	w, moved := newWorld(t), 0
	for range 30 {
		alice := w.join("Alice")
		puzzle := alice.slash("/puzzle")
		view, name := w.view(puzzle), w.unproved(puzzle)
		cell, _ := engine.ParseCell(name)
		easiest, _ := solver.ProveSafe(view)
		near, err := solver.ProveSafeNear(view, cell)
		if err != nil {
			t.Fatal(err)
		}
		w.shows(alice.click(alice.click(puzzle, name), "Show the proof"), "**"+alice.words().Cells(near.Safe)+"**")
		if !slices.Equal(near.Numbers, easiest.Numbers) {
			moved++
		}
	}
	if moved == 0 {
		t.Error("no miss had a proof of its own")
	}
}
