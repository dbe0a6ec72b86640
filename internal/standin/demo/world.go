package demo

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/web"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

const playerCount = 4

// world is the demo's Discord: four players, a server with two channels and two roles, and a DM for each player.
type world struct {
	sim *discordsim.Sim
	// players begins with the server's one manager.
	players      []discordsim.User
	games, daily *discordsim.Place
	// timekeeper is an account that no page shows. It tells the bot that the clock has moved.
	timekeeper seat
	saveClock  func(time.Time) error
	tapBoard   *web.Server
	tapURL     string

	// acting is held to read while an action awaits its answer, which a jump of the clock would make late.
	acting sync.RWMutex

	mu sync.Mutex
	// forms holds the form that each player opened last.
	forms map[discordsim.ID]discordsim.Form
	// frames holds each Activity, by player and place.
	frames map[[2]discordsim.ID]*discordsim.Frame
}

// newWorld makes everything in a fixed order, which decides the IDs. A kept
// database holds those IDs, so anything new must be made last.
func newWorld(sim *discordsim.Sim, saveClock func(time.Time) error) *world {
	w := &world{sim: sim, saveClock: saveClock, forms: map[discordsim.ID]discordsim.Form{}, frames: map[[2]discordsim.ID]*discordsim.Frame{}}
	for number := 1; number <= playerCount; number++ {
		player := sim.NewUser(fmt.Sprint("Player ", number))
		player.ManageServer = number == 1
		sim.DM(player)
		w.players = append(w.players, player)
	}
	w.games = sim.NewServer()
	w.daily = sim.NewChannel(w.games)
	w.games.Name, w.daily.Name = "games", "daily"
	timekeeper := sim.NewUser("Timekeeper")
	w.timekeeper = seat{timekeeper, sim.DM(timekeeper)}
	sim.NewRole(w.games, "Sweepers", true)
	sim.NewRole(w.games, "Early birds", true)
	sim.NewRole(w.games, "Champion", false)
	sim.SetOwner(w.games, w.players[0])
	sim.ChangeRole(w.games, w.games.BotRole(), func(role *discordsim.Role) { role.Permissions |= discordsim.ManageRoles })
	return w
}

// users lists the accounts that the page can show.
func (w *world) users() []discordsim.User { return append(slices.Clip(w.players), w.sim.Bot()) }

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
	user.Locale = query.Get("language")
	if languages := locale.Languages(); !slices.Contains(languages, user.Locale) {
		return seat{}, fmt.Errorf("language is one of %q", languages)
	}
	switch channel := query.Get("channel"); channel {
	case "server":
		return seat{user, w.games}, nil
	case "daily":
		return seat{user, w.daily}, nil
	case "dm":
		return seat{user, w.sim.DM(user)}, nil
	default:
		return seat{}, fmt.Errorf("channel is server, daily or dm, not %q", channel)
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
	if customID == "" || form.CustomID != customID {
		return form, refuse("noForm")
	}
	return form, nil
}
