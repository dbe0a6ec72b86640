package demo

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"sync"

	"github.com/minesweeper/minesweeper/internal/discordsim"
)

// languages are those that the page can switch between.
var languages = []string{"en-US", "zh-CN"}

// world is the demo's Discord: two players, a server channel, and a DM for each.
type world struct {
	sim     *discordsim.Sim
	players []discordsim.User
	server  *discordsim.Place

	mu sync.Mutex
	// forms holds the form that each player opened last.
	forms map[discordsim.ID]discordsim.Form
}

func newWorld(sim *discordsim.Sim) *world {
	owner := sim.NewUser("Player 1")
	owner.ManageServer = true
	return &world{
		sim: sim, players: []discordsim.User{owner, sim.NewUser("Player 2")}, server: sim.NewServer(),
		forms: map[discordsim.ID]discordsim.Form{},
	}
}

// seat is who is looking, and where. Each request names its own, so two tabs can be two players.
type seat struct {
	user  discordsim.User
	place *discordsim.Place
}

func (w *world) seat(query url.Values) (seat, error) {
	number, err := strconv.Atoi(query.Get("player"))
	if err != nil || number < 1 || number > len(w.players) {
		return seat{}, fmt.Errorf("player is a number from 1 to %d", len(w.players))
	}
	user := w.players[number-1]
	if user.Locale = query.Get("language"); !slices.Contains(languages, user.Locale) {
		return seat{}, fmt.Errorf("language is one of %q", languages)
	}
	switch channel := query.Get("channel"); channel {
	case "server":
		return seat{user, w.server}, nil
	case "dm":
		return seat{user, w.sim.DM(user)}, nil
	default:
		return seat{}, fmt.Errorf("channel is server or dm, not %q", channel)
	}
}

// message finds one that can be seen from the seat.
func (w *world) message(s seat, id string) (discordsim.Message, error) {
	for _, m := range w.sim.Messages(s.user, s.place) {
		if m.ID.String() == id {
			return m, nil
		}
	}
	return discordsim.Message{}, discordsim.ErrGone
}

func (w *world) openForm(s seat, form discordsim.Form) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.forms[s.user.ID] = form
}

func (w *world) form(s seat, customID string) (discordsim.Form, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	form := w.forms[s.user.ID]
	if form.CustomID != customID {
		return form, fmt.Errorf("%s has no such form open", s.user.Name)
	}
	return form, nil
}
