package bot

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// doubleTapWindow is too short for anyone to have read what their last press brought up.
const doubleTapWindow = 500 * time.Millisecond

// pressKept is how long a press, and with it its message, stays in memory. It allows for a slow gateway.
const pressKept = 10 * time.Second

// doubleTaps spots the second half of a double tap, which would land on
// whatever the first had put under the finger. It is safe for concurrent use.
type doubleTaps struct {
	// counted holds each player's last press that was not ignored.
	counted recent.Map[discord.ID, countedPress]
}

type countedPress struct {
	id, message discord.ID
	// picks is the control's ID with the picks of a menu.
	picks string
	// spot has to parse the message, and few presses need it.
	spot func() spot
}

// isSecond reports whether a press should do nothing.
func (d *doubleTaps) isSecond(i *discord.Interaction) (second bool) {
	if i == nil || i.Type != discord.ComponentUsed || i.Message == nil {
		return false
	}
	press := countedPress{
		id: i.ID, message: i.Message.ID, picks: i.Data.CustomID + strings.Join(i.Data.Values, " "),
		spot: sync.OnceValue(func() spot { return spotOf(i.Message, i.Data.CustomID) }),
	}
	d.counted.Update(i.Asker().ID, func(first *countedPress) {
		if second = press.follows(*first, len(i.Data.Values) > 0); !second {
			*first = press
			d.forgetLater(i.Asker().ID, i.ID)
		}
	})
	return second
}

func (d *doubleTaps) forgetLater(player, press discord.ID) {
	time.AfterFunc(pressKept, func() {
		d.counted.Update(player, func(last *countedPress) {
			if last.id == press {
				*last = countedPress{}
			}
		})
	})
}

// follows reports whether the press came straight after the first, on the same
// control or on a button that then took its place.
func (p countedPress) follows(first countedPress, isPick bool) bool {
	broughtUp := p.message > first.id
	switch {
	case p.id.Time().Sub(first.id.Time()) >= doubleTapWindow, p.message != first.message && !broughtUp:
		return false
	case p.picks == first.picks:
		return true
	}
	return !isPick && p.spot().overlaps(first.spot())
}

// spot is where a control lies in its message. The zero spot is nowhere.
type spot struct {
	fromTop, fromBottom, column int
	// alone marks the only control of its row.
	alone bool
}

func spotOf(message *discord.Posted, customID string) spot {
	controls, _ := message.Controls() // a message that cannot be read has no controls
	i := slices.IndexFunc(controls, func(c discord.Control) bool { return c.CustomID == customID })
	if i < 0 {
		return spot{}
	}
	pressed, lastRow := controls[i], controls[len(controls)-1].Row
	endsRow := i == len(controls)-1 || controls[i+1].Row > pressed.Row
	return spot{1 + pressed.Row, 1 + lastRow - pressed.Row, pressed.Column, pressed.Column == 0 && endsRow}
}

// overlaps allows for a client that holds either end of a message still while it grows or shrinks.
func (s spot) overlaps(earlier spot) bool {
	sameRow := s.fromTop == earlier.fromTop || s.fromBottom == earlier.fromBottom
	return s != spot{} && sameRow && (s.column == earlier.column || s.alone)
}
