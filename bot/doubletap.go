package bot

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

// doubleTapWindow is too short for anyone to have read what their last press brought up.
const doubleTapWindow = 500 * time.Millisecond

// doubleTaps spots the second half of a double tap, which would land on
// whatever the first had put under the finger. It is safe for concurrent use.
type doubleTaps struct {
	mu sync.Mutex
	// latest holds each player's last press, and order the same presses, oldest first, so that they can be dropped.
	latest map[discord.ID]*lastPress
	order  []*lastPress
}

// lastPress is a press that counted, and when its player last tapped, which an ignored tap moves on.
type lastPress struct {
	*discord.Interaction
	at time.Time
}

// isSecond reports whether a press should do nothing.
func (d *doubleTaps) isSecond(press *discord.Interaction) bool {
	if press == nil || press.Type != discord.ComponentUsed || press.Message == nil {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	last := &lastPress{press, press.ID.Time()}
	isPast := func(earlier *lastPress) bool { return last.at.Sub(earlier.at) >= doubleTapWindow }
	for len(d.order) > 0 && (isPast(d.order[0]) || len(d.order) > 4*mostTurns) {
		if asker := d.order[0].Asker().ID; d.latest[asker] == d.order[0] {
			delete(d.latest, asker)
		}
		d.order[0], d.order = nil, d.order[1:]
	}
	first := d.latest[press.Asker().ID]
	second := first != nil && !isPast(first) && repeatsOrFollows(first.Interaction, press)
	if second {
		last.Interaction = first.Interaction
	}
	if d.latest == nil {
		d.latest = map[discord.ID]*lastPress{}
	}
	d.latest[press.Asker().ID], d.order = last, append(d.order, last)
	return second
}

// repeatsOrFollows reports whether the second press is the first again, or is
// on a control that the first brought up, moved or changed.
func repeatsOrFollows(first, second *discord.Interaction) bool {
	switch {
	case second.Message.ID != first.Message.ID:
		return second.Message.ID > first.ID
	case second.Data.CustomID == first.Data.CustomID && slices.Equal(second.Data.Values, first.Data.Values):
		return true
	}
	before, wasThere := controlOf(first.Message, second.Data.CustomID)
	after, isThere := controlOf(second.Message, second.Data.CustomID)
	// A control that is no longer there was pressed on a client that had not caught up, where it looked as it did before.
	return isThere && (!wasThere || !reflect.DeepEqual(before, after))
}

// placedControl is a control, and how many rows its message has, since a row more or less moves them all.
type placedControl struct {
	discord.Control
	rows int
}

func controlOf(message *discord.Posted, customID string) (placedControl, bool) {
	controls, _ := message.Controls() // a message that cannot be read has no controls
	i := slices.IndexFunc(controls, func(c discord.Control) bool { return c.CustomID == customID })
	if i < 0 {
		return placedControl{}, false
	}
	return placedControl{controls[i], controls[len(controls)-1].Row + 1}, true
}
