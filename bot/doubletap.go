package bot

import (
	"strings"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/support/recent"
)

// doubleTapWindow is too short for anyone to have read what their last press brought up.
const doubleTapWindow = 500 * time.Millisecond

// pressKept is how long a press, and with it its message, stays in memory. It allows for a slow gateway.
const pressKept = 10 * time.Second

// doubleTaps spots the second half of a double tap. A phone wraps buttons as it
// likes, so where they lie plays no part. It is safe for concurrent use.
type doubleTaps struct {
	latest recent.Map[discord.ID, *press]
}

// press is one use of a button or a menu. A nil press stands for any other request.
type press struct {
	id      discord.ID
	message *discord.Posted
	// control is the same for all the states of a button. For a menu it includes the picks.
	control string
	isPick  bool
	// counted gives the press itself, or the earlier one whose second half it is. It may wait for that one's handler.
	counted func() *press

	// answered is closed once shown and rearranged are set.
	answered          chan struct{}
	shown, rearranged bool
}

// note must be given the presses in the order that they came. finish must follow.
func (d *doubleTaps) note(r *request) *press {
	i := r.interaction
	if i == nil || i.Type != discord.ComponentUsed || i.Message == nil {
		return nil
	}
	p := &press{id: i.ID, message: i.Message, control: r.path.Control(), isPick: len(i.Data.Values) > 0, answered: make(chan struct{})}
	if p.isPick {
		p.control = i.Data.CustomID + " " + strings.Join(i.Data.Values, " ")
	}
	d.latest.Update(i.Asker().ID, func(latest **press) {
		previous := *latest
		p.counted = sync.OnceValue(func() *press { return p.countedAfter(previous) })
		*latest = p
	})
	d.forgetLater(i.Asker().ID, p.id)
	return p
}

func (d *doubleTaps) forgetLater(player, id discord.ID) {
	time.AfterFunc(pressKept, func() {
		d.latest.Update(player, func(latest **press) {
			if *latest != nil && (*latest).id == id {
				*latest = nil
			}
		})
	})
}

// isSecond reports whether the press should do nothing.
func (p *press) isSecond() bool { return p != nil && p.counted() != p }

func (p *press) countedAfter(previous *press) *press {
	if previous == nil || !p.soonAfter(previous) {
		return p
	}
	switch first := previous.counted(); {
	case !p.soonAfter(first):
		return p
	case p.message.ID == first.message.ID && p.control == first.control:
		return first
	case !p.isPick && first.hasRearranged(): // a stray tap can only open a menu, and picks nothing
		return first
	}
	return p
}

func (p *press) soonAfter(earlier *press) bool {
	return p.id.Time().Sub(earlier.id.Time()) < doubleTapWindow
}

// finish tells the next press what this one is answered with.
func (p *press) finish(out reply, err error) {
	if p == nil {
		return
	}
	p.shown = err == nil && !out.nothing
	p.rearranged = out.rearranges || !out.inPlace || out.game == 0 || out.aside != nil
	close(p.answered)
}

// hasRearranged reports whether the press put other controls under the finger. Any answer closes a pane.
func (p *press) hasRearranged() bool {
	<-p.answered
	return p.shown && (p.rearranged || screen.HasPane(p.message))
}
