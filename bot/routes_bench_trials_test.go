package bot

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// trial is one request for BenchmarkRoutes to time. prepare may take turns of its own first.
type trial struct {
	name    string
	by      player
	prepare func() discordsim.Action
}

// atOnce takes a turn without moving the clock, so that nothing in the file runs out between trials.
func (p player) atOnce(action discordsim.Action) answered {
	pending := p.Start(action)
	p.w.turnEnds()
	return pending.Reply()
}

// pressTrial sends a control from a message that need not offer it.
func (p player) pressTrial(where, customID string, values ...string) trial {
	path, _ := screen.ParsePath(customID)
	name := fmt.Sprintf("%s: %s %.24s", where, path.Verb, strings.TrimSpace(path.Arg+" "+strings.Join(values, " ")))
	return trial{name, p, func() discordsim.Action {
		return discordsim.Raw(p.atOnce(discordsim.Slash("/leaderboard")).Message, customID, values...)
	}}
}

// keptTrials presses the controls that a release would keep, which cover every verb.
func (w *world) keptTrials() (trials []trial) {
	w.server = w.NewServerWithoutBot()
	for _, press := range playEveryMode(w) {
		presser := w.join("Presser")
		presser.ID, presser.ManageServer = press.By, true
		trials = append(trials, presser.pressTrial("playEveryMode", press.CustomID, press.Values...))
	}
	return trials
}

// playExpert plays a game a cell a move, which makes it as long as a person's. It ends on a mine, or without.
func (p player) playExpert(lose bool) message {
	board := p.opened("level:expert")
	for safe := p.w.safe(board); len(safe) > 0; safe = p.w.safe(board) {
		if lose && len(safe) < 40 {
			return p.slash("/open " + p.w.mines(board)[0])
		}
		board = p.slash("/open " + safe[0])
	}
	return board
}

func (p player) slashTrials(lines ...string) (trials []trial) {
	for _, line := range lines {
		trials = append(trials, trial{line, p, func() discordsim.Action { return discordsim.Slash(line) }})
	}
	return trials
}

// controlTrials presses each button on a message, and picks up to so many lines of each menu in turn.
func (p player) controlTrials(where string, m message, picks int) (trials []trial) {
	for _, button := range m.Buttons() {
		if !button.Disabled {
			trials = append(trials, p.pressTrial(where, button.CustomID))
		}
	}
	for _, menu := range m.Menus() {
		options := p.w.Offers(menu, p.Place)
		for _, option := range options[:min(picks, len(options))] {
			trials = append(trials, p.pressTrial(where, menu.CustomID, option.Value))
		}
	}
	return trials
}

func (p player) commandTrials() []trial {
	return append(p.slashTrials(
		"/minesweeper level:expert", "/daily", "/duel", "/race", "/puzzle", "/puzzle daily:true", "/puzzle pattern:chain", "/learn", "/spoiler",
		"/leaderboard", "/stats", "/games", "/settings", "/forget", "/help", "/setup",
	), trial{"the app launcher", p, discordsim.Launch})
}

// screenTrials covers the screens whose cost could grow with a game's length or with the file.
func (p player) screenTrials(won, lost message) []trial {
	const everyPick = 25
	return slices.Concat(
		p.controlTrials("a won Expert game", won, 1),
		p.controlTrials("a lost Expert game", lost, 1),
		p.controlTrials("an Expert review", p.click(lost, "Review"), 1),
		p.controlTrials("/games", p.slash("/games"), 1),
		p.controlTrials("/leaderboard", p.slash("/leaderboard level:beginner"), everyPick),
		p.controlTrials("/leaderboard of Expert", p.slash("/leaderboard level:expert"), 1),
	)
}

// moveTrials plays on a running Expert board in each way, and deals each kind of board.
func (p player) moveTrials() []trial {
	inDM := p.inDM()
	board := p.opened("level:expert")
	safe, mines := p.w.covered(board)
	trials := slices.Concat(
		p.controlTrials("a running Expert game", board, 1),
		p.slashTrials("/open "+safe[0], "/flag "+mines[0], "/chord c3", "/hint", "/board", "/resign"),
	)
	trials = append(trials,
		p.pressTrial("a running Expert game", pathOn(board, screen.Odds, screen.Confirmed)),
		trial{"a move as DM text", inDM, func() discordsim.Action {
			inDM.atOnce(discordsim.Slash("/minesweeper level:expert"))
			return discordsim.Say("c3")
		}},
		trial{"a move in the form", p, func() discordsim.Action {
			shown := p.atOnce(discordsim.Slash("/board")).Message
			return discordsim.Submit(p.atOnce(discordsim.Raw(shown, pathOn(board, screen.Type, ""))).Form, safe[0])
		}},
	)
	for _, kind := range []string{"no-guess", "hard", "think"} {
		trials = append(trials, trial{"the first open of a " + kind + " Expert board", p, func() discordsim.Action {
			p.atOnce(discordsim.Slash("/minesweeper level:expert board:" + kind))
			return discordsim.Slash("/open c3")
		}})
	}
	return trials
}

// rareTrials covers the controls that playEveryMode leaves with nothing to do.
func (p player) rareTrials() []trial {
	w, rival := p.w, p.w.join("Rival")
	duel := rival.accept(p.slash("/duel"))
	_, waiter := w.byTurn(duel, p, rival)
	w.Advance(match.Patience)
	trials := append(p.controlTrials("a race's lobby", rival.slash("/race"), 1),
		waiter.pressTrial("a stalled duel", pathOn(duel, screen.Claim, "")),
		rival.pressTrial("a solved puzzle", pathOn(rival.solve(rival.slash("/puzzle")), screen.PostChallenge, "")),
		p.pressTrial("a lesson on the tap board", controlID(screen.TapLesson)))

	manager := w.manager().in(w.NewServer())
	panel := manager.choose(manager.slash("/setup"), screen.SetPostChannel, manager.Place.ID.String())
	w.NewRole(manager.Place, "Champion", false)
	w.SetOwner(manager.Place, manager.User)
	panel = manager.click(panel, controlID(screen.StartCups))
	return append(trials, manager.controlTrials("/setup", panel, 2)...)
}

// solveTrials presses on the answers themselves, since their controls act on the position in the message.
func (p player) solveTrials() []trial {
	wide, cut := p.slash("/solve position:"+manyCells), p.sendsPicture(cutPicture(p.w.t))
	on := func(name string, action discordsim.Action) trial {
		return trial{name, p, func() discordsim.Action {
			p.w.Advance(time.Second) // or it is a double tap
			return action
		}}
	}
	return []trial{
		on("/solve with a picture", solvePicture(cutPicture(p.w.t))),
		on("the message command", discordsim.RunOn(wide, findSafeCell)),
		on("the form of /solve", discordsim.Submit(p.do(discordsim.Slash("/solve")).Form, manyCells)),
		on("a nudge", discordsim.Click(wide, "Nudge")),
		on("a proof", discordsim.Click(wide, "Show the proof")),
		on("a list of cells", discordsim.Raw(wide, controlID(screen.ListCells), "1")),
		on("a cell that is tried", discordsim.Raw(wide, controlID(screen.TryCell), "C2")),
		on("the total", discordsim.Submit(p.do(discordsim.Click(wide, "Add the total")).Form, "25")),
		on("a correction", discordsim.Submit(p.do(discordsim.Click(wide, "Correct a cell")).Form, "a3=F")),
		on("the whole board", discordsim.Raw(cut, cut.Buttons()[len(cut.Buttons())-1].CustomID)),
	}
}
