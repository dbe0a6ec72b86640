package bot

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// solveIn solves a puzzle after thinking for a while.
func (p player) solveIn(thought time.Duration, puzzle message) message {
	p.w.Advance(thought)
	return p.solve(puzzle)
}

func TestAChallengeGathersResultsInOneMessage(t *testing.T) {
	for name, place := range map[string]func(w *world, users ...discordsim.User) *discordsim.Place{
		"server":       func(w *world, _ ...discordsim.User) *discordsim.Place { return w.server },
		"user install": func(w *world, _ ...discordsim.User) *discordsim.Place { return w.NewServerWithoutBot() },
		"group DM":     func(w *world, users ...discordsim.User) *discordsim.Place { return w.NewGroupDM(users...) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ana, bob, cy := w.join("Ana"), w.join("Bob"), w.join("Cy")
			here := place(w, ana.User, bob.User, cy.User)
			ana, bob, cy = ana.in(here), bob.in(here), cy.in(here)
			puzzle := ana.slash("/puzzle")
			opening := w.view(puzzle).Text("")
			solved := ana.solveIn(40*time.Second, puzzle)
			challenge := ana.click(solved, "Challenge")
			w.shows(challenge, "**Ana**: 4", "no miss. **Beat it.**")
			if challenge.Private || regexp.MustCompile(`\b[A-E][1-5]\b|1-[12]|reduction|hole`).MatchString(challenge.String()) {
				t.Errorf("the challenge is\n%s", challenge)
			}
			w.tells(ana.click(solved, "Challenge"), "already posted")
			w.tells(ana.click(challenge, "Play"), "your own challenge")

			w.restart()
			w.skipAhead(time.Hour)
			his := bob.click(w.now(challenge), "Play")
			if !his.Private || w.view(his).Text("") != opening {
				t.Fatalf("Bob's attempt is\n%s", his)
			}
			his = bob.solveIn(5*time.Second, bob.click(his, w.unproved(his)))
			if again := bob.click(w.now(challenge), "Play"); gameOf(again) != gameOf(his) || strings.Contains(again.Text(), "rating") {
				t.Errorf("a second press gave\n%s", again)
			}
			cy.solveIn(20*time.Second, cy.click(w.now(challenge), "Play"))
			w.skipAhead(time.Hour)
			cy.click(w.now(challenge), "Refresh")
			ranked := regexp.MustCompile(`🥇 .* Cy · no miss\n🥈 .* Ana · no miss\n🥉 .* Bob · 1 miss`)
			w.Until("all three are ranked", func() bool { return ranked.MatchString(w.now(challenge).Text()) })

			w.skipAhead(match.LongestRace)
			bob.raw(challenge, pathOn(challenge, screen.RaceRefresh, ""))
			w.comesToShow(challenge, "**Cy** wins")
		})
	}
}

func TestForgettingGivesNoSecondLookAtAChallenge(t *testing.T) {
	w := newWorld(t)
	ana, bob := w.join("Ana"), w.join("Bob")
	challenge := ana.click(ana.solveIn(time.Minute, ana.slash("/puzzle")), "Challenge")
	bob.click(challenge, "Play")
	for _, p := range []player{ana, bob} {
		p.click(p.slash("/forget"), "Erase my data")
		w.tells(p.click(w.now(challenge), "Play"), "already seen this puzzle")
	}
	w.Until("the names are gone", func() bool { return !regexp.MustCompile("Ana|Bob").MatchString(w.now(challenge).Text()) })
	cy := w.join("Cy")
	w.shows(cy.solveIn(time.Minute, cy.click(w.now(challenge), "Play")), "Solved", "Standings")
}

func TestOnlyARatedPuzzleThatOthersCanSeeIsAChallenge(t *testing.T) {
	w := newWorld(t)
	ana := w.join("Ana")
	for _, line := range []string{"/puzzle daily:true", "/puzzle pattern:hole"} {
		solved := ana.solve(ana.slash(line))
		if answer := ana.raw(solved, pathOn(solved, screen.PostChallenge, "")); !answer.Private || strings.Contains(solved.String(), "Challenge") {
			t.Errorf("%s gave\n%s\n%s", line, solved, answer)
		}
	}
	alone := ana.inDM()
	if answer := alone.click(alone.solve(alone.slash("/puzzle")), "Challenge"); !strings.Contains(answer.Text(), "Nobody else can see") {
		t.Errorf("in the DM:\n%s", answer)
	}
}

func TestSolveGivesNoHelpWithAnOpenChallenge(t *testing.T) {
	w := newWorld(t)
	ana, bob := w.join("Ana"), w.join("Bob")
	puzzle := ana.slash("/puzzle")
	_, rows, _ := strings.Cut(strings.TrimSpace(w.view(puzzle).Text("")), "\n")
	ask := "/solve position:" + strings.ReplaceAll(rows, "\n", "/")
	solved := ana.solveIn(time.Minute, puzzle)
	if before := bob.slash(ask); before.Private {
		t.Fatalf("before the challenge:\n%s", before)
	}
	ana.click(solved, "Challenge")
	w.tells(bob.slash(ask), "still")
}
