package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Race is one entrant's attempt at the board of a Heat.
const Race Mode = "race"

type race struct{ safeDefaults }

func (race) rules() Rules { return Rules{Raced: true, Preset: true, Reviewable: true} }

func (race) showsMines(m *Match) bool { return m.record.Revealed }

func (race) mayReplay(m *Match, _ Player, _ time.Time) bool { return m.record.Revealed }

// Heat is a whole race as plain data: its entrants, and the board that each of
// them plays alone. It holds the hidden mines, so it is for storage alone.
type Heat struct {
	Kind  HeatKind
	Level engine.Level
	Board Board
	// Limit is how long the race may last from its start.
	Limit time.Duration
	// Entrants are in the order that they joined. The first is the starter.
	Entrants []Entrant
	// Started and Ended are zero until then. A lobby that is called off has Ended alone.
	Created, Started, Ended time.Time
	// Delay is what outages have added to the lobby's deadline, or after the start to the race's.
	Delay time.Duration
	// Mines and Opening are set at the start. A puzzle has a Setup instead of an Opening.
	Mines   []engine.Cell
	Opening engine.Cell
	Setup   Setup
	// Barred are the forgotten players who have seen the board and could otherwise
	// join again. The list is dropped when the race ends.
	Barred []Player
	// Struck are left out of the standings. They are the server's to keep, and are not stored with the heat.
	Struck []Player
}

// Entrant is a player in a race.
type Entrant struct {
	// Player is zero once forgotten.
	Player Player
	// Attempt is the caller's ID for the player's match, or zero until they play.
	Attempt uint64
	// Kept is how a finished attempt went. It is set under ResultsOnly, and for a player who was forgotten after the end.
	Kept RaceResult
}

// The bounds of a race.
const (
	MaxEntrants = 50
	// UsualRace is the default limit. A longer race can be joined after its start.
	UsualRace   = 15 * time.Minute
	LongestRace = 24 * time.Hour

	// starterPatience is how long a lobby waits for its starter, before any entrant may start it.
	starterPatience = 5 * time.Minute
	lobbyLife       = time.Hour
	// lastMoveGrace lets a move that was made just before the deadline arrive.
	lastMoveGrace = time.Second
)

// The refusals of a race. After any of them the heat is as it was.
var (
	// ErrRaceFull is a request to join a race that has its MostEntrants.
	ErrRaceFull = errors.New("the race is full")
	// ErrRaceStarted is an act that only a lobby allows.
	ErrRaceStarted = errors.New("the race has started")
	// ErrBoardSeen is a request to join by a player whose attempt has been erased.
	ErrBoardSeen = errors.New("the player has already seen the race's board")
	// ErrNoRival is the start of a race with one entrant, whom nobody could join.
	ErrNoRival = errors.New("a race needs two players")
)

// NewHeat opens a lobby, with its starter as the first entrant.
func NewHeat(level engine.Level, board Board, limit time.Duration, starter Player, at time.Time) (Heat, error) {
	switch {
	case !slices.Contains(engine.Levels(), level):
		return Heat{}, fmt.Errorf("no race is run on level %q", level)
	case !slices.Contains(Boards(), board) || board == Classic:
		return Heat{}, fmt.Errorf("no race is run on a %q board", board)
	case limit < time.Minute || limit > LongestRace:
		return Heat{}, fmt.Errorf("a race lasts from a minute to a day, not %v", limit)
	case starter == 0:
		return Heat{}, errors.New("a race needs a starter")
	}
	return Heat{Level: level, Board: board, Limit: limit, Entrants: []Entrant{{Player: starter}}, Created: at}, nil
}

// present gives a copy of the entrants, without those who have been forgotten.
func (h *Heat) present() []Entrant {
	return slices.DeleteFunc(slices.Clone(h.Entrants), func(e Entrant) bool { return e.Player == 0 })
}

func (h *Heat) indexOf(p Player) int {
	return slices.IndexFunc(h.Entrants, func(e Entrant) bool { return p != 0 && e.Player == p })
}

// HasEntrant reports whether the player has entered.
func (h *Heat) HasEntrant(p Player) bool { return h.indexOf(p) >= 0 }

// Starter is the earliest entrant who has not left, or zero if there is none.
func (h *Heat) Starter() Player {
	if h.Kind.Rules().Unattended {
		return 0
	}
	if present := h.present(); len(present) > 0 {
		return present[0].Player
	}
	return 0
}

// AnyoneStarts is the time from which any entrant may start the race.
func (h *Heat) AnyoneStarts() time.Time { return h.Created.Add(starterPatience) }

// Deadline is when a lobby closes, or when a race that has started takes no more moves.
func (h *Heat) Deadline() time.Time {
	if h.Started.IsZero() {
		return h.Created.Add(lobbyLife + h.Delay)
	}
	return h.Started.Add(h.Limit + h.Delay)
}

// Postpone gives back the time that an outage took, to the race and to each racer.
// The attempts change too, and must be stored with the heat.
func (h *Heat) Postpone(attempts RaceAttempts, outage Outage) {
	if !h.Ended.IsZero() {
		return
	}
	since := cmp.Or(h.Started, h.Created)
	h.Delay += Outages{outage}.Deadline(since, h.Deadline().Sub(since)).Sub(h.Deadline())
	for _, m := range attempts {
		m.record.Deadline = h.Deadline()
		m.pauseClock(outage)
	}
}

// Due is the time from which Settle ends the heat, however it stands.
func (h *Heat) Due() time.Time { return h.Deadline().Add(lastMoveGrace) }

// TakesLatecomers reports whether people may join after the start.
func (h *Heat) TakesLatecomers() bool { return h.Limit > UsualRace }

func (h *Heat) closed(at time.Time) bool { return !h.Ended.IsZero() || !at.Before(h.Deadline()) }

// Join enters the player, and does nothing if they have entered. The error may
// be ErrNotRunning, ErrRaceStarted, ErrBoardSeen or ErrRaceFull.
func (h *Heat) Join(p Player, at time.Time) error {
	switch {
	case p == 0:
		return ErrNotYours
	case h.closed(at):
		return ErrNotRunning
	case h.indexOf(p) >= 0:
		return nil
	case !h.Started.IsZero() && !h.TakesLatecomers():
		return ErrRaceStarted
	case slices.Contains(h.Barred, p):
		return ErrBoardSeen
	case len(h.present()) >= h.Kind.Rules().MostEntrants:
		return ErrRaceFull
	}
	h.Entrants = append(h.present(), Entrant{Player: p})
	return nil
}

// Forget makes an entrant anonymous, without giving them a second attempt. Their row
// leaves the standings unless those are final. find gives an attempt, or nil if it is gone.
func (h *Heat) Forget(p Player, find func(attempt uint64) *Match) {
	i := h.indexOf(p)
	if i < 0 {
		return
	}
	entrant := h.Entrants[i]
	h.Entrants[i] = Entrant{}
	switch {
	case entrant.Attempt == 0 && entrant.Kept.State == "":
	case !h.Ended.IsZero() && slices.Contains(h.Struck, p): // no strike could hide a row without a name
	case !h.Ended.IsZero():
		h.Entrants[i].Kept = entrant.result(find(entrant.Attempt))
	case h.TakesLatecomers():
		h.Barred = append(h.Barred, p)
	}
}

func (h *Heat) checkLobby(p Player, at time.Time) error {
	switch {
	case h.closed(at):
		return ErrNotRunning
	case h.indexOf(p) < 0:
		return ErrNotYours
	case !h.Started.IsZero():
		return ErrRaceStarted
	}
	return nil
}

// Leave takes the player out of the lobby. The error may be ErrNotRunning,
// ErrNotYours or ErrRaceStarted.
func (h *Heat) Leave(p Player, at time.Time) error {
	if err := h.checkLobby(p, at); err != nil {
		return err
	}
	h.Entrants = slices.DeleteFunc(h.present(), func(e Entrant) bool { return e.Player == p })
	return nil
}

// Start begins the race on the guess-free board and the opening that deal gives.
// Besides those of Leave, the error may be ErrNoRival, or ErrTooSoon while only
// the starter may.
func (h *Heat) Start(p Player, at time.Time, deal func() (engine.Layout, engine.Cell, error)) error {
	switch err := h.checkLobby(p, at); {
	case err != nil:
		return err
	case p != h.Starter() && at.Before(h.AnyoneStarts()):
		return ErrTooSoon
	case len(h.present()) < 2 && !h.TakesLatecomers():
		return ErrNoRival
	}
	return h.begin(at, deal)
}

func (h *Heat) begin(at time.Time, deal func() (engine.Layout, engine.Cell, error)) error {
	layout, opening, err := deal()
	if err != nil {
		return fmt.Errorf("deal a race: %w", err)
	}
	h.Entrants, h.Delay = h.present(), 0
	h.Started, h.Mines, h.Opening = at, layout.Mines(), opening
	return nil
}

// Attempt begins the player's one match, with its clock running, and notes the
// ID that the caller will keep it under. It joins the race for them if need be.
// The errors are those of Join, ErrTooSoon in a lobby, and ErrOwnChallenge.
func (h *Heat) Attempt(p Player, id uint64, at time.Time) (*Match, error) {
	if i := h.indexOf(p); i >= 0 && h.Entrants[i].Attempt != 0 {
		return nil, errors.New("the player has had their attempt")
	}
	if i := h.indexOf(p); i >= 0 && h.Entrants[i].Kept.State != "" {
		return nil, ErrOwnChallenge
	}
	if h.Started.IsZero() && !h.closed(at) {
		return nil, ErrTooSoon
	}
	if err := h.Join(p, at); err != nil {
		return nil, err
	}
	h.Entrants[h.indexOf(p)].Attempt = id
	return h.newAttempt(p, at)
}

func (h *Heat) newAttempt(p Player, at time.Time) (*Match, error) {
	settings := Settings{Mode: h.Kind.Rules().Mode, Level: h.Level, Spec: h.Level.Spec(), Board: h.Board}
	if h.Kind.IsPuzzle() {
		settings.Level, settings.Spec.Mines = engine.Custom, len(h.Mines)
	}
	return Restore(Record{
		Settings: settings, Players: []Player{p}, Mines: h.Mines, Opening: h.Opening, Setup: Setup{Open: h.Setup.Open},
		Created: at, Touched: at, Deadline: h.Deadline(),
	})
}

// Keep notes how an attempt ended, if the standings need that, and reports whether they do.
func (h *Heat) Keep(attempt uint64, m *Match) bool {
	i := slices.IndexFunc(h.Entrants, func(e Entrant) bool { return e.Attempt == attempt })
	if i < 0 || !h.Kind.Rules().ResultsOnly || !h.Ended.IsZero() {
		return false
	}
	h.Entrants[i].Kept = h.Entrants[i].result(m)
	return true
}

// RaceAttempts holds a heat's matches by their IDs. One that is missing counts as retired.
type RaceAttempts map[uint64]*Match

// RacePlace is a row of a race's standings. It tells nothing of the board.
type RacePlace struct {
	// Player and Attempt are zero for a player who has been forgotten.
	Player  Player
	Attempt uint64
	// Rank counts from 1 among the fair wins. It is zero for everyone else, and in an unofficial race that nobody else entered.
	Rank int
	RaceResult
}

// RaceResult is how an entrant's attempt stands.
type RaceResult struct {
	// State is empty until the player has seen the board.
	State State
	// Time is set for a win. Unranked is TooFast or WasAssisted if that win takes no rank.
	Time     time.Duration
	Unranked Bar
	// Misses is set for a solved puzzle.
	Misses int
	// Percent is how much the player has opened of what the opening left.
	Percent int
	// Input is how the player has moved, if they have.
	Moved bool
	Input Input
	// Finished is when a win came.
	Finished time.Time
}

// Standings orders the entrants: fair wins by misses and time, with the earlier of two equal
// times first, then other wins, then the rest by how far they got. Under ResultsOnly it needs no attempts.
func (h *Heat) Standings(attempts RaceAttempts) []RacePlace {
	rules := h.Kind.Rules()
	var sorted []*RacePlace // pointers, since a cup has a thousand to move about
	for _, e := range h.Entrants {
		if e.Player == 0 && e.Kept.State == "" || slices.Contains(h.Struck, e.Player) {
			continue
		}
		place := &RacePlace{Player: e.Player, Attempt: e.Attempt, RaceResult: e.Kept}
		if !rules.ResultsOnly {
			place.RaceResult = e.result(attempts[e.Attempt])
		} else if place.State == "" && e.Attempt != 0 && h.Ended.IsZero() {
			place.State = Running
		}
		sorted = append(sorted, place)
	}
	slices.SortStableFunc(sorted, func(a, b *RacePlace) int {
		return cmp.Or(a.tier()-b.tier(), a.Misses-b.Misses, cmp.Compare(a.Time, b.Time), a.Finished.Compare(b.Finished), b.Percent-a.Percent)
	})
	places := make([]RacePlace, len(sorted))
	for i, place := range sorted {
		if place.isFairWin() && (len(h.Entrants) > 1 || rules.Official) {
			place.Rank = i + 1
		}
		places[i] = *place
	}
	return places
}

// result is given the entrant's attempt, or nil.
func (e Entrant) result(m *Match) RaceResult {
	switch {
	case e.Attempt == 0 || e.Kept.State != "":
		return e.Kept
	case m == nil:
		return RaceResult{State: Retired}
	case m.record.Unseen && m.State() != Resigned:
		return RaceResult{}
	}
	return resultOf(m)
}

func resultOf(m *Match) RaceResult {
	result := RaceResult{State: m.State(), Moved: len(m.record.Steps) > 0, Input: m.record.Input}
	if result.State != Won {
		given := m.asOf(0).game.Opened()
		result.Percent = 100 * (m.game.Opened() - given) / (m.record.Spec.Cells() - m.record.Spec.Mines - given)
		return result
	}
	score := m.Score()
	began, _ := m.Began()
	result.Percent, result.Time, result.Finished = 100, score.Time, began.Add(score.Time)
	result.Misses = len(m.record.Misses)
	if score.TooFast() || score.Time == 0 {
		result.Unranked = TooFast
	} else if m.Aid() != "" {
		result.Unranked = WasAssisted
	}
	return result
}

func (p *RacePlace) isFairWin() bool { return p.State == Won && p.Unranked == "" }

// tier is the part of the standings that the place belongs in, from the top.
func (p *RacePlace) tier() int {
	switch {
	case p.isFairWin():
		return 0
	case p.State == Won:
		return 1
	case p.State != "":
		return 2
	}
	return 3
}

// AllDone reports whether the race has started, and nobody in it has anything left to play. An unattended race never is.
func (h *Heat) AllDone(attempts RaceAttempts) bool {
	return !h.Started.IsZero() && !h.Kind.Rules().Unattended && !slices.ContainsFunc(h.present(), func(e Entrant) bool {
		return e.Attempt == 0 || attempts[e.Attempt] != nil && !attempts[e.Attempt].Over()
	})
}

// MayEnd reports whether Settle could end the heat, without the cost of reading its attempts.
func (h *Heat) MayEnd(at time.Time) bool {
	yetToPlay := slices.ContainsFunc(h.Entrants, func(e Entrant) bool { return e.Player != 0 && e.Attempt == 0 })
	return h.Ended.IsZero() && (!at.Before(h.Due()) || !yetToPlay && !h.Kind.Rules().Unattended)
}

// Settle ends a heat that is due, is empty, or has everyone done and can take
// nobody else. It reports whether it did. The attempts have then changed too,
// and must be stored with the heat.
func (h *Heat) Settle(attempts RaceAttempts, at time.Time) bool {
	entered := len(h.present())
	awaitsOthers := h.TakesLatecomers() && entered < h.Kind.Rules().MostEntrants
	if !h.MayEnd(at) || at.Before(h.Due()) && entered > 0 && (awaitsOthers || !h.AllDone(attempts)) {
		return false
	}
	h.end(attempts, at)
	return true
}

// Finish lets the starter end a race that is waiting only for latecomers. It
// changes the attempts as Settle does. The error may be ErrNotRunning,
// ErrNotYours, or ErrTooSoon while someone has yet to finish.
func (h *Heat) Finish(p Player, attempts RaceAttempts, at time.Time) error {
	switch {
	case !h.Ended.IsZero():
		return ErrNotRunning
	case p != h.Starter():
		return ErrNotYours
	case !h.AllDone(attempts):
		return ErrTooSoon
	}
	h.end(attempts, at)
	return nil
}

func (h *Heat) end(attempts RaceAttempts, at time.Time) {
	if at.After(h.Deadline()) {
		at = h.Deadline()
	}
	for id, m := range attempts {
		m.Retire(at)
		m.touch(at)
		m.record.Revealed = true
		h.Keep(id, m)
	}
	h.Ended, h.Barred = at, nil
	if places := h.Standings(attempts); len(places) > 0 && places[0].Rank == 1 && attempts[places[0].Attempt] != nil {
		winner := attempts[places[0].Attempt]
		winner.results = append(winner.results, winner.result(0, FirstPlace))
	}
}
